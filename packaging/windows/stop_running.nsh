; Terminates every process of one executable. Other installations are unaffected.

!define QUIT_MS 15000
!define LIST_BYTES 65536
!define QUERY_WAIT_AND_TERMINATE 0x101001

; Sets `found` to "yes" if there was any. Uses $R0 to $R9.
!macro StopRunning program found
  System::Alloc ${LIST_BYTES}
  Pop $R0
  System::Call "kernel32::K32EnumProcesses(p R0, i ${LIST_BYTES}, *i 0 R1)"
  ${DoWhile} $R1 > 0
    IntOp $R1 $R1 - 4
    IntPtrOp $R2 $R0 + $R1
    System::Call "*$R2(i .R2)"
    System::Call "kernel32::OpenProcess(i ${QUERY_WAIT_AND_TERMINATE}, i 0, i R2) p .R3"
    ${If} $R3 P<> 0
      System::Call "kernel32::QueryFullProcessImageNameW(p R3, i 0, w .R4, *i ${NSIS_MAX_STRLEN}) i .R5"
      ${If} $R5 <> 0
      ${AndIf} $R4 == "${program}"
        StrCpy ${found} yes
        DetailPrint "Stopping Chaffinch"
        !insertmacro AskToQuit $R2 $R9
        ${If} $R9 == yes
          System::Call "kernel32::WaitForSingleObject(p R3, i ${QUIT_MS})"
        ${EndIf}
        ; Safe at any time: a move is journalled before its IMAP command is sent.
        System::Call "kernel32::TerminateProcess(p R3, i 1)"
        System::Call "kernel32::WaitForSingleObject(p R3, i ${QUIT_MS})"
      ${EndIf}
      System::Call "kernel32::CloseHandle(p R3)"
    ${EndIf}
  ${Loop}
  System::Free $R0
!macroend

; Qt quits on WM_QUIT. The tray icon has a hidden window, so the app always has one.
!macro AskToQuit process asked
  StrCpy ${asked} no
  StrCpy $R6 0
  ${Do}
    System::Call "user32::FindWindowExW(p 0, p R6, p 0, p 0) p .R6"
    ${IfThen} $R6 P= 0 ${|} ${Break} ${|}
    System::Call "user32::GetWindowThreadProcessId(p R6, *i .R7) i .R8"
    ${If} $R7 = ${process}
      System::Call "user32::PostThreadMessageW(i R8, i ${WM_QUIT}, p 0, p 0) i .R8"
      ${IfThen} $R8 <> 0 ${|} StrCpy ${asked} yes ${|}
    ${EndIf}
  ${Loop}
!macroend
