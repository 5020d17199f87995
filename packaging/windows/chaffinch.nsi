; The Windows installer, for NSIS 3. The caller defines Version, Build and Dist.
; It installs for one user, without administrator rights. Removing it leaves the user's data.

!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Target x86-unicode ; the only target that NSIS for Windows ships; the payload is unaffected
!endif
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include stop_running.nsh

!define APP "$INSTDIR\chaffinch-app.exe"
!define COMMAND "$INSTDIR\chaffinch.exe"
!define WINDOWS_KEY "Software\Microsoft\Windows\CurrentVersion"
!define LISTED_KEY "${WINDOWS_KEY}\Uninstall\Chaffinch"

Name Chaffinch
OutFile "${Dist}/Chaffinch-${Version}-windows-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Chaffinch"
InstallDirRegKey HKCU "${LISTED_KEY}" InstallLocation
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off
BrandingText "Chaffinch ${Version}"

!define MUI_ICON "${Build}/chaffinch.ico"
!define MUI_UNICON "${Build}/chaffinch.ico"
!define MUI_WELCOMEPAGE_TEXT "Chaffinch learns what you think is spam, and moves it to Junk for \
  you.$\n$\nIf it is installed already, this replaces it and keeps your accounts and all that it \
  has learned."
!define MUI_FINISHPAGE_RUN "${APP}"
!define MUI_FINISHPAGE_RUN_TEXT "Open Chaffinch"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Your mail is not touched. Your saved passwords stay, and so \
  does what Chaffinch has learned, in $LOCALAPPDATA\chaffinch. To erase those too, first remove \
  your accounts in Chaffinch's settings."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var AppWasRunning

; Deletes only the files that the installer wrote, and no others in the directory.
!macro RemoveProgram
  !insertmacro StopRunning "${APP}" $AppWasRunning
  !insertmacro StopRunning "${COMMAND}" $0
  ${Do}
    Delete "${APP}"
    Delete "${COMMAND}"
    ${IfNot} ${FileExists} "${APP}"
    ${AndIfNot} ${FileExists} "${COMMAND}"
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "Chaffinch is still in use. Quit it, then try again." /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\THIRD-PARTY-NOTICES.txt"
!macroend

Function .onInit
  ${IfNot} ${AtLeastBuild} 17763
    MessageBox MB_ICONSTOP "Chaffinch needs Windows 10 (version 1809) or later." /SD IDOK
    Abort
  ${EndIf}
FunctionEnd

Section
  ${If} ${FileExists} "$INSTDIR\uninstall.exe"
    !insertmacro RemoveProgram ; an earlier release's libraries must not mix with this one's
  ${EndIf}
  SetOutPath "$INSTDIR"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  File /r "${Build}/frozen/chaffinch/*"
  File "${Build}/THIRD-PARTY-NOTICES.txt"
  SetOutPath "$PROFILE" ; the app's working directory, which Windows locks against removal
  CreateShortcut "$SMPROGRAMS\Chaffinch.lnk" "${APP}"

  WriteRegStr HKCU "${LISTED_KEY}" DisplayName Chaffinch
  WriteRegStr HKCU "${LISTED_KEY}" DisplayVersion "${Version}"
  WriteRegStr HKCU "${LISTED_KEY}" DisplayIcon "${APP}"
  WriteRegStr HKCU "${LISTED_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTED_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTED_KEY}" NoModify 1
  WriteRegDWORD HKCU "${LISTED_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD HKCU "${LISTED_KEY}" EstimatedSize $0

  ${If} $AppWasRunning == yes
    Exec '"${APP}" --background'
  ${EndIf}
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Chaffinch.lnk"
  DeleteRegKey HKCU "${LISTED_KEY}"

  ; The app wrote this entry. Leave it if it starts another installation.
  ReadRegStr $0 HKCU "${WINDOWS_KEY}\Run" Chaffinch
  ${If} $0 == '"${APP}" --background'
  ${OrIf} $0 == "${APP} --background"
    DeleteRegValue HKCU "${WINDOWS_KEY}\Run" Chaffinch
    DeleteRegValue HKCU "${WINDOWS_KEY}\Explorer\StartupApproved\Run" Chaffinch
  ${EndIf}
SectionEnd
