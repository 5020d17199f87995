<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="es">
<context>
    <name></name>
    <message>
        <source>Something went wrong inside Chaffinch.</source>
        <translatorcomment>This whole catalog was translated by an AI model. No native speaker has reviewed it.</translatorcomment>
        <translation>Se produjo un error interno en Chaffinch.</translation>
    </message>
    <message>
        <source>Try again. The details are in {0}.</source>
        <translation>Vuelve a intentarlo. Los detalles están en {0}.</translation>
    </message>
    <message>
        <source>The details are in {0}</source>
        <translation>Los detalles están en {0}</translation>
    </message>
    <message>
        <source>Chaffinch has a problem</source>
        <translation>Chaffinch tiene un problema</translation>
    </message>
    <message>
        <source>Chaffinch (demo)</source>
        <translation>Chaffinch (demo)</translation>
    </message>
    <message>
        <source>Not watching</source>
        <translation>Sin vigilar</translation>
    </message>
    <message>
        <source>Watching</source>
        <translation>Vigilando</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>Conectando</translation>
    </message>
    <message>
        <source>Learning</source>
        <translation>Aprendiendo</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>En pausa</translation>
    </message>
    <message>
        <source>Offline</source>
        <translation>Sin conexión</translation>
    </message>
    <message>
        <source>Needs you</source>
        <translation>Te necesita</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Reanudar</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pausar</translation>
    </message>
    <message>
        <source>Stop expecting a message (until {0})</source>
        <translation>Dejar de esperar un mensaje (hasta: {0})</translation>
    </message>
    <message>
        <source>I’m expecting a message</source>
        <translation>Espero un mensaje</translation>
    </message>
    <message>
        <source>Caught today: {0}</source>
        <translation>Detectados hoy: {0}</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more spam message(s)</source>
        <translation>
            <numerusform>%Ln mensaje de spam más</numerusform>
            <numerusform>%Ln mensajes de spam más</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more good message(s)</source>
        <translation>
            <numerusform>%Ln mensaje legítimo más</numerusform>
            <numerusform>%Ln mensajes legítimos más</numerusform>
        </translation>
    </message>
    <message>
        <source>Chaffinch moves no spam until it has seen {0}.</source>
        <translation>Chaffinch no moverá spam hasta que haya visto {0}.</translation>
    </message>
    <message>
        <source>Move spam to Junk as it comes, here or in your mail program.</source>
        <translation>Mueve el spam a Correo no deseado según llegue, aquí o en tu programa de correo.</translation>
    </message>
    <message>
        <source>Mark some as “Not spam”, or choose more folders in Settings.</source>
        <translation>Marca algunos con “No es spam” o elige más carpetas en Ajustes.</translation>
    </message>
    <message>
        <source>Getting ready…</source>
        <translation>Preparando…</translation>
    </message>
    <message>
        <source>Nearly done…</source>
        <translation>Casi listo…</translation>
    </message>
    <message>
        <source>Read {0} of {1} messages.</source>
        <translation>Mensajes leídos: {0} de {1}.</translation>
    </message>
    <message>
        <source>Spam</source>
        <translation>Spam</translation>
    </message>
    <message>
        <source>Unsure</source>
        <translation>Dudoso</translation>
    </message>
    <message>
        <source>Good</source>
        <translation>Legítimo</translation>
    </message>
    <message>
        <source>Not spam-like</source>
        <translation>No parece spam</translation>
    </message>
    <message>
        <source>{0}%</source>
        <translation>{0}&#xa0;%</translation>
    </message>
    <message>
        <source>(no sender)</source>
        <translation>(sin remitente)</translation>
    </message>
    <message>
        <source>(no subject)</source>
        <translation>(sin asunto)</translation>
    </message>
    <message>
        <source>Waiting to move</source>
        <translation>Por mover</translation>
    </message>
    <message>
        <source>Filed or deleted</source>
        <translation>Archivado o eliminado</translation>
    </message>
    <message>
        <source>Not in a mailbox</source>
        <translation>Fuera del buzón</translation>
    </message>
    <message>
        <source>Moved to Junk</source>
        <translation>Movido a No deseado</translation>
    </message>
    <message>
        <source>You junked it</source>
        <translation>Lo diste por spam</translation>
    </message>
    <message>
        <source>You rescued it</source>
        <translation>Lo recuperaste</translation>
    </message>
    <message>
        <source>Back from Junk</source>
        <translation>Recuperado</translation>
    </message>
    <message>
        <source>Check the sender</source>
        <translation>Revisa el remitente</translation>
    </message>
    <message>
        <source>Spam score {0}</source>
        <translation>Nivel de spam: {0}</translation>
    </message>
    <message>
        <source>Not judged yet</source>
        <translation>Aún sin evaluar</translation>
    </message>
    <message>
        <source>By your rule</source>
        <translation>Por tu regla</translation>
    </message>
    <message>
        <source>You wrote to them</source>
        <translation>Le has escrito</translation>
    </message>
    <message>
        <source>In your contacts</source>
        <translation>En tus contactos</translation>
    </message>
    <message>
        <source>A reply to you</source>
        <translation>Te responde</translation>
    </message>
    <message>
        <source>Failed sender check</source>
        <translation>Verificación fallida</translation>
    </message>
    <message>
        <source>You junk these</source>
        <translation>Los das por spam</translation>
    </message>
    <message>
        <source>Unwanted mailing</source>
        <translation>Envío no deseado</translation>
    </message>
    <message>
        <source>You decided</source>
        <translation>Lo decidiste tú</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>Ilegible</translation>
    </message>
    <message>
        <source>In Junk</source>
        <translation>En No deseado</translation>
    </message>
    <message>
        <source>In {0}</source>
        <translation>En {0}</translation>
    </message>
    <message>
        <source>Inbox</source>
        <translation>Bandeja de entrada</translation>
    </message>
    <message>
        <source>MMM yyyy</source>
        <translation>MMM yyyy</translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation>d MMM</translation>
    </message>
    <message>
        <source>d MMM yyyy</source>
        <translation>d MMM yyyy</translation>
    </message>
    <message numerus="yes">
        <source>Moving %Ln message(s) to Junk.</source>
        <translation>
            <numerusform>Moviendo %Ln mensaje a Correo no deseado.</numerusform>
            <numerusform>Moviendo %Ln mensajes a Correo no deseado.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Put %Ln message(s) back as before.</source>
        <translation>
            <numerusform>%Ln mensaje vuelve a estar como antes.</numerusform>
            <numerusform>%Ln mensajes vuelven a estar como antes.</numerusform>
        </translation>
    </message>
    <message>
        <source>Tidy up your Inbox</source>
        <translation>Limpia tu bandeja de entrada</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Listo</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Progreso</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Detener</translation>
    </message>
    <message>
        <source>Reading older mail</source>
        <translation>Leyendo el correo antiguo</translation>
    </message>
    <message>
        <source>Checking older mail, so that receipts, codes and bookings stay in your Inbox…</source>
        <translation>Revisando el correo antiguo para que los recibos, códigos y reservas sigan en tu bandeja de entrada…</translation>
    </message>
    <message>
        <source>Mark as spam</source>
        <translation>Es spam</translation>
    </message>
    <message>
        <source>Not spam</source>
        <translation>No es spam</translation>
    </message>
    <message>
        <source>No, put them back</source>
        <translation>No, devolverlos</translation>
    </message>
    <message>
        <source>Yes, they are spam</source>
        <translation>Sí, son spam</translation>
    </message>
    <message>
        <source>No, they are spam</source>
        <translation>No, son spam</translation>
    </message>
    <message>
        <source>Yes, they are good</source>
        <translation>Sí, son legítimos</translation>
    </message>
    <message>
        <source>It may not be what it seems, though a warning alone moves nothing. If it asks for money or a password, ask the sender in a way you have used before.</source>
        <translation>Puede que no sea lo que parece, aunque una advertencia por sí sola no mueve nada. Si pide dinero o una contraseña, pregunta al remitente por un medio que ya hayas usado.</translation>
    </message>
    <message>
        <source>It does not read like spam, but scams are written that way too.</source>
        <translation>No parece spam, pero las estafas también se escriben así.</translation>
    </message>
    <message>
        <source>It reads like spam, but you know the sender, so it is not moved.</source>
        <translation>Parece spam, pero conoces al remitente, así que no se mueve.</translation>
    </message>
    <message>
        <source>You said that this is spam.</source>
        <translation>Dijiste que es spam.</translation>
    </message>
    <message>
        <source>Your rule blocks mail when {0}.</source>
        <translation>Tu regla bloquea el correo cuando {0}.</translation>
    </message>
    <message>
        <source>You said that this is not spam, so Chaffinch will never move it to Junk.</source>
        <translation>Dijiste que no es spam, así que Chaffinch nunca lo moverá a Correo no deseado.</translation>
    </message>
    <message>
        <source>Your rule allows mail when {0}.</source>
        <translation>Tu regla permite el correo cuando {0}.</translation>
    </message>
    <message>
        <source>Mail from people you have written to counts as good.</source>
        <translation>El correo de las personas a quienes has escrito se considera legítimo.</translation>
    </message>
    <message>
        <source>Mail from people in your address book counts as good.</source>
        <translation>El correo de tus contactos se considera legítimo.</translation>
    </message>
    <message>
        <source>An answer to a message that you sent counts as good.</source>
        <translation>La respuesta a un mensaje que enviaste se considera legítima.</translation>
    </message>
    <message>
        <source>{0}, so it belongs in Junk.</source>
        <translation>{0}, así que su lugar es Correo no deseado.</translation>
    </message>
    <message>
        <source>Chaffinch could not read this message, so it left it alone.</source>
        <translation>Chaffinch no pudo leer este mensaje, así que lo dejó como estaba.</translation>
    </message>
    <message>
        <source>Chaffinch has not yet seen enough of your mail to judge.</source>
        <translation>Chaffinch aún no ha visto suficiente correo tuyo para evaluarlo.</translation>
    </message>
    <message>
        <source>It reads like common spam</source>
        <translation>Parece spam común</translation>
    </message>
    <message>
        <source>It reads like an ordinary receipt or letter</source>
        <translation>Parece un recibo o una carta normal</translation>
    </message>
    <message>
        <source>It is from {0}</source>
        <translation>Viene de {0}</translation>
    </message>
    <message>
        <source>It links to {0}</source>
        <translation>Tiene un enlace a {0}</translation>
    </message>
    <message>
        <source>The attachment {0}</source>
        <translation>El adjunto {0}</translation>
    </message>
    <message>
        <source>Chaffinch moved it to Junk</source>
        <translation>Chaffinch lo movió a No deseado</translation>
    </message>
    <message>
        <source>Chaffinch took it back out of Junk</source>
        <translation>Chaffinch lo volvió a sacar de No deseado</translation>
    </message>
    <message>
        <source>It turned out to be good mail</source>
        <translation>Resultó ser legítimo</translation>
    </message>
    <message>
        <source>Chaffinch brought it back from Junk</source>
        <translation>Chaffinch lo recuperó de No deseado</translation>
    </message>
    <message>
        <source>Your provider had put it there</source>
        <translation>Tu proveedor lo había puesto allí</translation>
    </message>
    <message>
        <source>You marked it as spam</source>
        <translation>Lo marcaste como spam</translation>
    </message>
    <message>
        <source>You moved the spam that was found in your Inbox</source>
        <translation>Moviste el spam encontrado en tu bandeja de entrada</translation>
    </message>
    <message>
        <source>You marked it as not spam</source>
        <translation>Dijiste que no es spam</translation>
    </message>
    <message>
        <source>You cleared it from your Inbox</source>
        <translation>Lo quitaste de tu bandeja de entrada</translation>
    </message>
    <message>
        <source>Moved to {0}</source>
        <translation>Movido a {0}</translation>
    </message>
    <message>
        <source>It was left in place, as this account is set to “Move nothing”.</source>
        <translation>No se movió porque esta cuenta tiene activado «No mover nada».</translation>
    </message>
    <message>
        <source>You undid a clean-up</source>
        <translation>Deshiciste una limpieza</translation>
    </message>
    <message>
        <source>Back to {0}</source>
        <translation>Devuelto a {0}</translation>
    </message>
    <message>
        <source>Chaffinch filed it in {0}</source>
        <translation>Chaffinch lo guardó en {0}</translation>
    </message>
    <message>
        <source>You read this sender’s mailings later</source>
        <translation>Dejas los envíos de este remitente para leer después</translation>
    </message>
    <message>
        <source>You undid a move</source>
        <translation>Deshiciste un movimiento</translation>
    </message>
    <message>
        <source>You moved it to Junk</source>
        <translation>Lo moviste a No deseado</translation>
    </message>
    <message>
        <source>In a mail program</source>
        <translation>En un programa de correo</translation>
    </message>
    <message>
        <source>You took it out of Junk</source>
        <translation>Lo sacaste de No deseado</translation>
    </message>
    <message>
        <source>Your rule: {0}</source>
        <translation>Tu regla: {0}</translation>
    </message>
    <message>
        <source>It looks like spam: it scores {0}, and your threshold is {1}.</source>
        <translation>Parece spam: su nivel de spam es del {0} y tu umbral es del {1}.</translation>
    </message>
    <message>
        <source>It could be either, so it is not moved. Its spam score is {0}.</source>
        <translation>Puede ser spam o no, así que no se mueve. Su nivel de spam es del {0}.</translation>
    </message>
    <message>
        <source>It looks like good mail: its spam score is only {0}.</source>
        <translation>Parece legítimo: su nivel de spam es solo del {0}.</translation>
    </message>
    <message>
        <source>It is left in place while you are expecting a message.</source>
        <translation>No se mueve mientras esperas un mensaje.</translation>
    </message>
    <message>
        <source>It was left in place: Chaffinch moves mail only as it arrives, and if unread.</source>
        <translation>No se movió: Chaffinch solo mueve el correo cuando llega y si está sin leer.</translation>
    </message>
    <message>
        <source>Your provider had put it in Junk, and Chaffinch brought it back.</source>
        <translation>Tu proveedor lo había puesto en Correo no deseado y Chaffinch lo recuperó.</translation>
    </message>
    <message>
        <source>Chaffinch had moved it to Junk by mistake, and has taken it back.</source>
        <translation>Chaffinch lo había movido a Correo no deseado por error y lo volvió a sacar.</translation>
    </message>
    <message>
        <source>Chaffinch did not move it: it was already in Junk.</source>
        <translation>Chaffinch no lo movió: ya estaba en Correo no deseado.</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Buscar</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Cuenta</translation>
    </message>
    <message>
        <source>All accounts</source>
        <translation>Todas las cuentas</translation>
    </message>
    <message>
        <source>This sender</source>
        <translation>Remitente</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Resultado</translation>
    </message>
    <message>
        <source>From</source>
        <translation>De</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>Asunto</translation>
    </message>
    <message>
        <source>Received</source>
        <translation>Recibido</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>Qué pasó</translation>
    </message>
    <message>
        <source>Folders</source>
        <translation>Carpetas</translation>
    </message>
    <message>
        <source>Sign in again</source>
        <translation>Volver a iniciar sesión</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Reintentar</translation>
    </message>
    <message>
        <source>Sign in…</source>
        <translation>Iniciar sesión…</translation>
    </message>
    <message>
        <source>Check the server…</source>
        <translation>Revisar el servidor…</translation>
    </message>
    <message>
        <source>Choose Junk…</source>
        <translation>Elegir carpeta…</translation>
    </message>
    <message>
        <source>Also erase what Chaffinch stored and learned from it</source>
        <translation>Borrar también lo que Chaffinch guardó y aprendió de ella</translation>
    </message>
    <message>
        <source>Chaffinch stops filtering it and forgets its password. Your mail is not touched.</source>
        <translation>Chaffinch dejará de filtrarla y olvidará su contraseña. Tu correo no se toca.</translation>
    </message>
    <message>
        <source>Remove {0}?</source>
        <translation>¿Quitar {0}?</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Quitar</translation>
    </message>
    <message>
        <source>Starting at login could not be changed: {0}.</source>
        <translation>No se pudo cambiar el inicio automático: {0}.</translation>
    </message>
    <message>
        <source>Check that you may write to {0}.</source>
        <translation>Comprueba que tienes permiso para escribir en {0}.</translation>
    </message>
    <message>
        <source>Chaffinch is already running, but does not answer.</source>
        <translation>Chaffinch ya está abierto, pero no responde.</translation>
    </message>
    <message>
        <source>End its process, then start it again.</source>
        <translation>Finaliza su proceso y vuelve a abrirlo.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
</context>
<context>
    <name>AccuracyEstimateCard</name>
    <message>
        <source>One moment…</source>
        <translation>Un momento…</translation>
    </message>
    <message>
        <source>What to expect</source>
        <translation>Qué puedes esperar</translation>
    </message>
    <message>
        <source>It has learned from {0}.</source>
        <translation>Ha aprendido de {0}.</translation>
    </message>
</context>
<context>
    <name>AddressBooksPage</name>
    <message>
        <source>Address books</source>
        <translation>Listas de contactos</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Archivo</translation>
    </message>
    <message>
        <source>Addresses</source>
        <translation>Direcciones</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>Importada</translation>
    </message>
    <message>
        <source>No address book has been imported.</source>
        <translation>No se ha importado ninguna lista de contactos.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Quitar</translation>
    </message>
    <message>
        <source>Address book</source>
        <translation>Contactos</translation>
    </message>
    <message>
        <source>Export your contacts as a vCard file, or as CSV from Google, Outlook or Thunderbird. Only the addresses are kept, and only on this computer.</source>
        <translation>Exporta tus contactos como archivo vCard, o como CSV desde Google, Outlook o Thunderbird. Solo se guardan las direcciones, y solo en este equipo.</translation>
    </message>
    <message>
        <source>Mail from people you know stays out of Junk, unless it may be forged. Those you have written to are known already.</source>
        <translation>El correo de tus conocidos no va a Correo no deseado, salvo que pueda ser falso. Las personas a quienes has escrito ya cuentan como conocidas.</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>Importar…</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Leyendo…</translation>
    </message>
    <message numerus="yes">
        <source>Imported %Ln address(es).</source>
        <translation>
            <numerusform>Se importó %Ln dirección.</numerusform>
            <numerusform>Se importaron %Ln direcciones.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Banners</name>
    <message>
        <source>Try again</source>
        <translation>Reintentar</translation>
    </message>
    <message>
        <source>Add your mail account, and Chaffinch starts to learn.</source>
        <translation>Añade tu cuenta de correo y Chaffinch empezará a aprender.</translation>
    </message>
    <message>
        <source>Add an account…</source>
        <translation>Añadir cuenta…</translation>
    </message>
    <message>
        <source>Chaffinch is paused. New spam stays in your Inbox until you resume.</source>
        <translation>Chaffinch está en pausa. El spam nuevo se queda en tu bandeja de entrada hasta que lo reanudes.</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Reanudar</translation>
    </message>
    <message>
        <source>Chaffinch is learning from your mail. {0}</source>
        <translation>Chaffinch está aprendiendo de tu correo. {0}</translation>
    </message>
    <message>
        <source>Chaffinch is getting ready, and will start to filter in a moment.</source>
        <translation>Chaffinch se está preparando y empezará a filtrar en un momento.</translation>
    </message>
    <message>
        <source>You are expecting a message. Until {0}, what looks like spam stays in your Inbox, and you are told of whatever your provider puts in Junk.</source>
        <translation>Esperas un mensaje (hasta: {0}). Mientras tanto, lo que parezca spam se queda en tu bandeja de entrada y se te avisa de todo lo que tu proveedor ponga en Correo no deseado.</translation>
    </message>
    <message>
        <source>It has come</source>
        <translation>Ya llegó</translation>
    </message>
</context>
<context>
    <name>DailyCountsChart</name>
    <message>
        <source>Chart of spam and mistakes, day by day</source>
        <translation>Gráfico de spam y errores, día a día</translation>
    </message>
    <message>
        <source>Caught</source>
        <translation>Detectados</translation>
    </message>
    <message>
        <source>Missed</source>
        <translation>No detectados</translation>
    </message>
    <message>
        <source>Provider’s mistakes</source>
        <translation>Errores del proveedor</translation>
    </message>
    <message>
        <source>Chaffinch’s mistakes</source>
        <translation>Errores de Chaffinch</translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
</context>
<context>
    <name>Disclosure</name>
    <message>
        <source>Advanced</source>
        <translation>Avanzado</translation>
    </message>
</context>
<context>
    <name>DropZone</name>
    <message>
        <source>Files…</source>
        <translation>Archivos…</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>Carpeta…</translation>
    </message>
</context>
<context>
    <name>EmptyState</name>
    <message>
        <source>One moment…</source>
        <translation>Un momento…</translation>
    </message>
</context>
<context>
    <name>ExplanationView</name>
    <message>
        <source>Why?</source>
        <translation>¿Por qué?</translation>
    </message>
    <message>
        <source>Signs of spam</source>
        <translation>Señales de spam</translation>
    </message>
    <message>
        <source>Signs of good mail</source>
        <translation>Señales de correo legítimo</translation>
    </message>
    <message>
        <source>Words: </source>
        <translation>Palabras: </translation>
    </message>
</context>
<context>
    <name>FolderWarningNotice</name>
    <message>
        <source>Folders…</source>
        <translation>Carpetas…</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Cerrar</translation>
    </message>
</context>
<context>
    <name>FoldersDialog</name>
    <message>
        <source>Folders of {0}</source>
        <translation>Carpetas de {0}</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Guardar</translation>
    </message>
    <message>
        <source>Fetching your folders…</source>
        <translation>Obteniendo tus carpetas…</translation>
    </message>
</context>
<context>
    <name>FoldersForm</name>
    <message>
        <source>Move nothing: only show what looks like spam</source>
        <translation>No mover nada: solo mostrar lo que parece spam</translation>
    </message>
    <message>
        <source>Other folders</source>
        <translation>Otras carpetas</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Carpeta</translation>
    </message>
    <message>
        <source>Filter new mail here</source>
        <translation>Filtrar correo nuevo</translation>
    </message>
    <message>
        <source>Learn as good mail</source>
        <translation>Aprender como legítimo</translation>
    </message>
    <message>
        <source>The Inbox is always filtered. Chaffinch learns good mail from it and from the ticked folders, and from others only if those hold very little.</source>
        <translation>La bandeja de entrada siempre se filtra. Chaffinch aprende el correo legítimo de ella y de las carpetas marcadas, y de otras solo si estas tienen muy poco.</translation>
    </message>
    <message>
        <source>Move spam to</source>
        <translation>Mover el spam a</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>Elegir carpeta…</translation>
    </message>
    <message>
        <source>Chaffinch learns what spam looks like from the mail in this folder.</source>
        <translation>Chaffinch aprende cómo es el spam con el correo de esta carpeta.</translation>
    </message>
    <message>
        <source>If you have no Junk folder, make one in your mail program.</source>
        <translation>Si no tienes carpeta de correo no deseado, créala en tu programa de correo.</translation>
    </message>
    <message>
        <source>Chaffinch could not tell which folder is Junk.</source>
        <translation>Chaffinch no pudo saber cuál es la carpeta de correo no deseado.</translation>
    </message>
    <message>
        <source>Choose the folder that your spam should go to.</source>
        <translation>Elige la carpeta a la que debe ir el spam.</translation>
    </message>
    <message>
        <source>Always</source>
        <translation>Siempre</translation>
    </message>
</context>
<context>
    <name>GuideWindow</name>
    <message>
        <source>User guide</source>
        <translation>Guía de uso</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Atrás</translation>
    </message>
    <message>
        <source>Find on this page</source>
        <translation>Buscar en esta página</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Cerrar</translation>
    </message>
</context>
<context>
    <name>HelpMenu</name>
    <message>
        <source>&amp;Help</source>
        <translation>A&amp;yuda</translation>
    </message>
    <message>
        <source>User guide</source>
        <translation>Guía de uso</translation>
    </message>
    <message>
        <source>Copy diagnostic report</source>
        <translation>Copiar informe de diagnóstico</translation>
    </message>
    <message>
        <source>About Chaffinch</source>
        <translation>Acerca de Chaffinch</translation>
    </message>
    <message>
        <source>The report is copied. Paste it where you ask for help. It holds no mail, addresses or passwords.</source>
        <translation>Se copió el informe. Pégalo donde pidas ayuda. No contiene correo, direcciones ni contraseñas.</translation>
    </message>
    <message>
        <source>Version {0}</source>
        <translation>Versión {0}</translation>
    </message>
    <message>
        <source>A personal spam filter. It judges your mail on this computer.</source>
        <translation>Un filtro de spam personal. Evalúa tu correo en este equipo.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Cerrar</translation>
    </message>
</context>
<context>
    <name>HistoryPage</name>
    <message>
        <source>When</source>
        <translation>Fecha</translation>
    </message>
    <message>
        <source>From</source>
        <translation>De</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>Asunto</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>Qué pasó</translation>
    </message>
    <message>
        <source>Moves</source>
        <translation>Movimientos</translation>
    </message>
    <message>
        <source>Search senders and subjects</source>
        <translation>Buscar remitente o asunto</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>Más recientes</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>Más antiguos</translation>
    </message>
    <message>
        <source>No moves match</source>
        <translation>Ningún movimiento coincide</translation>
    </message>
    <message>
        <source>Try other words, or look at everything.</source>
        <translation>Prueba con otras palabras o muestra todo.</translation>
    </message>
    <message>
        <source>Show all moves</source>
        <translation>Ver todos los movimientos</translation>
    </message>
    <message>
        <source>Nothing has been moved yet</source>
        <translation>Aún no se ha movido nada</translation>
    </message>
    <message>
        <source>Every message that is moved is listed here, with the reason.</source>
        <translation>Aquí aparece cada mensaje que se mueve, con su motivo.</translation>
    </message>
    <message>
        <source>{0}, to {1}</source>
        <translation>{0}, a {1}</translation>
    </message>
</context>
<context>
    <name>InboxCleanupPanel</name>
    <message>
        <source>Checking your older mail…</source>
        <translation>Revisando tu correo antiguo…</translation>
    </message>
    <message>
        <source>Likely spam in your Inbox</source>
        <translation>Probable spam en tu bandeja de entrada</translation>
    </message>
    <message>
        <source>This mail in your Inbox looks like spam. Nothing has been moved yet. To keep a message, select it and choose Not spam or Leave out.</source>
        <translation>Este correo de tu bandeja de entrada parece spam. Aún no se ha movido nada. Para conservar un mensaje, selecciónalo y elige “No es spam” o “Excluir”.</translation>
    </message>
    <message>
        <source>Not spam</source>
        <translation>No es spam</translation>
    </message>
    <message>
        <source>Leave out</source>
        <translation>Excluir</translation>
    </message>
    <message numerus="yes">
        <source>Chaffinch has not checked %Ln older message(s) yet. That can take a while.</source>
        <translation>
            <numerusform>Chaffinch aún no ha revisado %Ln mensaje antiguo. Puede tardar un poco.</numerusform>
            <numerusform>Chaffinch aún no ha revisado %Ln mensajes antiguos. Puede tardar un poco.</numerusform>
        </translation>
    </message>
    <message>
        <source>Check older mail</source>
        <translation>Revisar correo antiguo</translation>
    </message>
    <message>
        <source>This may be a receipt, code or booking.</source>
        <translation>Puede ser un recibo, un código o una reserva.</translation>
    </message>
    <message>
        <source>Nothing to tidy up yet</source>
        <translation>Aún no hay nada que limpiar</translation>
    </message>
    <message>
        <source>Once Chaffinch is ready, it offers to move spam out of your Inbox.</source>
        <translation>Cuando Chaffinch esté listo, te ofrecerá sacar el spam de tu bandeja de entrada.</translation>
    </message>
    <message>
        <source>No spam so far</source>
        <translation>Sin spam por ahora</translation>
    </message>
    <message>
        <source>Your older mail has not all been checked.</source>
        <translation>Aún no se ha revisado todo tu correo antiguo.</translation>
    </message>
    <message>
        <source>Your Inbox looks clean</source>
        <translation>Tu bandeja de entrada parece limpia</translation>
    </message>
    <message>
        <source>There is nothing to tidy up.</source>
        <translation>No hay nada que limpiar.</translation>
    </message>
    <message numerus="yes">
        <source>Move %Ln message(s) to Junk</source>
        <translation>
            <numerusform>Mover %Ln mensaje a No deseado</numerusform>
            <numerusform>Mover %Ln mensajes a No deseado</numerusform>
        </translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Deshacer</translation>
    </message>
</context>
<context>
    <name>InboxScanBar</name>
    <message numerus="yes">
        <source>Reading your whole Inbox. This list covers {0} of %Ln message(s) so far.</source>
        <translation>
            <numerusform>Leyendo toda tu bandeja de entrada. Por ahora, la lista abarca {0} de %Ln mensaje.</numerusform>
            <numerusform>Leyendo toda tu bandeja de entrada. Por ahora, la lista abarca {0} de %Ln mensajes.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Stopped. This list covers only {0} of the %Ln message(s) in your Inbox.</source>
        <translation>
            <numerusform>Detenido. La lista solo abarca {0} de %Ln mensaje de tu bandeja de entrada.</numerusform>
            <numerusform>Detenido. La lista solo abarca {0} de los %Ln mensajes de tu bandeja de entrada.</numerusform>
        </translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Detener</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Reanudar</translation>
    </message>
</context>
<context>
    <name>LanguageChoice</name>
    <message>
        <source>Same as this computer</source>
        <translation>El de este equipo</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Idioma</translation>
    </message>
    <message>
        <source>The window changes when Chaffinch next starts. Languages other than English were translated by an AI model, and may have mistakes.</source>
        <translation>La ventana cambiará la próxima vez que abras Chaffinch. Los idiomas distintos del inglés los tradujo un modelo de IA y pueden contener errores.</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Messages</source>
        <translation>Mensajes</translation>
    </message>
    <message>
        <source>To check</source>
        <translation>Por revisar</translation>
    </message>
    <message>
        <source>Senders</source>
        <translation>Remitentes</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Historial</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Ajustes</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>Ver</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Cerrar</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Archivo</translation>
    </message>
    <message>
        <source>Check now</source>
        <translation>Revisar ahora</translation>
    </message>
    <message>
        <source>Close window</source>
        <translation>Cerrar ventana</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Salir</translation>
    </message>
    <message>
        <source>&amp;Message</source>
        <translation>&amp;Mensaje</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>&amp;Ir</translation>
    </message>
    <message>
        <source>Newsletters</source>
        <translation>Boletines</translation>
    </message>
    <message>
        <source>Address book</source>
        <translation>Contactos</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>Reglas</translation>
    </message>
    <message>
        <source>Moved mail</source>
        <translation>Correo movido</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>Estadísticas</translation>
    </message>
    <message>
        <source>General</source>
        <translation>General</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>Umbral</translation>
    </message>
</context>
<context>
    <name>ManualView</name>
    <message>
        <source>User guide</source>
        <translation>Guía de uso</translation>
    </message>
</context>
<context>
    <name>MessageBrowser</name>
    <message numerus="yes">
        <source>Mark %Ln message(s) at once?</source>
        <translation>
            <numerusform>¿Marcar %Ln mensaje?</numerusform>
            <numerusform>¿Marcar %Ln mensajes a la vez?</numerusform>
        </translation>
    </message>
    <message>
        <source>Chaffinch learns from each one, and moves it if need be.</source>
        <translation>Chaffinch aprende de cada uno y lo mueve si hace falta.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s)</source>
        <translation>
            <numerusform>%Ln mensaje</numerusform>
            <numerusform>%Ln mensajes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) selected.</source>
        <translation>
            <numerusform>%Ln mensaje seleccionado.</numerusform>
            <numerusform>%Ln mensajes seleccionados.</numerusform>
        </translation>
    </message>
    <message>
        <source>Select a message to read it and see why it is here.</source>
        <translation>Selecciona un mensaje para leerlo y ver por qué está aquí.</translation>
    </message>
</context>
<context>
    <name>MessageMarker</name>
    <message>
        <source>Undo</source>
        <translation>Deshacer</translation>
    </message>
    <message numerus="yes">
        <source>Marked %Ln message(s) as spam.</source>
        <translation>
            <numerusform>Se marcó %Ln mensaje como spam.</numerusform>
            <numerusform>Se marcaron %Ln mensajes como spam.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Marked %Ln message(s) as not spam.</source>
        <translation>
            <numerusform>Se marcó %Ln mensaje como legítimo.</numerusform>
            <numerusform>Se marcaron %Ln mensajes como legítimos.</numerusform>
        </translation>
    </message>
    <message>
        <source>Any move that has to wait is made as soon as it can be.</source>
        <translation>Lo que no se pueda mover ahora se moverá en cuanto sea posible.</translation>
    </message>
    <message numerus="yes">
        <source>Put %Ln message(s) back as before.</source>
        <translation>
            <numerusform>%Ln mensaje vuelve a estar como antes.</numerusform>
            <numerusform>%Ln mensajes vuelven a estar como antes.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>MessagePreview</name>
    <message>
        <source>Your mail program shows the rest.</source>
        <translation>Puedes ver el resto en tu programa de correo.</translation>
    </message>
    <message>
        <source>Where its links really lead</source>
        <translation>Adónde llevan realmente sus enlaces</translation>
    </message>
    <message>
        <source>Attachments</source>
        <translation>Adjuntos</translation>
    </message>
    <message>
        <source>This message is too old for Chaffinch to have kept its text.</source>
        <translation>Este mensaje es muy antiguo y Chaffinch no conserva su texto.</translation>
    </message>
    <message>
        <source>There is no text to show.</source>
        <translation>No hay texto que mostrar.</translation>
    </message>
</context>
<context>
    <name>MessagesPage</name>
    <message>
        <source>Messages</source>
        <translation>Mensajes</translation>
    </message>
    <message>
        <source>Search senders and subjects</source>
        <translation>Buscar remitente o asunto</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Carpeta</translation>
    </message>
    <message>
        <source>Inbox and Junk</source>
        <translation>Ambas carpetas</translation>
    </message>
    <message>
        <source>Inbox</source>
        <translation>Bandeja de entrada</translation>
    </message>
    <message>
        <source>Junk</source>
        <translation>Correo no deseado</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Resultado</translation>
    </message>
    <message>
        <source>Any verdict</source>
        <translation>Todos</translation>
    </message>
    <message>
        <source>Find spam in Inbox…</source>
        <translation>Buscar spam en la bandeja…</translation>
    </message>
    <message>
        <source>Find spam…</source>
        <translation>Buscar spam…</translation>
    </message>
    <message>
        <source>Sort by</source>
        <translation>Ordenar por</translation>
    </message>
    <message>
        <source>No messages match</source>
        <translation>Ningún mensaje coincide</translation>
    </message>
    <message>
        <source>Try other words, or look at everything.</source>
        <translation>Prueba con otras palabras o muestra todo.</translation>
    </message>
    <message>
        <source>Show all messages</source>
        <translation>Ver todos los mensajes</translation>
    </message>
    <message>
        <source>No mail yet</source>
        <translation>Aún no hay correo</translation>
    </message>
    <message>
        <source>Mail in your Inbox and Junk appears here as Chaffinch sees it.</source>
        <translation>Los mensajes de tu bandeja de entrada y de Correo no deseado aparecen aquí a medida que Chaffinch los ve.</translation>
    </message>
    <message numerus="yes">
        <source>Your Inbox holds %Ln older message(s) that may be spam.</source>
        <translation>
            <numerusform>Tu bandeja de entrada tiene %Ln mensaje antiguo que puede ser spam.</numerusform>
            <numerusform>Tu bandeja de entrada tiene %Ln mensajes antiguos que pueden ser spam.</numerusform>
        </translation>
    </message>
    <message>
        <source>Take a look…</source>
        <translation>Revisar…</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>Ahora no</translation>
    </message>
</context>
<context>
    <name>NewslettersPage</name>
    <message>
        <source>Kept</source>
        <translation>Conservado</translation>
    </message>
    <message>
        <source>Read later</source>
        <translation>Leer después</translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation>Bloqueado</translation>
    </message>
    <message>
        <source>Unsubscribed</source>
        <translation>De baja</translation>
    </message>
    <message>
        <source>Sender</source>
        <translation>Remitente</translation>
    </message>
    <message>
        <source>Latest</source>
        <translation>Último</translation>
    </message>
    <message>
        <source>In Inbox</source>
        <translation>En bandeja</translation>
    </message>
    <message>
        <source>You read</source>
        <translation>Leídos</translation>
    </message>
    <message numerus="yes">
        <source>in %Ln day(s)</source>
        <translation>
            <numerusform>en %Ln día</numerusform>
            <numerusform>en %Ln días</numerusform>
        </translation>
    </message>
    <message>
        <source>Your choice</source>
        <translation>Tu elección</translation>
    </message>
    <message>
        <source>Newsletters</source>
        <translation>Boletines</translation>
    </message>
    <message>
        <source>No sender matches.</source>
        <translation>Ningún remitente coincide.</translation>
    </message>
    <message>
        <source>Search senders</source>
        <translation>Buscar remitentes</translation>
    </message>
    <message numerus="yes">
        <source>Newsletters, offers and lists in your Inbox or from the last %Ln day(s). You can select several at once. Nobody is contacted unless you choose to unsubscribe.</source>
        <translation>
            <numerusform>Boletines, ofertas y listas de tu bandeja de entrada o de hace %Ln día como máximo. Puedes seleccionar varios. No se contacta a nadie salvo que elijas darte de baja.</numerusform>
            <numerusform>Boletines, ofertas y listas de tu bandeja de entrada o de los últimos %Ln días. Puedes seleccionar varios. No se contacta a nadie salvo que elijas darte de baja.</numerusform>
        </translation>
    </message>
    <message>
        <source>No newsletters yet</source>
        <translation>Aún no hay boletines</translation>
    </message>
    <message>
        <source>Those who send you mail in bulk appear here, for you to keep or be rid of.</source>
        <translation>Aquí aparecen quienes te hacen envíos masivos, para que los conserves o te libres de ellos.</translation>
    </message>
    <message>
        <source>Sent from {0}. Your provider confirms that, but not that the mail is honest.</source>
        <translation>Enviado desde {0}. Tu proveedor lo confirma, pero no que el correo sea de fiar.</translation>
    </message>
    <message>
        <source>Your provider does not confirm that this was sent from {0}.</source>
        <translation>Tu proveedor no confirma que esto se enviara desde {0}.</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>{0} de {1}</translation>
    </message>
</context>
<context>
    <name>Notifier</name>
    <message numerus="yes">
        <source>%Ln spam message(s) moved to Junk</source>
        <translation>
            <numerusform>%Ln mensaje de spam movido a Correo no deseado</numerusform>
            <numerusform>%Ln mensajes de spam movidos a Correo no deseado</numerusform>
        </translation>
    </message>
    <message>
        <source>Open Chaffinch to see what was moved and why.</source>
        <translation>Abre Chaffinch para ver qué se movió y por qué.</translation>
    </message>
    <message>
        <source>Possible scam: {0}</source>
        <translation>Posible estafa: {0}</translation>
    </message>
    <message numerus="yes">
        <source>%Ln possible scam(s): {0}</source>
        <translation>
            <numerusform>%Ln posible estafa: {0}</numerusform>
            <numerusform>%Ln posibles estafas: {0}</numerusform>
        </translation>
    </message>
    <message>
        <source>It is in Junk now. Open Chaffinch to see the warning.</source>
        <translation>Ya está en Correo no deseado. Abre Chaffinch para ver la advertencia.</translation>
    </message>
    <message>
        <source>Open Chaffinch to see the warning before you pay, reply or open a link.</source>
        <translation>Abre Chaffinch para ver la advertencia antes de pagar, responder o abrir un enlace.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln good message(s) brought back from Junk</source>
        <translation>
            <numerusform>%Ln mensaje legítimo recuperado de Correo no deseado</numerusform>
            <numerusform>%Ln mensajes legítimos recuperados de Correo no deseado</numerusform>
        </translation>
    </message>
    <message>
        <source>Look in your Inbox, or open Chaffinch to see why.</source>
        <translation>Mira tu bandeja de entrada o abre Chaffinch para ver por qué.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) in Junk may be good</source>
        <translation>
            <numerusform>%Ln mensaje en Correo no deseado puede ser legítimo</numerusform>
            <numerusform>%Ln mensajes en Correo no deseado pueden ser legítimos</numerusform>
        </translation>
    </message>
    <message>
        <source>Open Chaffinch to take a look.</source>
        <translation>Abre Chaffinch para echar un vistazo.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) just arrived in Junk</source>
        <translation>
            <numerusform>Acaba de llegar %Ln mensaje a Correo no deseado</numerusform>
            <numerusform>Acaban de llegar %Ln mensajes a Correo no deseado</numerusform>
        </translation>
    </message>
    <message>
        <source>Open Chaffinch to see whether the one you are expecting is there.</source>
        <translation>Abre Chaffinch para ver si está allí el que esperas.</translation>
    </message>
    <message>
        <source>Chaffinch needs you</source>
        <translation>Chaffinch te necesita</translation>
    </message>
    <message>
        <source>Chaffinch has a question</source>
        <translation>Chaffinch tiene una pregunta</translation>
    </message>
    <message>
        <source>Spam is not being filtered for {0}. Open Chaffinch to put it right.</source>
        <translation>No se está filtrando el spam de {0}. Abre Chaffinch para solucionarlo.</translation>
    </message>
    <message>
        <source>Chaffinch cannot reach your mail</source>
        <translation>Chaffinch no puede acceder a tu correo</translation>
    </message>
    <message>
        <source>Spam is not being filtered for {0}. Chaffinch keeps trying.</source>
        <translation>No se está filtrando el spam de {0}. Chaffinch sigue intentándolo.</translation>
    </message>
</context>
<context>
    <name>PendingRelabelPrompt</name>
    <message>
        <source>See them…</source>
        <translation>Verlos…</translation>
    </message>
    <message>
        <source>Did you mean to move these?</source>
        <translation>¿Querías mover estos mensajes?</translation>
    </message>
    <message>
        <source>Messages that were moved</source>
        <translation>Mensajes que se movieron</translation>
    </message>
    <message>
        <source>Until you answer, Chaffinch learns nothing from it.</source>
        <translation>Hasta que respondas, Chaffinch no aprenderá nada de esto.</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>Ahora no</translation>
    </message>
    <message>
        <source>Thank you. Chaffinch will learn from them.</source>
        <translation>Gracias. Chaffinch aprenderá de ellos.</translation>
    </message>
    <message>
        <source>They are going back, and Chaffinch has learned nothing from the move.</source>
        <translation>Vuelven a su lugar, y Chaffinch no ha aprendido nada de ese movimiento.</translation>
    </message>
    <message>
        <source>They stay where they are, and Chaffinch still counts them as spam.</source>
        <translation>Se quedan donde están, y Chaffinch los sigue considerando spam.</translation>
    </message>
</context>
<context>
    <name>ReadingPane</name>
    <message>
        <source>Message text</source>
        <translation>Texto del mensaje</translation>
    </message>
    <message>
        <source>Why?</source>
        <translation>¿Por qué?</translation>
    </message>
</context>
<context>
    <name>ReviewPage</name>
    <message>
        <source>Mail to check</source>
        <translation>Correo por revisar</translation>
    </message>
    <message>
        <source>S</source>
        <comment>key that marks as spam</comment>
        <translation>S</translation>
    </message>
    <message>
        <source>N</source>
        <comment>key that marks as not spam</comment>
        <translation>N</translation>
    </message>
    <message>
        <source>Skip</source>
        <translation>Omitir</translation>
    </message>
    <message>
        <source>K</source>
        <comment>key that skips</comment>
        <translation>K</translation>
    </message>
    <message>
        <source>Similar messages…</source>
        <translation>Similares…</translation>
    </message>
    <message>
        <source>Mark messages that are much alike in one go.</source>
        <translation>Marca de una vez los mensajes que se parecen mucho.</translation>
    </message>
    <message>
        <source>Leave in Junk</source>
        <translation>Dejar en No deseado</translation>
    </message>
    <message>
        <source>Takes all the mail in Junk off this list. Nothing is moved or learned.</source>
        <translation>Quita de esta lista todo lo que está en Correo no deseado. No se mueve ni se aprende nada.</translation>
    </message>
    <message>
        <source>To check</source>
        <translation>Por revisar</translation>
    </message>
    <message>
        <source>Looking through your mail…</source>
        <translation>Revisando tu correo…</translation>
    </message>
    <message>
        <source>This takes a moment.</source>
        <translation>Tardará un momento.</translation>
    </message>
    <message>
        <source>Nothing to check</source>
        <translation>Nada que revisar</translation>
    </message>
    <message>
        <source>Mail appears here when it has a warning, when it is in Junk but may be good, or when Chaffinch is unsure about it.</source>
        <translation>Un mensaje aparece aquí si tiene una advertencia, si está en Correo no deseado pero puede ser legítimo, o si Chaffinch tiene dudas.</translation>
    </message>
    <message>
        <source>Is this spam?</source>
        <translation>¿Es spam?</translation>
    </message>
    <message>
        <source>From a sender you know</source>
        <translation>De un remitente conocido</translation>
    </message>
    <message>
        <source>Does not read like spam</source>
        <translation>No parece spam</translation>
    </message>
    <message>
        <source>Uses an address you know</source>
        <translation>Usa una dirección conocida</translation>
    </message>
    <message>
        <source>Could be either</source>
        <translation>Puede ser spam o no</translation>
    </message>
    <message>
        <source>Probably spam</source>
        <translation>Probable spam</translation>
    </message>
    <message>
        <source>A first message from someone new</source>
        <translation>Primer mensaje de alguien nuevo</translation>
    </message>
    <message>
        <source>{0} · may be deleted soon</source>
        <translation>{0} · puede eliminarse pronto</translation>
    </message>
</context>
<context>
    <name>RulesPage</name>
    <message>
        <source>Always allow</source>
        <translation>Permitir siempre</translation>
    </message>
    <message>
        <source>Always block</source>
        <translation>Bloquear siempre</translation>
    </message>
    <message>
        <source>Take as a hint</source>
        <translation>Usar como indicio</translation>
    </message>
    <message>
        <source>If the sender is</source>
        <translation>Si el remitente es</translation>
    </message>
    <message>
        <source>The sender is “{0}”</source>
        <translation>El remitente es “{0}”</translation>
    </message>
    <message>
        <source>If the part after the @ is</source>
        <translation>Si lo que sigue a la @ es</translation>
    </message>
    <message>
        <source>The part after the @ is “{0}”</source>
        <translation>Lo que sigue a la @ es “{0}”</translation>
    </message>
    <message>
        <source>If the mailing list is</source>
        <translation>Si la lista de correo es</translation>
    </message>
    <message>
        <source>The mailing list is “{0}”</source>
        <translation>La lista de correo es “{0}”</translation>
    </message>
    <message>
        <source>If the subject contains</source>
        <translation>Si el asunto contiene</translation>
    </message>
    <message>
        <source>some words</source>
        <translation>unas palabras</translation>
    </message>
    <message>
        <source>The subject contains “{0}”</source>
        <translation>El asunto contiene “{0}”</translation>
    </message>
    <message>
        <source>If the text contains</source>
        <translation>Si el texto contiene</translation>
    </message>
    <message>
        <source>The text contains “{0}”</source>
        <translation>El texto contiene “{0}”</translation>
    </message>
    <message>
        <source>If the subject is longer than</source>
        <translation>Si el asunto tiene más de</translation>
    </message>
    <message>
        <source>a number of letters</source>
        <translation>número de letras</translation>
    </message>
    <message>
        <source>The subject is longer than {0} letters</source>
        <translation>El asunto tiene más de {0} letras</translation>
    </message>
    <message>
        <source>What to do</source>
        <translation>Qué hacer</translation>
    </message>
    <message>
        <source>When</source>
        <translation>Cuándo</translation>
    </message>
    <message>
        <source>What to look for</source>
        <translation>Qué buscar</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>Reglas</translation>
    </message>
    <message>
        <source>Effect</source>
        <translation>Efecto</translation>
    </message>
    <message>
        <source>No rules yet. You can add one above.</source>
        <translation>Aún no hay reglas. Puedes añadir una arriba.</translation>
    </message>
    <message>
        <source>Remove rule</source>
        <translation>Quitar regla</translation>
    </message>
    <message>
        <source>Built-in hints</source>
        <translation>Indicios incluidos</translation>
    </message>
    <message>
        <source>Built-in hint</source>
        <translation>Indicio incluido</translation>
    </message>
    <message>
        <source>Chaffinch has not learned from your mail yet.</source>
        <translation>Chaffinch aún no ha aprendido de tu correo.</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Añadir</translation>
    </message>
    <message>
        <source>A hint decides nothing alone: Chaffinch learns from your mail how much it counts.</source>
        <translation>Un indicio no decide nada por sí solo: Chaffinch aprende de tu correo cuánto cuenta.</translation>
    </message>
    <message>
        <source>For mail that you always want, or never. Where two rules disagree, allowing wins.</source>
        <translation>Para el correo que quieres siempre, o nunca. Si dos reglas se contradicen, gana la que permite.</translation>
    </message>
    <message>
        <source>Decides by itself</source>
        <translation>Decide por sí sola</translation>
    </message>
    <message>
        <source>None so far</source>
        <translation>Ninguno por ahora</translation>
    </message>
    <message>
        <source>Suggests spam ({0})</source>
        <translation>Sugiere spam ({0})</translation>
    </message>
    <message>
        <source>Suggests good mail ({0})</source>
        <translation>Sugiere correo legítimo ({0})</translation>
    </message>
</context>
<context>
    <name>ScoreChart</name>
    <message>
        <source>Chart of the scores of your recent mail</source>
        <translation>Gráfico del nivel de spam de tu correo reciente</translation>
    </message>
    <message>
        <source>under 50%</source>
        <translation>&lt;&#xa0;50&#xa0;%</translation>
    </message>
    <message>
        <source>▲ Spam</source>
        <translation>▲ Spam</translation>
    </message>
    <message>
        <source>▼ Good mail</source>
        <translation>▼ Legítimo</translation>
    </message>
    <message>
        <source>Moved to Junk</source>
        <translation>Movido a No deseado</translation>
    </message>
</context>
<context>
    <name>SenderActions</name>
    <message>
        <source>Keep</source>
        <translation>Conservar</translation>
    </message>
    <message>
        <source>Read later…</source>
        <translation>Leer después…</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Bloquear</translation>
    </message>
    <message>
        <source>Unsubscribe…</source>
        <translation>Darse de baja…</translation>
    </message>
    <message>
        <source>Clear from Inbox…</source>
        <translation>Archivar…</translation>
    </message>
    <message>
        <source>Forget my choice</source>
        <translation>Olvidar elección</translation>
    </message>
    <message>
        <source>Mail from {0} will stay in your Inbox.</source>
        <translation>El correo de {0} se quedará en tu bandeja de entrada.</translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) will stay in your Inbox.</source>
        <translation>
            <numerusform>El correo de %Ln remitente se quedará en tu bandeja de entrada.</numerusform>
            <numerusform>El correo de %Ln remitentes se quedará en tu bandeja de entrada.</numerusform>
        </translation>
    </message>
    <message>
        <source>New mail from {0} will go to Junk.</source>
        <translation>Los mensajes nuevos de {0} irán a Correo no deseado.</translation>
    </message>
    <message numerus="yes">
        <source>Mailings from %Ln sender(s) will go to Junk. Receipts and codes still reach you.</source>
        <translation>
            <numerusform>Los envíos masivos de %Ln remitente irán a Correo no deseado. Te seguirán llegando sus recibos y códigos.</numerusform>
            <numerusform>Los envíos masivos de %Ln remitentes irán a Correo no deseado. Te seguirán llegando sus recibos y códigos.</numerusform>
        </translation>
    </message>
    <message>
        <source>Only mailings from {0} will go to Junk. Receipts and codes still reach you. If this message is a scam, mark it as spam.</source>
        <translation>Solo los envíos masivos de {0} irán a Correo no deseado. Te seguirán llegando sus recibos y códigos. Si este mensaje es una estafa, márcalo como spam.</translation>
    </message>
    <message>
        <source>Mailings from {0} will go to Junk. Receipts and codes still reach you.</source>
        <translation>Los envíos masivos de {0} irán a Correo no deseado. Te seguirán llegando sus recibos y códigos.</translation>
    </message>
    <message>
        <source>Mail from {0} will be judged like any other.</source>
        <translation>El correo de {0} se evaluará como cualquier otro.</translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) will be judged like any other.</source>
        <translation>
            <numerusform>El correo de %Ln remitente se evaluará como cualquier otro.</numerusform>
            <numerusform>El correo de %Ln remitentes se evaluará como cualquier otro.</numerusform>
        </translation>
    </message>
    <message>
        <source>Mail from {0} is treated as before.</source>
        <translation>El correo de {0} se trata como antes.</translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) is treated as before.</source>
        <translation>
            <numerusform>El correo de %Ln remitente se trata como antes.</numerusform>
            <numerusform>El correo de %Ln remitentes se trata como antes.</numerusform>
        </translation>
    </message>
    <message>
        <source>Chaffinch will send one request to {0}. The link below tells them who is leaving, and they see your internet address. Nothing else is sent. The request cannot be called back.</source>
        <translation>Chaffinch enviará una sola solicitud a {0}. El enlace de abajo les indica quién se da de baja, y verán tu dirección de internet. No se envía nada más. La solicitud no se puede anular.</translation>
    </message>
    <message>
        <source>Unsubscribe</source>
        <translation>Darse de baja</translation>
    </message>
    <message>
        <source>Your browser will open a page at {0}, where you finish unsubscribing. Go on only if that looks like the sender’s own site or mailing service.</source>
        <translation>Tu navegador abrirá una página de {0}, donde terminarás de darte de baja. Continúa solo si parece el sitio del propio remitente o de su servicio de envíos.</translation>
    </message>
    <message>
        <source>Open the page</source>
        <translation>Abrir la página</translation>
    </message>
    <message>
        <source>Your mail program will open a message to {0}, for you to send.</source>
        <translation>Tu programa de correo abrirá un mensaje para {0}, listo para que lo envíes.</translation>
    </message>
    <message>
        <source>Open the message</source>
        <translation>Abrir el mensaje</translation>
    </message>
    <message>
        <source>Mailings that still come after a few days go to Junk.</source>
        <translation>Los envíos masivos que sigan llegando pasados unos días irán a Correo no deseado.</translation>
    </message>
    <message>
        <source>In this demo, nothing is sent or opened.</source>
        <translation>En esta demo no se envía ni se abre nada.</translation>
    </message>
    <message>
        <source>Unsubscribe from {0}?</source>
        <translation>¿Darte de baja de {0}?</translation>
    </message>
    <message>
        <source>Try another way…</source>
        <translation>Probar de otra forma…</translation>
    </message>
    <message>
        <source>Asking {0}…</source>
        <translation>Enviando la solicitud a {0}…</translation>
    </message>
    <message>
        <source>This computer has no program set up to open that.</source>
        <translation>Este equipo no tiene ningún programa configurado para abrir eso.</translation>
    </message>
    <message>
        <source>You can block the sender.</source>
        <translation>Puedes bloquear al remitente.</translation>
    </message>
    <message>
        <source>You are unsubscribed from {0}.</source>
        <translation>Te diste de baja de {0}.</translation>
    </message>
    <message>
        <source>Finish unsubscribing from {0} in the window that has opened.</source>
        <translation>Termina de darte de baja de {0} en la ventana que se abrió.</translation>
    </message>
</context>
<context>
    <name>SenderFiling</name>
    <message>
        <source>There is nothing to clear from your Inbox.</source>
        <translation>No hay nada que archivar en tu bandeja de entrada.</translation>
    </message>
    <message numerus="yes">
        <source>Move %Ln message(s) from {0} to your archive?</source>
        <translation>
            <numerusform>¿Mover %Ln mensaje de {0} a tu carpeta Archivo?</numerusform>
            <numerusform>¿Mover %Ln mensajes de {0} a tu carpeta Archivo?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Move %Ln message(s) from these senders to your archive?</source>
        <translation>
            <numerusform>¿Mover %Ln mensaje de estos remitentes a tu carpeta Archivo?</numerusform>
            <numerusform>¿Mover %Ln mensajes de estos remitentes a tu carpeta Archivo?</numerusform>
        </translation>
    </message>
    <message>
        <source>{0} has no archive yet, so Chaffinch will create the folder “{1}”.</source>
        <translation>{0} aún no tiene carpeta de archivo, así que Chaffinch creará la carpeta “{1}”.</translation>
    </message>
    <message>
        <source>Receipts, codes, bookings and starred mail stay in your Inbox. Nothing is deleted or reported as spam.</source>
        <translation>Los recibos, códigos, reservas y mensajes destacados se quedan en tu bandeja de entrada. No se elimina nada ni se marca como spam.</translation>
    </message>
    <message>
        <source>Create and move</source>
        <translation>Crear y mover</translation>
    </message>
    <message>
        <source>Move to archive</source>
        <translation>Mover a Archivo</translation>
    </message>
    <message numerus="yes">
        <source>Moving %Ln message(s) to your archive. Starred mail stays.</source>
        <translation>
            <numerusform>Moviendo %Ln mensaje a tu carpeta Archivo. Los destacados se quedan.</numerusform>
            <numerusform>Moviendo %Ln mensajes a tu carpeta Archivo. Los destacados se quedan.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Clear %Ln from Inbox…</source>
        <translation>
            <numerusform>Archivar %Ln…</numerusform>
            <numerusform>Archivar %Ln…</numerusform>
        </translation>
    </message>
    <message>
        <source>Moving the mail back to your Inbox. That can take a while.</source>
        <translation>Devolviendo el correo a tu bandeja de entrada. Puede tardar un rato.</translation>
    </message>
    <message numerus="yes">
        <source>Moved %Ln message(s) to your archive. Starred mail stays.</source>
        <translation>
            <numerusform>Se ha movido %Ln mensaje a tu carpeta Archivo. Los destacados se quedan.</numerusform>
            <numerusform>Se han movido %Ln mensajes a tu carpeta Archivo. Los destacados se quedan.</numerusform>
        </translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Deshacer</translation>
    </message>
    <message>
        <source>Read later</source>
        <translation>Leer después</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Carpeta</translation>
    </message>
    <message>
        <source>Read mailings from {0} later?</source>
        <translation>¿Leer después los envíos masivos de {0}?</translation>
    </message>
    <message numerus="yes">
        <source>Read mailings from %Ln sender(s) later?</source>
        <translation>
            <numerusform>¿Leer después los envíos masivos de %Ln remitente?</numerusform>
            <numerusform>¿Leer después los envíos masivos de %Ln remitentes?</numerusform>
        </translation>
    </message>
    <message>
        <source>New mailings go to this folder, unread. It is created if you do not have it. Receipts and codes still reach your Inbox.</source>
        <translation>Los nuevos envíos masivos irán a esta carpeta, sin leer. Si no la tienes, se creará. Los recibos y códigos seguirán llegando a tu bandeja de entrada.</translation>
    </message>
    <message>
        <source>Use this folder</source>
        <translation>Usar esta carpeta</translation>
    </message>
    <message>
        <source>New mailings will go to “{0}”.</source>
        <translation>Los nuevos envíos masivos irán a “{0}”.</translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) is treated as before.</source>
        <translation>
            <numerusform>El correo de %Ln remitente se trata como antes.</numerusform>
            <numerusform>El correo de %Ln remitentes se trata como antes.</numerusform>
        </translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>Elegir carpeta…</translation>
    </message>
</context>
<context>
    <name>SenderMenu</name>
    <message>
        <source>Keep mail from {0}</source>
        <translation>Conservar el correo de {0}</translation>
    </message>
    <message>
        <source>Block mail from {0}</source>
        <translation>Bloquear el correo de {0}</translation>
    </message>
    <message>
        <source>Block mailings from {0}</source>
        <translation>Bloquear los envíos masivos de {0}</translation>
    </message>
    <message>
        <source>everyone at {0}</source>
        <translation>cualquier dirección de {0}</translation>
    </message>
    <message>
        <source>the mailing list {0}</source>
        <translation>la lista de correo {0}</translation>
    </message>
    <message>
        <source>Mail from every address there will go to Junk, however good it looks. Many people share the domain of a mail provider.</source>
        <translation>Los mensajes de todas las direcciones de ese dominio irán a Correo no deseado, por legítimos que parezcan. Mucha gente comparte el dominio de un proveedor de correo.</translation>
    </message>
    <message>
        <source>{0}?</source>
        <translation>¿{0}?</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Bloquear</translation>
    </message>
    <message>
        <source>New rule: {0}.</source>
        <translation>Nueva regla: {0}.</translation>
    </message>
    <message>
        <source>Your rules are as they were.</source>
        <translation>Tus reglas están como antes.</translation>
    </message>
</context>
<context>
    <name>ServerFields</name>
    <message>
        <source>Incoming server</source>
        <translation>Servidor de entrada</translation>
    </message>
    <message>
        <source>Encryption</source>
        <translation>Cifrado</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>Puerto</translation>
    </message>
    <message>
        <source>User name</source>
        <translation>Nombre de usuario</translation>
    </message>
</context>
<context>
    <name>SettingsPage</name>
    <message>
        <source>Add an account…</source>
        <translation>Añadir cuenta…</translation>
    </message>
    <message>
        <source>Bring good mail back from Junk</source>
        <translation>Recuperar mensajes legítimos de Correo no deseado</translation>
    </message>
    <message>
        <source>Put a daily summary in my Inbox</source>
        <translation>Poner un resumen diario en mi bandeja de entrada</translation>
    </message>
    <message>
        <source>Tell me now and then how much spam was moved</source>
        <translation>Avisarme de vez en cuando de cuánto spam se movió</translation>
    </message>
    <message>
        <source>Start Chaffinch when I log in</source>
        <translation>Abrir Chaffinch al iniciar sesión en el equipo</translation>
    </message>
    <message>
        <source>It lists possible scams and good mail in Junk, so that you see them on your phone too. There is none on a day with nothing to check.</source>
        <translation>Muestra las posibles estafas y los mensajes legítimos que hay en Correo no deseado, para que también los veas en tu teléfono. No llega los días en que no hay nada que revisar.</translation>
    </message>
    <message>
        <source>Use what Chaffinch already knows about spam</source>
        <translation>Usar lo que Chaffinch ya sabe sobre el spam</translation>
    </message>
    <message>
        <source>For new mail that answers yours, or that your provider confirms is from someone you know.</source>
        <translation>Se aplica a los mensajes nuevos que responden a uno tuyo o que, según confirma tu proveedor, vienen de un conocido.</translation>
    </message>
    <message>
        <source>With this, it can filter even if your Junk is empty. What it learns from your own mail counts for more.</source>
        <translation>Así puede filtrar aunque Correo no deseado esté vacío. Lo que aprende de tu propio correo cuenta más.</translation>
    </message>
    <message>
        <source>You are always told of possible scams, of good mail in Junk, and when filtering stops.</source>
        <translation>Siempre se te avisa de posibles estafas, de mensajes legítimos en Correo no deseado y si el filtrado se detiene.</translation>
    </message>
    <message>
        <source>Your mail is judged on this computer, and none of it is sent anywhere. Chaffinch connects to your mail provider, and at setup looks up its settings. When you choose to unsubscribe, it sends one request to the link that the sender gave, which tells them who is leaving and shows your internet address.</source>
        <translation>Tu correo se evalúa en este equipo y no se envía a ninguna parte. Chaffinch se conecta a tu proveedor de correo y, al configurar la cuenta, busca sus datos de conexión. Si eliges darte de baja, envía una sola solicitud al enlace que dio el remitente, lo que le indica quién se da de baja y le muestra tu dirección de internet.</translation>
    </message>
    <message>
        <source>Chaffinch keeps its data in {0} and its log in {1}.</source>
        <translation>Chaffinch guarda sus datos en {0} y su registro en {1}.</translation>
    </message>
    <message>
        <source>Accounts</source>
        <translation>Cuentas</translation>
    </message>
    <message>
        <source>Preferences</source>
        <translation>Preferencias</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>Privacidad</translation>
    </message>
    <message>
        <source>moves nothing</source>
        <translation>no mueve nada</translation>
    </message>
</context>
<context>
    <name>SetupOptions</name>
    <message>
        <source>Put a daily summary in my Inbox when there is mail to check</source>
        <translation>Poner un resumen diario en mi bandeja de entrada si hay algo que revisar</translation>
    </message>
    <message>
        <source>Start Chaffinch when I log in</source>
        <translation>Abrir Chaffinch al iniciar sesión en el equipo</translation>
    </message>
</context>
<context>
    <name>SetupWizard</name>
    <message>
        <source>Set up Chaffinch</source>
        <translation>Configurar Chaffinch</translation>
    </message>
    <message>
        <source>Learning from your mail</source>
        <translation>Aprendiendo de tu correo</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Atrás</translation>
    </message>
    <message>
        <source>Chaffinch moves the spam that your provider misses to Junk, and brings back good mail that was put there. You keep your own mail program.</source>
        <translation>Chaffinch mueve a Correo no deseado el spam que se le escapa a tu proveedor y recupera los mensajes legítimos que acabaron allí. Sigues usando tu programa de correo.</translation>
    </message>
    <message>
        <source>It throws no mail away, and it tells you why it moved each message.</source>
        <translation>No elimina ningún mensaje y te dice por qué movió cada uno.</translation>
    </message>
    <message>
        <source>It filters while this computer is awake and Chaffinch is running.</source>
        <translation>Filtra mientras este equipo está activo y Chaffinch está abierto.</translation>
    </message>
    <message>
        <source>To learn, it stores parts of your mail on this computer. They are sent nowhere.</source>
        <translation>Para aprender, guarda partes de tu correo en este equipo. No se envían a ninguna parte.</translation>
    </message>
    <message>
        <source>Your email address</source>
        <translation>Tu dirección de correo</translation>
    </message>
    <message>
        <source>Good to know</source>
        <translation>Conviene saber</translation>
    </message>
    <message>
        <source>Welcome to Chaffinch</source>
        <translation>Te damos la bienvenida a Chaffinch</translation>
    </message>
    <message>
        <source>Add an account</source>
        <translation>Añadir una cuenta</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Continuar</translation>
    </message>
    <message>
        <source>Enter an address like name@example.com.</source>
        <translation>Escribe una dirección como nombre@example.com.</translation>
    </message>
    <message>
        <source>That account is already set up. You can change it in Settings.</source>
        <translation>Esa cuenta ya está configurada. Puedes cambiarla en Ajustes.</translation>
    </message>
    <message>
        <source>Looking for your mail server…</source>
        <translation>Buscando tu servidor de correo…</translation>
    </message>
    <message>
        <source>Sign in to your mail</source>
        <translation>Inicia sesión en tu correo</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>Iniciar sesión</translation>
    </message>
    <message>
        <source>Saving your account…</source>
        <translation>Guardando tu cuenta…</translation>
    </message>
    <message>
        <source>Where should spam go?</source>
        <translation>¿Adónde debe ir el spam?</translation>
    </message>
    <message>
        <source>Start learning</source>
        <translation>Empezar a aprender</translation>
    </message>
    <message>
        <source>Chaffinch is reading your Junk folder to see what spam looks like, and your other mail to see what does not. It moves nothing and marks nothing as read.</source>
        <translation>Chaffinch está leyendo tu carpeta Correo no deseado para ver cómo es el spam, y el resto de tu correo para ver qué no lo es. No mueve nada ni marca nada como leído.</translation>
    </message>
    <message>
        <source>If you stop early, it keeps what it has learned so far.</source>
        <translation>Si lo detienes antes, conserva lo que haya aprendido.</translation>
    </message>
    <message>
        <source>Stop early</source>
        <translation>Detener ya</translation>
    </message>
    <message>
        <source>Carry on in the background</source>
        <translation>Seguir en segundo plano</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Reanudar</translation>
    </message>
    <message>
        <source>Chaffinch is paused.</source>
        <translation>Chaffinch está en pausa.</translation>
    </message>
    <message>
        <source>Your account is set up</source>
        <translation>Tu cuenta está configurada</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>Finalizar</translation>
    </message>
    <message>
        <source>Step {0} of {1}</source>
        <translation>Paso {0} de {1}</translation>
    </message>
</context>
<context>
    <name>Sidebar</name>
    <message>
        <source>Pages</source>
        <translation>Páginas</translation>
    </message>
    <message>
        <source>Demo: made-up mail</source>
        <translation>Demo: correo ficticio</translation>
    </message>
</context>
<context>
    <name>SignInDialog</name>
    <message>
        <source>Sign in</source>
        <translation>Iniciar sesión</translation>
    </message>
</context>
<context>
    <name>SignInForm</name>
    <message>
        <source>Change…</source>
        <translation>Cambiar…</translation>
    </message>
    <message>
        <source>Sign in with</source>
        <translation>Iniciar sesión con</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>Contraseña</translation>
    </message>
    <message>
        <source>Client ID</source>
        <translation>ID de cliente</translation>
    </message>
    <message>
        <source>Client secret</source>
        <translation>Secreto de cliente</translation>
    </message>
    <message>
        <source>Your sign-in is kept with this computer’s saved passwords.</source>
        <translation>Tus datos de acceso se guardan con las contraseñas de este equipo.</translation>
    </message>
    <message>
        <source>Leave empty to keep the saved one</source>
        <translation>Déjalo vacío para usar lo ya guardado</translation>
    </message>
    <message>
        <source>Enter the server and the user name.</source>
        <translation>Escribe el servidor y el nombre de usuario.</translation>
    </message>
    <message>
        <source>Enter a client ID, as described above.</source>
        <translation>Escribe un ID de cliente, como se explica arriba.</translation>
    </message>
    <message>
        <source>Enter your password.</source>
        <translation>Escribe tu contraseña.</translation>
    </message>
    <message>
        <source>Signing in…</source>
        <translation>Iniciando sesión…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Detener</translation>
    </message>
    <message>
        <source>See certificate…</source>
        <translation>Ver certificado…</translation>
    </message>
    <message>
        <source>Nobody vouches for it. Trust it only if the server is your own, or a program on this computer such as Proton Mail Bridge. Otherwise a stranger could be posing as your provider to get your password.

SHA-256 fingerprint:
{0}
{1}</source>
        <translation>Nadie lo avala. Confía en él solo si el servidor es tuyo o es un programa de este equipo, como Proton Mail Bridge. Si no, un desconocido podría estar haciéndose pasar por tu proveedor para obtener tu contraseña.

Huella SHA-256:
{0}
{1}</translation>
    </message>
    <message>
        <source>Trust the certificate of {0}?</source>
        <translation>¿Confiar en el certificado de {0}?</translation>
    </message>
    <message>
        <source>Trust this certificate</source>
        <translation>Confiar en este certificado</translation>
    </message>
    <message>
        <source>Carry on in your browser. If it did not open, paste the link there.</source>
        <translation>Continúa en tu navegador. Si no se abrió, pega allí el enlace.</translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation>Copiar enlace</translation>
    </message>
    <message>
        <source>{0}, in your browser</source>
        <translation>{0}, en tu navegador</translation>
    </message>
    <message>
        <source>A password</source>
        <translation>Una contraseña</translation>
    </message>
    <message>
        <source>Chaffinch will sign in to {0} at {1}, over an encrypted connection.</source>
        <translation>Chaffinch iniciará sesión en {0} a través de {1}, con una conexión cifrada.</translation>
    </message>
    <message>
        <source>Chaffinch could not find the server for {0}. Your provider’s help pages list it under “IMAP settings”.</source>
        <translation>Chaffinch no encontró el servidor de {0}. Búscalo en la ayuda de tu proveedor, en “Configuración IMAP”.</translation>
    </message>
</context>
<context>
    <name>SimilarMessagesDialog</name>
    <message>
        <source>Similar messages</source>
        <translation>Mensajes similares</translation>
    </message>
    <message>
        <source>Messages in this group</source>
        <translation>Mensajes de este grupo</translation>
    </message>
    <message>
        <source>Skip this group</source>
        <translation>Omitir grupo</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Cerrar</translation>
    </message>
    <message>
        <source>These may be a new kind of spam. Untick any that should be left out.</source>
        <translation>Pueden ser un nuevo tipo de spam. Desmarca los que quieras excluir.</translation>
    </message>
    <message>
        <source>These messages are much alike. Untick any that should be left out.</source>
        <translation>Estos mensajes se parecen mucho. Desmarca los que quieras excluir.</translation>
    </message>
    <message>
        <source>Group {0} of {1}</source>
        <translation>Grupo {0} de {1}</translation>
    </message>
    <message numerus="yes">
        <source>Mark %Ln as spam</source>
        <translation>
            <numerusform>Marcar %Ln como spam</numerusform>
            <numerusform>Marcar %Ln como spam</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Mark %Ln as not spam</source>
        <translation>
            <numerusform>Marcar %Ln como legítimo</numerusform>
            <numerusform>Marcar %Ln como legítimos</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>StatisticsPage</name>
    <message numerus="yes">
        <source>Last %Ln day(s)</source>
        <translation>
            <numerusform>Último día (%Ln)</numerusform>
            <numerusform>Últimos %Ln días</numerusform>
        </translation>
    </message>
    <message>
        <source>Period</source>
        <translation>Período</translation>
    </message>
    <message>
        <source>Spam that Chaffinch moved.</source>
        <translation>Spam que movió Chaffinch.</translation>
    </message>
    <message numerus="yes">
        <source>Your rules moved %Ln more.</source>
        <translation>
            <numerusform>Tus reglas movieron %Ln más.</numerusform>
            <numerusform>Tus reglas movieron %Ln más.</numerusform>
        </translation>
    </message>
    <message>
        <source>Good mail that your provider junked.</source>
        <translation>Correo legítimo que tu proveedor tomó por spam.</translation>
    </message>
    <message numerus="yes">
        <source>Chaffinch brought back %Ln.</source>
        <translation>
            <numerusform>Chaffinch recuperó %Ln.</numerusform>
            <numerusform>Chaffinch recuperó %Ln.</numerusform>
        </translation>
    </message>
    <message>
        <source>Good mail that Chaffinch junked.</source>
        <translation>Correo legítimo que Chaffinch tomó por spam.</translation>
    </message>
    <message numerus="yes">
        <source>It took back %Ln by itself.</source>
        <translation>
            <numerusform>Recuperó %Ln por sí solo.</numerusform>
            <numerusform>Recuperó %Ln por sí solo.</numerusform>
        </translation>
    </message>
    <message>
        <source>Spam that you had to move.</source>
        <translation>Spam que tuviste que mover tú.</translation>
    </message>
</context>
<context>
    <name>ThresholdPage</name>
    <message>
        <source>Account</source>
        <translation>Cuenta</translation>
    </message>
    <message>
        <source>Use the shared setting</source>
        <translation>Usar el ajuste común</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Guardar</translation>
    </message>
    <message>
        <source>What this setting would do</source>
        <translation>Qué haría este ajuste</translation>
    </message>
    <message>
        <source>Messages affected</source>
        <translation>Mensajes afectados</translation>
    </message>
    <message>
        <source>None with this setting.</source>
        <translation>Ninguno con este ajuste.</translation>
    </message>
    <message>
        <source>Let Chaffinch adjust the shared setting by itself</source>
        <translation>Dejar que Chaffinch cambie el ajuste común por sí solo</translation>
    </message>
    <message>
        <source>Suggest cautiously: I would rather see spam than miss good mail</source>
        <translation>Sugerir con cautela: prefiero ver spam a perder correo legítimo</translation>
    </message>
    <message>
        <source>Shared setting</source>
        <translation>Ajuste común</translation>
    </message>
    <message>
        <source>This account has its own setting.</source>
        <translation>Esta cuenta tiene su propio ajuste.</translation>
    </message>
    <message>
        <source>This account uses the shared setting. Save to give it its own.</source>
        <translation>Esta cuenta usa el ajuste común. Guarda para darle uno propio.</translation>
    </message>
    <message>
        <source>These accounts have their own setting instead: {0}</source>
        <translation>Estas cuentas tienen su propio ajuste: {0}</translation>
    </message>
    <message>
        <source>All accounts use it. Choose an account to give it its own.</source>
        <translation>Todas las cuentas lo usan. Elige una para darle uno propio.</translation>
    </message>
    <message numerus="yes">
        <source>Other mail it moves (%Ln)</source>
        <translation>
            <numerusform>Otro correo movido (%Ln)</numerusform>
            <numerusform>Otro correo movido (%Ln)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Spam it misses (%Ln)</source>
        <translation>
            <numerusform>Spam no detectado (%Ln)</numerusform>
            <numerusform>Spam no detectado (%Ln)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Spam it catches (%Ln)</source>
        <translation>
            <numerusform>Spam detectado (%Ln)</numerusform>
            <numerusform>Spam detectado (%Ln)</numerusform>
        </translation>
    </message>
    <message>
        <source>There is no mail to try this setting on yet.</source>
        <translation>Aún no hay correo con el que probar este ajuste.</translation>
    </message>
    <message>
        <source>At {0}, Chaffinch would catch {1} of your {2} recent spam messages.</source>
        <translation>Con el {0}, Chaffinch detectaría {1} de tus {2} mensajes de spam recientes.</translation>
    </message>
    <message>
        <source>It would move none of your other mail.</source>
        <translation>No movería ningún otro mensaje.</translation>
    </message>
    <message numerus="yes">
        <source>It would also move %Ln of your other messages: check below whether that is spam too.</source>
        <translation>
            <numerusform>También movería %Ln de tus otros mensajes: comprueba abajo si también es spam.</numerusform>
            <numerusform>También movería %Ln de tus otros mensajes: comprueba abajo si también son spam.</numerusform>
        </translation>
    </message>
    <message>
        <source>New mail to {1} goes to Junk when Chaffinch is at least {0} sure.</source>
        <translation>Los mensajes nuevos para {1} van a Correo no deseado si Chaffinch tiene al menos un {0} de certeza.</translation>
    </message>
    <message>
        <source>New mail goes to Junk when Chaffinch is at least {0} sure.</source>
        <translation>Los mensajes nuevos van a Correo no deseado si Chaffinch tiene al menos un {0} de certeza.</translation>
    </message>
    <message>
        <source>Going by your recent mail, {0} would suit you better.</source>
        <translation>Según tu correo reciente, te convendría más el {0}.</translation>
    </message>
    <message>
        <source>Use {0}</source>
        <translation>Usar {0}</translation>
    </message>
    <message>
        <source>Try it first</source>
        <translation>Probar antes</translation>
    </message>
</context>
<context>
    <name>ThresholdPicker</name>
    <message>
        <source>Catch more spam</source>
        <translation>Detectar más spam</translation>
    </message>
    <message>
        <source>Balanced (recommended)</source>
        <translation>Equilibrado (recomendado)</translation>
    </message>
    <message>
        <source>Protect good mail</source>
        <translation>Proteger lo legítimo</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>Umbral</translation>
    </message>
    <message>
        <source>Exact threshold</source>
        <translation>Umbral exacto</translation>
    </message>
    <message>
        <source>How sure must Chaffinch be before it moves a message to Junk?</source>
        <translation>¿Qué certeza necesita Chaffinch para mover un mensaje a Correo no deseado?</translation>
    </message>
</context>
<context>
    <name>TrainingCard</name>
    <message>
        <source>Progress</source>
        <translation>Progreso</translation>
    </message>
    <message>
        <source>Drop spam here</source>
        <translation>Suelta aquí spam</translation>
    </message>
    <message>
        <source>Drop good mail here</source>
        <translation>Suelta aquí correo legítimo</translation>
    </message>
    <message>
        <source>Back up…</source>
        <translation>Guardar copia…</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>Restaurar…</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Restaurar</translation>
    </message>
    <message>
        <source>Start over…</source>
        <translation>Empezar de cero…</translation>
    </message>
    <message>
        <source>Teach Chaffinch with mail that you saved from a mail program (.eml or mbox files, or a Maildir folder).</source>
        <translation>Enseña a Chaffinch con mensajes que guardaste desde un programa de correo (archivos .eml o mbox, o una carpeta Maildir).</translation>
    </message>
    <message>
        <source>What Chaffinch has learned</source>
        <translation>Lo que Chaffinch ha aprendido</translation>
    </message>
    <message>
        <source>Keep a copy of it, for example to take to a new computer.</source>
        <translation>Guarda una copia de seguridad, por ejemplo para llevarla a otro equipo.</translation>
    </message>
    <message>
        <source>Learned from {0} spam and {1} good messages.</source>
        <translation>Mensajes aprendidos: {0} de spam y {1} de correo legítimo.</translation>
    </message>
    <message numerus="yes">
        <source>Skipped %Ln that could not be read.</source>
        <translation>
            <numerusform>Se omitió %Ln que no se pudo leer.</numerusform>
            <numerusform>Se omitieron %Ln que no se pudieron leer.</numerusform>
        </translation>
    </message>
    <message>
        <source>Learning…</source>
        <translation>Aprendiendo…</translation>
    </message>
    <message>
        <source>Back up</source>
        <translation>Guardar copia</translation>
    </message>
    <message>
        <source>Saved as {0}. It contains text from your mail, so keep it private.</source>
        <translation>Se guardó como {0}. Contiene texto de tu correo, así que no la compartas.</translation>
    </message>
    <message>
        <source>Backing up…</source>
        <translation>Guardando la copia…</translation>
    </message>
    <message>
        <source>Restore from {0}?</source>
        <translation>¿Restaurar desde {0}?</translation>
    </message>
    <message>
        <source>It replaces what Chaffinch has learned, your rules, your address books and your choices about senders. Your mail is not touched.</source>
        <translation>Reemplaza lo que Chaffinch ha aprendido, tus reglas, tus listas de contactos y tus elecciones sobre remitentes. Tu correo no se toca.</translation>
    </message>
    <message>
        <source>The backup has been restored.</source>
        <translation>Se restauró la copia de seguridad.</translation>
    </message>
    <message>
        <source>Chaffinch has forgotten what it learned, and is starting again.</source>
        <translation>Chaffinch olvidó lo que había aprendido y está empezando de cero.</translation>
    </message>
    <message>
        <source>Forget everything that Chaffinch has learned?</source>
        <translation>¿Olvidar todo lo que Chaffinch ha aprendido?</translation>
    </message>
    <message>
        <source>It then learns again from your mailbox. Your mail is not touched.</source>
        <translation>Después volverá a aprender de tu buzón. Tu correo no se toca.</translation>
    </message>
    <message>
        <source>Start over</source>
        <translation>Empezar de cero</translation>
    </message>
    <message>
        <source>One moment…</source>
        <translation>Un momento…</translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>Answer a question…</source>
        <translation>Responder una pregunta…</translation>
    </message>
    <message>
        <source>Open Chaffinch</source>
        <translation>Abrir Chaffinch</translation>
    </message>
    <message>
        <source>Check now</source>
        <translation>Revisar ahora</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Salir</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) in your Inbox may be a scam</source>
        <translation>
            <numerusform>%Ln mensaje en tu bandeja de entrada puede ser una estafa</numerusform>
            <numerusform>%Ln mensajes en tu bandeja de entrada pueden ser estafas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) in Junk may be good</source>
        <translation>
            <numerusform>%Ln mensaje en Correo no deseado puede ser legítimo</numerusform>
            <numerusform>%Ln mensajes en Correo no deseado pueden ser legítimos</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>_AccountDialog</name>
    <message>
        <source>Saving…</source>
        <translation>Guardando…</translation>
    </message>
</context>
<context>
    <name>_AccountRow</name>
    <message>
        <source>Folders…</source>
        <translation>Carpetas…</translation>
    </message>
    <message>
        <source>Sign-in…</source>
        <translation>Acceso…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>Quitar…</translation>
    </message>
</context>
</TS>
