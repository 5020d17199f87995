<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de">
<context>
    <name></name>
    <message>
        <source>Something went wrong inside Chaffinch.</source>
        <translatorcomment>This whole catalog was translated by an AI model. No native speaker has reviewed it.</translatorcomment>
        <translation>In Chaffinch ist ein Fehler aufgetreten.</translation>
    </message>
    <message>
        <source>Try again. The details are in {0}.</source>
        <translation>Versuchen Sie es erneut. Einzelheiten stehen in {0}.</translation>
    </message>
    <message>
        <source>The details are in {0}</source>
        <translation>Einzelheiten stehen in {0}</translation>
    </message>
    <message>
        <source>Chaffinch has a problem</source>
        <translation>Chaffinch hat ein Problem</translation>
    </message>
    <message>
        <source>Chaffinch (demo)</source>
        <translation>Chaffinch (Demo)</translation>
    </message>
    <message>
        <source>Not watching</source>
        <translation>Nicht aktiv</translation>
    </message>
    <message>
        <source>Watching</source>
        <translation>Aktiv</translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation>Verbindet</translation>
    </message>
    <message>
        <source>Learning</source>
        <translation>Lernt</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>Pausiert</translation>
    </message>
    <message>
        <source>Offline</source>
        <translation>Offline</translation>
    </message>
    <message>
        <source>Needs you</source>
        <translation>Braucht Hilfe</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>Pausieren</translation>
    </message>
    <message>
        <source>Stop expecting a message (until {0})</source>
        <translation>Keine Nachricht mehr erwarten (läuft bis {0})</translation>
    </message>
    <message>
        <source>I’m expecting a message</source>
        <translation>Ich erwarte eine Nachricht</translation>
    </message>
    <message>
        <source>Caught today: {0}</source>
        <translation>Heute erkannt: {0}</translation>
    </message>
    <message numerus="yes">
        <source>%Ln more spam message(s)</source>
        <translation>
            <numerusform>%Ln weitere Spam-Nachricht</numerusform>
            <numerusform>%Ln weitere Spam-Nachrichten</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more good message(s)</source>
        <translation>
            <numerusform>%Ln weitere erwünschte Nachricht</numerusform>
            <numerusform>%Ln weitere erwünschte Nachrichten</numerusform>
        </translation>
    </message>
    <message>
        <source>Chaffinch moves no spam until it has seen {0}.</source>
        <translation>Chaffinch verschiebt Spam erst, wenn es {0} gesehen hat.</translation>
    </message>
    <message>
        <source>Move spam to Junk as it comes, here or in your mail program.</source>
        <translation>Verschieben Sie neuen Spam nach Junk, hier oder in Ihrem E-Mail-Programm.</translation>
    </message>
    <message>
        <source>Mark some as “Not spam”, or choose more folders in Settings.</source>
        <translation>Markieren Sie einige als „Kein Spam“ oder wählen Sie in den Einstellungen weitere Ordner.</translation>
    </message>
    <message>
        <source>Getting ready…</source>
        <translation>Wird vorbereitet…</translation>
    </message>
    <message>
        <source>Nearly done…</source>
        <translation>Fast fertig…</translation>
    </message>
    <message>
        <source>Read {0} of {1} messages.</source>
        <translation>{0} von {1} Nachrichten gelesen.</translation>
    </message>
    <message>
        <source>Spam</source>
        <translation>Spam</translation>
    </message>
    <message>
        <source>Unsure</source>
        <translation>Unklar</translation>
    </message>
    <message>
        <source>Good</source>
        <translation>Erwünscht</translation>
    </message>
    <message>
        <source>Not spam-like</source>
        <translation>Unauffällig</translation>
    </message>
    <message>
        <source>{0}%</source>
        <translation>{0}&#xa0;%</translation>
    </message>
    <message>
        <source>(no sender)</source>
        <translation>(kein Absender)</translation>
    </message>
    <message>
        <source>(no subject)</source>
        <translation>(kein Betreff)</translation>
    </message>
    <message>
        <source>Waiting to move</source>
        <translation>Wird verschoben</translation>
    </message>
    <message>
        <source>Filed or deleted</source>
        <translation>Abgelegt/gelöscht</translation>
    </message>
    <message>
        <source>Not in a mailbox</source>
        <translation>In keinem Postfach</translation>
    </message>
    <message>
        <source>Moved to Junk</source>
        <translation>Nach Junk verschoben</translation>
    </message>
    <message>
        <source>You junked it</source>
        <translation>Von Ihnen aussortiert</translation>
    </message>
    <message>
        <source>You rescued it</source>
        <translation>Von Ihnen zurückgeholt</translation>
    </message>
    <message>
        <source>Back from Junk</source>
        <translation>Zurück aus Junk</translation>
    </message>
    <message>
        <source>Check the sender</source>
        <translation>Absender prüfen</translation>
    </message>
    <message>
        <source>Spam score {0}</source>
        <translation>Spam-Wert {0}</translation>
    </message>
    <message>
        <source>Not judged yet</source>
        <translation>Noch nicht bewertet</translation>
    </message>
    <message>
        <source>By your rule</source>
        <translation>Nach Ihrer Regel</translation>
    </message>
    <message>
        <source>You wrote to them</source>
        <translation>Schon angeschrieben</translation>
    </message>
    <message>
        <source>In your contacts</source>
        <translation>Im Adressbuch</translation>
    </message>
    <message>
        <source>A reply to you</source>
        <translation>Antwort an Sie</translation>
    </message>
    <message>
        <source>Failed sender check</source>
        <translation>Absender zweifelhaft</translation>
    </message>
    <message>
        <source>You junk these</source>
        <translation>Sortieren Sie sonst aus</translation>
    </message>
    <message>
        <source>Unwanted mailing</source>
        <translation>Unerwünschte Rundmail</translation>
    </message>
    <message>
        <source>You decided</source>
        <translation>Ihre Entscheidung</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>Nicht lesbar</translation>
    </message>
    <message>
        <source>In Junk</source>
        <translation>In Junk</translation>
    </message>
    <message>
        <source>In {0}</source>
        <translation>Ordner: {0}</translation>
    </message>
    <message>
        <source>Inbox</source>
        <translation>Posteingang</translation>
    </message>
    <message>
        <source>MMM yyyy</source>
        <translation>MMM yyyy</translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation>d. MMM</translation>
    </message>
    <message>
        <source>d MMM yyyy</source>
        <translation>d. MMM yyyy</translation>
    </message>
    <message numerus="yes">
        <source>Moving %Ln message(s) to Junk.</source>
        <translation>
            <numerusform>%Ln Nachricht wird nach Junk verschoben.</numerusform>
            <numerusform>%Ln Nachrichten werden nach Junk verschoben.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Put %Ln message(s) back as before.</source>
        <translation>
            <numerusform>%Ln Nachricht ist wieder wie zuvor.</numerusform>
            <numerusform>%Ln Nachrichten sind wieder wie zuvor.</numerusform>
        </translation>
    </message>
    <message>
        <source>Tidy up your Inbox</source>
        <translation>Posteingang aufräumen</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>Fertig</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Anhalten</translation>
    </message>
    <message>
        <source>Reading older mail</source>
        <translation>Ältere E-Mails werden gelesen</translation>
    </message>
    <message>
        <source>Checking older mail, so that receipts, codes and bookings stay in your Inbox…</source>
        <translation>Ältere E-Mails werden geprüft, damit Belege, Codes und Buchungen im Posteingang bleiben…</translation>
    </message>
    <message>
        <source>Mark as spam</source>
        <translation>Ist Spam</translation>
    </message>
    <message>
        <source>Not spam</source>
        <translation>Kein Spam</translation>
    </message>
    <message>
        <source>No, put them back</source>
        <translation>Nein, zurückholen</translation>
    </message>
    <message>
        <source>Yes, they are spam</source>
        <translation>Ja, das ist Spam</translation>
    </message>
    <message>
        <source>No, they are spam</source>
        <translation>Nein, das ist Spam</translation>
    </message>
    <message>
        <source>Yes, they are good</source>
        <translation>Ja, sie sind erwünscht</translation>
    </message>
    <message>
        <source>It may not be what it seems, though a warning alone moves nothing. If it asks for money or a password, ask the sender in a way you have used before.</source>
        <translation>Die Nachricht ist vielleicht nicht echt. Wegen einer Warnung allein wird aber nichts verschoben. Wenn sie Geld oder ein Passwort verlangt, fragen Sie den Absender auf einem Weg, den Sie schon kennen.</translation>
    </message>
    <message>
        <source>It does not read like spam, but scams are written that way too.</source>
        <translation>Die Nachricht klingt nicht nach Spam, aber auch Betrüger schreiben so.</translation>
    </message>
    <message>
        <source>It reads like spam, but you know the sender, so it is not moved.</source>
        <translation>Die Nachricht klingt nach Spam. Da Sie den Absender kennen, wird sie aber nicht verschoben.</translation>
    </message>
    <message>
        <source>You said that this is spam.</source>
        <translation>Sie haben diese Nachricht als Spam markiert.</translation>
    </message>
    <message>
        <source>Your rule blocks mail when {0}.</source>
        <translation>Ihre Regel blockiert E-Mails, für die gilt: {0}.</translation>
    </message>
    <message>
        <source>You said that this is not spam, so Chaffinch will never move it to Junk.</source>
        <translation>Sie haben diese Nachricht als „Kein Spam“ markiert. Chaffinch verschiebt sie daher nie nach Junk.</translation>
    </message>
    <message>
        <source>Your rule allows mail when {0}.</source>
        <translation>Ihre Regel erlaubt E-Mails, für die gilt: {0}.</translation>
    </message>
    <message>
        <source>Mail from people you have written to counts as good.</source>
        <translation>E-Mails von Personen, denen Sie geschrieben haben, gelten als erwünscht.</translation>
    </message>
    <message>
        <source>Mail from people in your address book counts as good.</source>
        <translation>E-Mails von Personen in Ihrem Adressbuch gelten als erwünscht.</translation>
    </message>
    <message>
        <source>An answer to a message that you sent counts as good.</source>
        <translation>Eine Antwort auf eine Ihrer Nachrichten gilt als erwünscht.</translation>
    </message>
    <message>
        <source>{0}, so it belongs in Junk.</source>
        <translation>{0}, daher gehört die Nachricht in den Junk-Ordner.</translation>
    </message>
    <message>
        <source>Chaffinch could not read this message, so it left it alone.</source>
        <translation>Chaffinch konnte diese Nachricht nicht lesen und hat sie daher nicht verschoben.</translation>
    </message>
    <message>
        <source>Chaffinch has not yet seen enough of your mail to judge.</source>
        <translation>Chaffinch kennt noch zu wenige Ihrer E-Mails für eine Bewertung.</translation>
    </message>
    <message>
        <source>It reads like common spam</source>
        <translation>Klingt nach üblichem Spam</translation>
    </message>
    <message>
        <source>It reads like an ordinary receipt or letter</source>
        <translation>Klingt nach einem normalen Beleg oder Brief</translation>
    </message>
    <message>
        <source>It is from {0}</source>
        <translation>Kommt von {0}</translation>
    </message>
    <message>
        <source>It links to {0}</source>
        <translation>Verlinkt auf {0}</translation>
    </message>
    <message>
        <source>The attachment {0}</source>
        <translation>Der Anhang {0}</translation>
    </message>
    <message>
        <source>Chaffinch moved it to Junk</source>
        <translation>Von Chaffinch nach Junk verschoben</translation>
    </message>
    <message>
        <source>Chaffinch took it back out of Junk</source>
        <translation>Von Chaffinch wieder aus Junk geholt</translation>
    </message>
    <message>
        <source>It turned out to be good mail</source>
        <translation>Die Nachricht war doch erwünscht</translation>
    </message>
    <message>
        <source>Chaffinch brought it back from Junk</source>
        <translation>Von Chaffinch aus Junk zurückgeholt</translation>
    </message>
    <message>
        <source>Your provider had put it there</source>
        <translation>Ihr Anbieter hatte sie dort abgelegt</translation>
    </message>
    <message>
        <source>You marked it as spam</source>
        <translation>Von Ihnen als Spam markiert</translation>
    </message>
    <message>
        <source>You moved the spam that was found in your Inbox</source>
        <translation>Sie haben den im Posteingang gefundenen Spam verschoben</translation>
    </message>
    <message>
        <source>You marked it as not spam</source>
        <translation>Von Ihnen als „Kein Spam“ markiert</translation>
    </message>
    <message>
        <source>You cleared it from your Inbox</source>
        <translation>Von Ihnen archiviert</translation>
    </message>
    <message>
        <source>Moved to {0}</source>
        <translation>Ordner: {0}</translation>
    </message>
    <message>
        <source>It was left in place, as this account is set to “Move nothing”.</source>
        <translation>Sie wurde nicht verschoben, da für dieses Konto „Nichts verschieben“ eingestellt ist.</translation>
    </message>
    <message>
        <source>You undid a clean-up</source>
        <translation>Von Ihnen zurückgeholt</translation>
    </message>
    <message>
        <source>Back to {0}</source>
        <translation>Zurück in: {0}</translation>
    </message>
    <message>
        <source>Chaffinch filed it in {0}</source>
        <translation>Von Chaffinch in {0} abgelegt</translation>
    </message>
    <message>
        <source>You read this sender’s mailings later</source>
        <translation>Sie lesen Rundmails dieses Absenders später</translation>
    </message>
    <message>
        <source>You undid a move</source>
        <translation>Verschieben rückgängig gemacht</translation>
    </message>
    <message>
        <source>You moved it to Junk</source>
        <translation>Von Ihnen nach Junk verschoben</translation>
    </message>
    <message>
        <source>In a mail program</source>
        <translation>In einem E-Mail-Programm</translation>
    </message>
    <message>
        <source>You took it out of Junk</source>
        <translation>Von Ihnen aus Junk zurückgeholt</translation>
    </message>
    <message>
        <source>Your rule: {0}</source>
        <translation>Ihre Regel: {0}</translation>
    </message>
    <message>
        <source>It looks like spam: it scores {0}, and your threshold is {1}.</source>
        <translation>Die Nachricht sieht nach Spam aus: Der Spam-Wert ist {0}, Ihr Schwellenwert {1}.</translation>
    </message>
    <message>
        <source>It could be either, so it is not moved. Its spam score is {0}.</source>
        <translation>Die Nachricht ist nicht eindeutig und wird daher nicht verschoben. Der Spam-Wert ist {0}.</translation>
    </message>
    <message>
        <source>It looks like good mail: its spam score is only {0}.</source>
        <translation>Die Nachricht scheint erwünscht zu sein: Der Spam-Wert ist nur {0}.</translation>
    </message>
    <message>
        <source>It is left in place while you are expecting a message.</source>
        <translation>Solange Sie eine Nachricht erwarten, wird diese hier nicht verschoben.</translation>
    </message>
    <message>
        <source>It was left in place: Chaffinch moves mail only as it arrives, and if unread.</source>
        <translation>Sie wurde nicht verschoben: Chaffinch verschiebt E-Mails nur beim Eintreffen und nur, wenn sie ungelesen sind.</translation>
    </message>
    <message>
        <source>Your provider had put it in Junk, and Chaffinch brought it back.</source>
        <translation>Ihr Anbieter hatte sie in Junk abgelegt, und Chaffinch hat sie zurückgeholt.</translation>
    </message>
    <message>
        <source>Chaffinch had moved it to Junk by mistake, and has taken it back.</source>
        <translation>Chaffinch hatte sie irrtümlich nach Junk verschoben und hat sie zurückgeholt.</translation>
    </message>
    <message>
        <source>Chaffinch did not move it: it was already in Junk.</source>
        <translation>Chaffinch hat sie nicht verschoben: Sie war schon in Junk.</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Suchen</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>Konto</translation>
    </message>
    <message>
        <source>All accounts</source>
        <translation>Alle Konten</translation>
    </message>
    <message>
        <source>This sender</source>
        <translation>Dieser Absender</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Bewertung</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>Betreff</translation>
    </message>
    <message>
        <source>Received</source>
        <translation>Empfangen</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>Was geschah</translation>
    </message>
    <message>
        <source>Folders</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Sign in again</source>
        <translation>Erneut anmelden</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>Sign in…</source>
        <translation>Anmelden…</translation>
    </message>
    <message>
        <source>Check the server…</source>
        <translation>Server prüfen…</translation>
    </message>
    <message>
        <source>Choose Junk…</source>
        <translation>Junk-Ordner wählen…</translation>
    </message>
    <message>
        <source>Also erase what Chaffinch stored and learned from it</source>
        <translation>Auch löschen, was Chaffinch daraus gespeichert und gelernt hat</translation>
    </message>
    <message>
        <source>Chaffinch stops filtering it and forgets its password. Your mail is not touched.</source>
        <translation>Chaffinch filtert das Konto nicht mehr und vergisst das Passwort. Ihre E-Mails bleiben unverändert.</translation>
    </message>
    <message>
        <source>Remove {0}?</source>
        <translation>{0} entfernen?</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Starting at login could not be changed: {0}.</source>
        <translation>Der automatische Start ließ sich nicht ändern: {0}.</translation>
    </message>
    <message>
        <source>Check that you may write to {0}.</source>
        <translation>Prüfen Sie, ob Sie Schreibrechte für {0} haben.</translation>
    </message>
    <message>
        <source>Chaffinch is already running, but does not answer.</source>
        <translation>Chaffinch läuft bereits, antwortet aber nicht.</translation>
    </message>
    <message>
        <source>End its process, then start it again.</source>
        <translation>Erzwingen Sie das Beenden von Chaffinch und starten Sie es neu.</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>AccuracyEstimateCard</name>
    <message>
        <source>One moment…</source>
        <translation>Einen Moment…</translation>
    </message>
    <message>
        <source>What to expect</source>
        <translation>Was Sie erwarten können</translation>
    </message>
    <message>
        <source>It has learned from {0}.</source>
        <translation>Gelernt wurde aus: {0}.</translation>
    </message>
</context>
<context>
    <name>AddressBooksPage</name>
    <message>
        <source>Address books</source>
        <translation>Adressbücher</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Datei</translation>
    </message>
    <message>
        <source>Addresses</source>
        <translation>Adressen</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>Importiert</translation>
    </message>
    <message>
        <source>No address book has been imported.</source>
        <translation>Es wurde noch kein Adressbuch importiert.</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Entfernen</translation>
    </message>
    <message>
        <source>Address book</source>
        <translation>Adressbuch</translation>
    </message>
    <message>
        <source>Export your contacts as a vCard file, or as CSV from Google, Outlook or Thunderbird. Only the addresses are kept, and only on this computer.</source>
        <translation>Exportieren Sie Ihre Kontakte als vCard-Datei oder als CSV aus Google, Outlook oder Thunderbird. Gespeichert werden nur die Adressen, und nur auf diesem Computer.</translation>
    </message>
    <message>
        <source>Mail from people you know stays out of Junk, unless it may be forged. Those you have written to are known already.</source>
        <translation>E-Mails von Bekannten landen nicht in Junk, außer sie könnten gefälscht sein. Wem Sie geschrieben haben, der gilt schon als bekannt.</translation>
    </message>
    <message>
        <source>Import…</source>
        <translation>Importieren…</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>Wird gelesen…</translation>
    </message>
    <message numerus="yes">
        <source>Imported %Ln address(es).</source>
        <translation>
            <numerusform>%Ln Adresse importiert.</numerusform>
            <numerusform>%Ln Adressen importiert.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Banners</name>
    <message>
        <source>Try again</source>
        <translation>Erneut versuchen</translation>
    </message>
    <message>
        <source>Add your mail account, and Chaffinch starts to learn.</source>
        <translation>Fügen Sie Ihr E-Mail-Konto hinzu, dann beginnt Chaffinch zu lernen.</translation>
    </message>
    <message>
        <source>Add an account…</source>
        <translation>Konto hinzufügen…</translation>
    </message>
    <message>
        <source>Chaffinch is paused. New spam stays in your Inbox until you resume.</source>
        <translation>Chaffinch ist pausiert. Neuer Spam bleibt im Posteingang, bis Sie fortsetzen.</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Chaffinch is learning from your mail. {0}</source>
        <translation>Chaffinch lernt aus Ihren E-Mails. {0}</translation>
    </message>
    <message>
        <source>Chaffinch is getting ready, and will start to filter in a moment.</source>
        <translation>Chaffinch bereitet sich vor und beginnt gleich zu filtern.</translation>
    </message>
    <message>
        <source>You are expecting a message. Until {0}, what looks like spam stays in your Inbox, and you are told of whatever your provider puts in Junk.</source>
        <translation>Sie erwarten eine Nachricht. Bis {0} bleibt möglicher Spam im Posteingang, und Sie erfahren, was Ihr Anbieter in Junk ablegt.</translation>
    </message>
    <message>
        <source>It has come</source>
        <translation>Sie ist da</translation>
    </message>
</context>
<context>
    <name>DailyCountsChart</name>
    <message>
        <source>Chart of spam and mistakes, day by day</source>
        <translation>Diagramm: Spam und Fehler pro Tag</translation>
    </message>
    <message>
        <source>Caught</source>
        <translation>Erkannt</translation>
    </message>
    <message>
        <source>Missed</source>
        <translation>Übersehen</translation>
    </message>
    <message>
        <source>Provider’s mistakes</source>
        <translation>Fehler des Anbieters</translation>
    </message>
    <message>
        <source>Chaffinch’s mistakes</source>
        <translation>Fehler von Chaffinch</translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Cancel</source>
        <translation>Abbrechen</translation>
    </message>
</context>
<context>
    <name>Disclosure</name>
    <message>
        <source>Advanced</source>
        <translation>Erweitert</translation>
    </message>
</context>
<context>
    <name>DropZone</name>
    <message>
        <source>Files…</source>
        <translation>Dateien…</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>Ordner…</translation>
    </message>
</context>
<context>
    <name>EmptyState</name>
    <message>
        <source>One moment…</source>
        <translation>Einen Moment…</translation>
    </message>
</context>
<context>
    <name>ExplanationView</name>
    <message>
        <source>Why?</source>
        <translation>Warum?</translation>
    </message>
    <message>
        <source>Signs of spam</source>
        <translation>Spricht für Spam</translation>
    </message>
    <message>
        <source>Signs of good mail</source>
        <translation>Spricht gegen Spam</translation>
    </message>
    <message>
        <source>Words: </source>
        <translation>Wörter: </translation>
    </message>
</context>
<context>
    <name>FolderWarningNotice</name>
    <message>
        <source>Folders…</source>
        <translation>Ordner…</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Ausblenden</translation>
    </message>
</context>
<context>
    <name>FoldersDialog</name>
    <message>
        <source>Folders of {0}</source>
        <translation>Ordner von {0}</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>Fetching your folders…</source>
        <translation>Ihre Ordner werden abgerufen…</translation>
    </message>
</context>
<context>
    <name>FoldersForm</name>
    <message>
        <source>Move nothing: only show what looks like spam</source>
        <translation>Nichts verschieben: nur anzeigen, was nach Spam aussieht</translation>
    </message>
    <message>
        <source>Other folders</source>
        <translation>Weitere Ordner</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Filter new mail here</source>
        <translation>Neue E-Mails filtern</translation>
    </message>
    <message>
        <source>Learn as good mail</source>
        <translation>Als erwünscht lernen</translation>
    </message>
    <message>
        <source>The Inbox is always filtered. Chaffinch learns good mail from it and from the ticked folders, and from others only if those hold very little.</source>
        <translation>Der Posteingang wird immer gefiltert. Aus ihm und den angehakten Ordnern lernt Chaffinch, was erwünscht ist, aus anderen nur, wenn diese sehr wenig enthalten.</translation>
    </message>
    <message>
        <source>Move spam to</source>
        <translation>Spam verschieben nach</translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>Ordner wählen…</translation>
    </message>
    <message>
        <source>Chaffinch learns what spam looks like from the mail in this folder.</source>
        <translation>Aus den E-Mails in diesem Ordner lernt Chaffinch, wie Spam aussieht.</translation>
    </message>
    <message>
        <source>If you have no Junk folder, make one in your mail program.</source>
        <translation>Wenn Sie keinen Junk-Ordner haben, erstellen Sie einen in Ihrem E-Mail-Programm.</translation>
    </message>
    <message>
        <source>Chaffinch could not tell which folder is Junk.</source>
        <translation>Chaffinch konnte den Junk-Ordner nicht erkennen.</translation>
    </message>
    <message>
        <source>Choose the folder that your spam should go to.</source>
        <translation>Wählen Sie den Ordner, in den Spam verschoben werden soll.</translation>
    </message>
    <message>
        <source>Always</source>
        <translation>Immer</translation>
    </message>
</context>
<context>
    <name>GuideWindow</name>
    <message>
        <source>User guide</source>
        <translation>Handbuch</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Find on this page</source>
        <translation>Auf dieser Seite suchen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>HelpMenu</name>
    <message>
        <source>&amp;Help</source>
        <translation>&amp;Hilfe</translation>
    </message>
    <message>
        <source>User guide</source>
        <translation>Handbuch (Englisch)</translation>
    </message>
    <message>
        <source>Copy diagnostic report</source>
        <translation>Diagnosebericht kopieren</translation>
    </message>
    <message>
        <source>About Chaffinch</source>
        <translation>Über Chaffinch</translation>
    </message>
    <message>
        <source>The report is copied. Paste it where you ask for help. It holds no mail, addresses or passwords.</source>
        <translation>Der Bericht wurde kopiert. Fügen Sie ihn dort ein, wo Sie um Hilfe bitten. Er enthält keine E-Mails, Adressen oder Passwörter.</translation>
    </message>
    <message>
        <source>Version {0}</source>
        <translation>Version {0}</translation>
    </message>
    <message>
        <source>A personal spam filter. It judges your mail on this computer.</source>
        <translation>Ein persönlicher Spamfilter. Er bewertet Ihre E-Mails auf diesem Computer.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
</context>
<context>
    <name>HistoryPage</name>
    <message>
        <source>When</source>
        <translation>Wann</translation>
    </message>
    <message>
        <source>From</source>
        <translation>Von</translation>
    </message>
    <message>
        <source>Subject</source>
        <translation>Betreff</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>Was geschah</translation>
    </message>
    <message>
        <source>Moves</source>
        <translation>Verschobene Nachrichten</translation>
    </message>
    <message>
        <source>Search senders and subjects</source>
        <translation>Absender oder Betreff suchen</translation>
    </message>
    <message>
        <source>Newer</source>
        <translation>Neuere</translation>
    </message>
    <message>
        <source>Older</source>
        <translation>Ältere</translation>
    </message>
    <message>
        <source>No moves match</source>
        <translation>Keine passenden Einträge</translation>
    </message>
    <message>
        <source>Try other words, or look at everything.</source>
        <translation>Versuchen Sie andere Wörter oder lassen Sie alles anzeigen.</translation>
    </message>
    <message>
        <source>Show all moves</source>
        <translation>Alle Einträge anzeigen</translation>
    </message>
    <message>
        <source>Nothing has been moved yet</source>
        <translation>Bisher wurde nichts verschoben</translation>
    </message>
    <message>
        <source>Every message that is moved is listed here, with the reason.</source>
        <translation>Jede verschobene Nachricht steht hier mit Begründung.</translation>
    </message>
    <message>
        <source>{0}, to {1}</source>
        <translation>{0}, in den Ordner {1}</translation>
    </message>
</context>
<context>
    <name>InboxCleanupPanel</name>
    <message>
        <source>Checking your older mail…</source>
        <translation>Ihre älteren E-Mails werden geprüft…</translation>
    </message>
    <message>
        <source>Likely spam in your Inbox</source>
        <translation>Vermutlicher Spam im Posteingang</translation>
    </message>
    <message>
        <source>This mail in your Inbox looks like spam. Nothing has been moved yet. To keep a message, select it and choose Not spam or Leave out.</source>
        <translation>Diese E-Mails im Posteingang sehen nach Spam aus. Noch wurde nichts verschoben. Soll eine Nachricht bleiben, wählen Sie sie aus und klicken Sie auf „Kein Spam“ oder „Auslassen“.</translation>
    </message>
    <message>
        <source>Not spam</source>
        <translation>Kein Spam</translation>
    </message>
    <message>
        <source>Leave out</source>
        <translation>Auslassen</translation>
    </message>
    <message numerus="yes">
        <source>Chaffinch has not checked %Ln older message(s) yet. That can take a while.</source>
        <translation>
            <numerusform>Chaffinch hat %Ln ältere Nachricht noch nicht geprüft. Das kann eine Weile dauern.</numerusform>
            <numerusform>Chaffinch hat %Ln ältere Nachrichten noch nicht geprüft. Das kann eine Weile dauern.</numerusform>
        </translation>
    </message>
    <message>
        <source>Check older mail</source>
        <translation>Ältere E-Mails prüfen</translation>
    </message>
    <message>
        <source>This may be a receipt, code or booking.</source>
        <translation>Evtl. Beleg, Code oder Buchung</translation>
    </message>
    <message>
        <source>Nothing to tidy up yet</source>
        <translation>Noch nichts aufzuräumen</translation>
    </message>
    <message>
        <source>Once Chaffinch is ready, it offers to move spam out of your Inbox.</source>
        <translation>Sobald Chaffinch bereit ist, bietet es an, Spam aus dem Posteingang zu verschieben.</translation>
    </message>
    <message>
        <source>No spam so far</source>
        <translation>Bisher kein Spam</translation>
    </message>
    <message>
        <source>Your older mail has not all been checked.</source>
        <translation>Ihre älteren E-Mails wurden noch nicht alle geprüft.</translation>
    </message>
    <message>
        <source>Your Inbox looks clean</source>
        <translation>Ihr Posteingang sieht sauber aus</translation>
    </message>
    <message>
        <source>There is nothing to tidy up.</source>
        <translation>Es gibt nichts aufzuräumen.</translation>
    </message>
    <message numerus="yes">
        <source>Move %Ln message(s) to Junk</source>
        <translation>
            <numerusform>%Ln Nachricht nach Junk verschieben</numerusform>
            <numerusform>%Ln Nachrichten nach Junk verschieben</numerusform>
        </translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
</context>
<context>
    <name>InboxScanBar</name>
    <message numerus="yes">
        <source>Reading your whole Inbox. This list covers {0} of %Ln message(s) so far.</source>
        <translation>
            <numerusform>Der ganze Posteingang wird gelesen. Die Liste umfasst bisher {0} von %Ln Nachricht.</numerusform>
            <numerusform>Der ganze Posteingang wird gelesen. Die Liste umfasst bisher {0} von %Ln Nachrichten.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Stopped. This list covers only {0} of the %Ln message(s) in your Inbox.</source>
        <translation>
            <numerusform>Angehalten. Die Liste umfasst nur {0} von %Ln Nachricht im Posteingang.</numerusform>
            <numerusform>Angehalten. Die Liste umfasst nur {0} von %Ln Nachrichten im Posteingang.</numerusform>
        </translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Anhalten</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
</context>
<context>
    <name>LanguageChoice</name>
    <message>
        <source>Same as this computer</source>
        <translation>Wie dieser Computer</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Sprache</translation>
    </message>
    <message>
        <source>The window changes when Chaffinch next starts. Languages other than English were translated by an AI model, and may have mistakes.</source>
        <translation>Das Fenster wechselt die Sprache beim nächsten Start von Chaffinch. Alle Sprachen außer Englisch wurden von einem KI-Modell übersetzt und können Fehler enthalten.</translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Messages</source>
        <translation>Nachrichten</translation>
    </message>
    <message>
        <source>To check</source>
        <translation>Zu prüfen</translation>
    </message>
    <message>
        <source>Senders</source>
        <translation>Absender</translation>
    </message>
    <message>
        <source>History</source>
        <translation>Verlauf</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>Einstellungen</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>Anzeigen</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Ausblenden</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Datei</translation>
    </message>
    <message>
        <source>Check now</source>
        <translation>Jetzt prüfen</translation>
    </message>
    <message>
        <source>Close window</source>
        <translation>Fenster schließen</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Beenden</translation>
    </message>
    <message>
        <source>&amp;Message</source>
        <translation>&amp;Nachricht</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>&amp;Gehe zu</translation>
    </message>
    <message>
        <source>Newsletters</source>
        <translation>Newsletter</translation>
    </message>
    <message>
        <source>Address book</source>
        <translation>Adressbuch</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>Regeln</translation>
    </message>
    <message>
        <source>Moved mail</source>
        <translation>Verschoben</translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation>Statistik</translation>
    </message>
    <message>
        <source>General</source>
        <translation>Allgemein</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>Schwellenwert</translation>
    </message>
</context>
<context>
    <name>ManualView</name>
    <message>
        <source>User guide</source>
        <translation>Handbuch</translation>
    </message>
</context>
<context>
    <name>MessageBrowser</name>
    <message numerus="yes">
        <source>Mark %Ln message(s) at once?</source>
        <translation>
            <numerusform>%Ln Nachricht markieren?</numerusform>
            <numerusform>%Ln Nachrichten auf einmal markieren?</numerusform>
        </translation>
    </message>
    <message>
        <source>Chaffinch learns from each one, and moves it if need be.</source>
        <translation>Chaffinch lernt aus jeder einzelnen und verschiebt sie bei Bedarf.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s)</source>
        <translation>
            <numerusform>%Ln Nachricht</numerusform>
            <numerusform>%Ln Nachrichten</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) selected.</source>
        <translation>
            <numerusform>%Ln Nachricht ausgewählt.</numerusform>
            <numerusform>%Ln Nachrichten ausgewählt.</numerusform>
        </translation>
    </message>
    <message>
        <source>Select a message to read it and see why it is here.</source>
        <translation>Wählen Sie eine Nachricht aus, um sie zu lesen und zu sehen, warum sie hier ist.</translation>
    </message>
</context>
<context>
    <name>MessageMarker</name>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message numerus="yes">
        <source>Marked %Ln message(s) as spam.</source>
        <translation>
            <numerusform>%Ln Nachricht als Spam markiert.</numerusform>
            <numerusform>%Ln Nachrichten als Spam markiert.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Marked %Ln message(s) as not spam.</source>
        <translation>
            <numerusform>%Ln Nachricht als „Kein Spam“ markiert.</numerusform>
            <numerusform>%Ln Nachrichten als „Kein Spam“ markiert.</numerusform>
        </translation>
    </message>
    <message>
        <source>Any move that has to wait is made as soon as it can be.</source>
        <translation>Was sich jetzt nicht verschieben lässt, wird so bald wie möglich verschoben.</translation>
    </message>
    <message numerus="yes">
        <source>Put %Ln message(s) back as before.</source>
        <translation>
            <numerusform>%Ln Nachricht ist wieder wie zuvor.</numerusform>
            <numerusform>%Ln Nachrichten sind wieder wie zuvor.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>MessagePreview</name>
    <message>
        <source>Your mail program shows the rest.</source>
        <translation>Den Rest sehen Sie in Ihrem E-Mail-Programm.</translation>
    </message>
    <message>
        <source>Where its links really lead</source>
        <translation>Wohin die Links wirklich führen</translation>
    </message>
    <message>
        <source>Attachments</source>
        <translation>Anhänge</translation>
    </message>
    <message>
        <source>This message is too old for Chaffinch to have kept its text.</source>
        <translation>Diese Nachricht ist so alt, dass Chaffinch ihren Text nicht gespeichert hat.</translation>
    </message>
    <message>
        <source>There is no text to show.</source>
        <translation>Es gibt keinen Text zum Anzeigen.</translation>
    </message>
</context>
<context>
    <name>MessagesPage</name>
    <message>
        <source>Messages</source>
        <translation>Nachrichten</translation>
    </message>
    <message>
        <source>Search senders and subjects</source>
        <translation>Absender oder Betreff suchen</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Inbox and Junk</source>
        <translation>Beide Ordner</translation>
    </message>
    <message>
        <source>Inbox</source>
        <translation>Posteingang</translation>
    </message>
    <message>
        <source>Junk</source>
        <translation>Junk</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>Bewertung</translation>
    </message>
    <message>
        <source>Any verdict</source>
        <translation>Jede Bewertung</translation>
    </message>
    <message>
        <source>Find spam in Inbox…</source>
        <translation>Spam im Posteingang finden…</translation>
    </message>
    <message>
        <source>Find spam…</source>
        <translation>Spam finden…</translation>
    </message>
    <message>
        <source>Sort by</source>
        <translation>Sortieren nach</translation>
    </message>
    <message>
        <source>No messages match</source>
        <translation>Keine passenden Nachrichten</translation>
    </message>
    <message>
        <source>Try other words, or look at everything.</source>
        <translation>Versuchen Sie andere Wörter oder lassen Sie alles anzeigen.</translation>
    </message>
    <message>
        <source>Show all messages</source>
        <translation>Alle Nachrichten anzeigen</translation>
    </message>
    <message>
        <source>No mail yet</source>
        <translation>Noch keine E-Mails</translation>
    </message>
    <message>
        <source>Mail in your Inbox and Junk appears here as Chaffinch sees it.</source>
        <translation>E-Mails aus Posteingang und Junk erscheinen hier, sobald Chaffinch sie sieht.</translation>
    </message>
    <message numerus="yes">
        <source>Your Inbox holds %Ln older message(s) that may be spam.</source>
        <translation>
            <numerusform>Im Posteingang liegt %Ln ältere Nachricht, die Spam sein könnte.</numerusform>
            <numerusform>Im Posteingang liegen %Ln ältere Nachrichten, die Spam sein könnten.</numerusform>
        </translation>
    </message>
    <message>
        <source>Take a look…</source>
        <translation>Ansehen…</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>Nicht jetzt</translation>
    </message>
</context>
<context>
    <name>NewslettersPage</name>
    <message>
        <source>Kept</source>
        <translation>Behalten</translation>
    </message>
    <message>
        <source>Read later</source>
        <translation>Später lesen</translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation>Blockiert</translation>
    </message>
    <message>
        <source>Unsubscribed</source>
        <translation>Abbestellt</translation>
    </message>
    <message>
        <source>Sender</source>
        <translation>Absender</translation>
    </message>
    <message>
        <source>Latest</source>
        <translation>Neueste</translation>
    </message>
    <message>
        <source>In Inbox</source>
        <translation>Posteingang</translation>
    </message>
    <message>
        <source>You read</source>
        <translation>Gelesen</translation>
    </message>
    <message numerus="yes">
        <source>in %Ln day(s)</source>
        <translation>
            <numerusform>in %Ln Tag</numerusform>
            <numerusform>in %Ln Tagen</numerusform>
        </translation>
    </message>
    <message>
        <source>Your choice</source>
        <translation>Ihre Wahl</translation>
    </message>
    <message>
        <source>Newsletters</source>
        <translation>Newsletter</translation>
    </message>
    <message>
        <source>No sender matches.</source>
        <translation>Kein passender Absender.</translation>
    </message>
    <message>
        <source>Search senders</source>
        <translation>Absender suchen</translation>
    </message>
    <message numerus="yes">
        <source>Newsletters, offers and lists in your Inbox or from the last %Ln day(s). You can select several at once. Nobody is contacted unless you choose to unsubscribe.</source>
        <translation>
            <numerusform>Newsletter, Angebote und Mailinglisten im Posteingang oder seit %Ln Tag. Sie können mehrere auswählen. Kontaktiert wird ein Absender nur, wenn Sie abbestellen.</numerusform>
            <numerusform>Newsletter, Angebote und Mailinglisten im Posteingang oder aus den letzten %Ln Tagen. Sie können mehrere auswählen. Kontaktiert wird ein Absender nur, wenn Sie abbestellen.</numerusform>
        </translation>
    </message>
    <message>
        <source>No newsletters yet</source>
        <translation>Noch keine Newsletter</translation>
    </message>
    <message>
        <source>Those who send you mail in bulk appear here, for you to keep or be rid of.</source>
        <translation>Hier erscheinen Absender von Rundmails, die Sie behalten oder loswerden können.</translation>
    </message>
    <message>
        <source>Sent from {0}. Your provider confirms that, but not that the mail is honest.</source>
        <translation>Gesendet von {0}. Ihr Anbieter bestätigt das, aber nicht, dass die E-Mails seriös sind.</translation>
    </message>
    <message>
        <source>Your provider does not confirm that this was sent from {0}.</source>
        <translation>Ihr Anbieter bestätigt nicht, dass dies von {0} gesendet wurde.</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>{0} von {1}</translation>
    </message>
</context>
<context>
    <name>Notifier</name>
    <message numerus="yes">
        <source>%Ln spam message(s) moved to Junk</source>
        <translation>
            <numerusform>%Ln Spam-Nachricht nach Junk verschoben</numerusform>
            <numerusform>%Ln Spam-Nachrichten nach Junk verschoben</numerusform>
        </translation>
    </message>
    <message>
        <source>Open Chaffinch to see what was moved and why.</source>
        <translation>Öffnen Sie Chaffinch, um zu sehen, was verschoben wurde und warum.</translation>
    </message>
    <message>
        <source>Possible scam: {0}</source>
        <translation>Möglicher Betrug: {0}</translation>
    </message>
    <message numerus="yes">
        <source>%Ln possible scam(s): {0}</source>
        <translation>
            <numerusform>%Ln möglicher Betrugsversuch: {0}</numerusform>
            <numerusform>%Ln mögliche Betrugsversuche: {0}</numerusform>
        </translation>
    </message>
    <message>
        <source>It is in Junk now. Open Chaffinch to see the warning.</source>
        <translation>Die Nachricht ist jetzt in Junk. Öffnen Sie Chaffinch, um die Warnung zu lesen.</translation>
    </message>
    <message>
        <source>Open Chaffinch to see the warning before you pay, reply or open a link.</source>
        <translation>Lesen Sie die Warnung in Chaffinch, bevor Sie zahlen, antworten oder einen Link öffnen.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln good message(s) brought back from Junk</source>
        <translation>
            <numerusform>%Ln erwünschte Nachricht aus Junk zurückgeholt</numerusform>
            <numerusform>%Ln erwünschte Nachrichten aus Junk zurückgeholt</numerusform>
        </translation>
    </message>
    <message>
        <source>Look in your Inbox, or open Chaffinch to see why.</source>
        <translation>Sehen Sie im Posteingang nach oder öffnen Sie Chaffinch, um den Grund zu erfahren.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) in Junk may be good</source>
        <translation>
            <numerusform>%Ln Nachricht in Junk könnte erwünscht sein</numerusform>
            <numerusform>%Ln Nachrichten in Junk könnten erwünscht sein</numerusform>
        </translation>
    </message>
    <message>
        <source>Open Chaffinch to take a look.</source>
        <translation>Öffnen Sie Chaffinch, um nachzusehen.</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) just arrived in Junk</source>
        <translation>
            <numerusform>%Ln Nachricht ist gerade in Junk eingetroffen</numerusform>
            <numerusform>%Ln Nachrichten sind gerade in Junk eingetroffen</numerusform>
        </translation>
    </message>
    <message>
        <source>Open Chaffinch to see whether the one you are expecting is there.</source>
        <translation>Öffnen Sie Chaffinch, um zu sehen, ob die erwartete Nachricht dabei ist.</translation>
    </message>
    <message>
        <source>Chaffinch needs you</source>
        <translation>Chaffinch braucht Ihre Hilfe</translation>
    </message>
    <message>
        <source>Chaffinch has a question</source>
        <translation>Chaffinch hat eine Frage</translation>
    </message>
    <message>
        <source>Spam is not being filtered for {0}. Open Chaffinch to put it right.</source>
        <translation>Für {0} wird kein Spam gefiltert. Öffnen Sie Chaffinch, um das zu beheben.</translation>
    </message>
    <message>
        <source>Chaffinch cannot reach your mail</source>
        <translation>Chaffinch erreicht Ihr Postfach nicht</translation>
    </message>
    <message>
        <source>Spam is not being filtered for {0}. Chaffinch keeps trying.</source>
        <translation>Für {0} wird kein Spam gefiltert. Chaffinch versucht es weiter.</translation>
    </message>
</context>
<context>
    <name>PendingRelabelPrompt</name>
    <message>
        <source>See them…</source>
        <translation>Ansehen…</translation>
    </message>
    <message>
        <source>Did you mean to move these?</source>
        <translation>Wollten Sie diese Nachrichten verschieben?</translation>
    </message>
    <message>
        <source>Messages that were moved</source>
        <translation>Verschobene Nachrichten</translation>
    </message>
    <message>
        <source>Until you answer, Chaffinch learns nothing from it.</source>
        <translation>Bis Sie antworten, lernt Chaffinch nichts daraus.</translation>
    </message>
    <message>
        <source>Not now</source>
        <translation>Nicht jetzt</translation>
    </message>
    <message>
        <source>Thank you. Chaffinch will learn from them.</source>
        <translation>Danke. Chaffinch lernt daraus.</translation>
    </message>
    <message>
        <source>They are going back, and Chaffinch has learned nothing from the move.</source>
        <translation>Die Nachrichten werden zurückverschoben. Chaffinch hat nichts daraus gelernt.</translation>
    </message>
    <message>
        <source>They stay where they are, and Chaffinch still counts them as spam.</source>
        <translation>Die Nachrichten bleiben, wo sie sind, und gelten für Chaffinch weiter als Spam.</translation>
    </message>
</context>
<context>
    <name>ReadingPane</name>
    <message>
        <source>Message text</source>
        <translation>Nachrichtentext</translation>
    </message>
    <message>
        <source>Why?</source>
        <translation>Warum?</translation>
    </message>
</context>
<context>
    <name>ReviewPage</name>
    <message>
        <source>Mail to check</source>
        <translation>Zu prüfende E-Mails</translation>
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
        <translation>Überspringen</translation>
    </message>
    <message>
        <source>K</source>
        <comment>key that skips</comment>
        <translation>K</translation>
    </message>
    <message>
        <source>Similar messages…</source>
        <translation>Ähnliche…</translation>
    </message>
    <message>
        <source>Mark messages that are much alike in one go.</source>
        <translation>Sehr ähnliche Nachrichten auf einmal markieren.</translation>
    </message>
    <message>
        <source>Leave in Junk</source>
        <translation>In Junk lassen</translation>
    </message>
    <message>
        <source>Takes all the mail in Junk off this list. Nothing is moved or learned.</source>
        <translation>Nimmt alle E-Mails in Junk von dieser Liste. Es wird nichts verschoben oder gelernt.</translation>
    </message>
    <message>
        <source>To check</source>
        <translation>Zu prüfen</translation>
    </message>
    <message>
        <source>Looking through your mail…</source>
        <translation>Ihre E-Mails werden durchgesehen…</translation>
    </message>
    <message>
        <source>This takes a moment.</source>
        <translation>Das dauert einen Moment.</translation>
    </message>
    <message>
        <source>Nothing to check</source>
        <translation>Nichts zu prüfen</translation>
    </message>
    <message>
        <source>Mail appears here when it has a warning, when it is in Junk but may be good, or when Chaffinch is unsure about it.</source>
        <translation>Hier erscheinen E-Mails, zu denen es eine Warnung gibt, die in Junk liegen, aber erwünscht sein könnten, oder bei denen Chaffinch unsicher ist.</translation>
    </message>
    <message>
        <source>Is this spam?</source>
        <translation>Ist das Spam?</translation>
    </message>
    <message>
        <source>From a sender you know</source>
        <translation>Von einem bekannten Absender</translation>
    </message>
    <message>
        <source>Does not read like spam</source>
        <translation>Klingt nicht nach Spam</translation>
    </message>
    <message>
        <source>Uses an address you know</source>
        <translation>Nutzt eine bekannte Adresse</translation>
    </message>
    <message>
        <source>Could be either</source>
        <translation>Nicht eindeutig</translation>
    </message>
    <message>
        <source>Probably spam</source>
        <translation>Vermutlich Spam</translation>
    </message>
    <message>
        <source>A first message from someone new</source>
        <translation>Erste Nachricht dieses Absenders</translation>
    </message>
    <message>
        <source>{0} · may be deleted soon</source>
        <translation>{0} · wird vielleicht bald gelöscht</translation>
    </message>
</context>
<context>
    <name>RulesPage</name>
    <message>
        <source>Always allow</source>
        <translation>Immer erlauben</translation>
    </message>
    <message>
        <source>Always block</source>
        <translation>Immer blockieren</translation>
    </message>
    <message>
        <source>Take as a hint</source>
        <translation>Als Hinweis werten</translation>
    </message>
    <message>
        <source>If the sender is</source>
        <translation>Absender ist</translation>
    </message>
    <message>
        <source>The sender is “{0}”</source>
        <translation>Der Absender ist „{0}“</translation>
    </message>
    <message>
        <source>If the part after the @ is</source>
        <translation>Teil nach dem @ ist</translation>
    </message>
    <message>
        <source>The part after the @ is “{0}”</source>
        <translation>Der Teil nach dem @ ist „{0}“</translation>
    </message>
    <message>
        <source>If the mailing list is</source>
        <translation>Mailingliste ist</translation>
    </message>
    <message>
        <source>The mailing list is “{0}”</source>
        <translation>Die Mailingliste ist „{0}“</translation>
    </message>
    <message>
        <source>If the subject contains</source>
        <translation>Betreff enthält</translation>
    </message>
    <message>
        <source>some words</source>
        <translation>einige Wörter</translation>
    </message>
    <message>
        <source>The subject contains “{0}”</source>
        <translation>Der Betreff enthält „{0}“</translation>
    </message>
    <message>
        <source>If the text contains</source>
        <translation>Text enthält</translation>
    </message>
    <message>
        <source>The text contains “{0}”</source>
        <translation>Der Text enthält „{0}“</translation>
    </message>
    <message>
        <source>If the subject is longer than</source>
        <translation>Betreff ist länger als</translation>
    </message>
    <message>
        <source>a number of letters</source>
        <translation>Anzahl der Zeichen</translation>
    </message>
    <message>
        <source>The subject is longer than {0} letters</source>
        <translation>Der Betreff ist länger als {0} Zeichen</translation>
    </message>
    <message>
        <source>What to do</source>
        <translation>Aktion</translation>
    </message>
    <message>
        <source>When</source>
        <translation>Bedingung</translation>
    </message>
    <message>
        <source>What to look for</source>
        <translation>Wonach gesucht wird</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>Regeln</translation>
    </message>
    <message>
        <source>Effect</source>
        <translation>Wirkung</translation>
    </message>
    <message>
        <source>No rules yet. You can add one above.</source>
        <translation>Noch keine Regeln. Sie können oben eine hinzufügen.</translation>
    </message>
    <message>
        <source>Remove rule</source>
        <translation>Regel entfernen</translation>
    </message>
    <message>
        <source>Built-in hints</source>
        <translation>Eingebaute Hinweise</translation>
    </message>
    <message>
        <source>Built-in hint</source>
        <translation>Eingebauter Hinweis</translation>
    </message>
    <message>
        <source>Chaffinch has not learned from your mail yet.</source>
        <translation>Chaffinch hat noch nicht aus Ihren E-Mails gelernt.</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>Hinzufügen</translation>
    </message>
    <message>
        <source>A hint decides nothing alone: Chaffinch learns from your mail how much it counts.</source>
        <translation>Ein Hinweis allein entscheidet nichts: Chaffinch lernt aus Ihren E-Mails, wie viel er zählt.</translation>
    </message>
    <message>
        <source>For mail that you always want, or never. Where two rules disagree, allowing wins.</source>
        <translation>Für E-Mails, die Sie immer oder nie möchten. Widersprechen sich zwei Regeln, gilt „Erlauben“.</translation>
    </message>
    <message>
        <source>Decides by itself</source>
        <translation>Entscheidet allein</translation>
    </message>
    <message>
        <source>None so far</source>
        <translation>Bisher keine</translation>
    </message>
    <message>
        <source>Suggests spam ({0})</source>
        <translation>Spricht für Spam ({0})</translation>
    </message>
    <message>
        <source>Suggests good mail ({0})</source>
        <translation>Spricht gegen Spam ({0})</translation>
    </message>
</context>
<context>
    <name>ScoreChart</name>
    <message>
        <source>Chart of the scores of your recent mail</source>
        <translation>Diagramm der Spam-Werte Ihrer letzten E-Mails</translation>
    </message>
    <message>
        <source>under 50%</source>
        <translation>unter 50 %</translation>
    </message>
    <message>
        <source>▲ Spam</source>
        <translation>▲ Spam</translation>
    </message>
    <message>
        <source>▼ Good mail</source>
        <translation>▼ Erwünscht</translation>
    </message>
    <message>
        <source>Moved to Junk</source>
        <translation>Nach Junk verschoben</translation>
    </message>
</context>
<context>
    <name>SenderActions</name>
    <message>
        <source>Keep</source>
        <translation>Behalten</translation>
    </message>
    <message>
        <source>Read later…</source>
        <translation>Später lesen…</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Blockieren</translation>
    </message>
    <message>
        <source>Unsubscribe…</source>
        <translation>Abbestellen…</translation>
    </message>
    <message>
        <source>Clear from Inbox…</source>
        <translation>Archivieren…</translation>
    </message>
    <message>
        <source>Forget my choice</source>
        <translation>Wahl aufheben</translation>
    </message>
    <message>
        <source>Mail from {0} will stay in your Inbox.</source>
        <translation>E-Mails von {0} bleiben im Posteingang.</translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) will stay in your Inbox.</source>
        <translation>
            <numerusform>E-Mails von %Ln Absender bleiben im Posteingang.</numerusform>
            <numerusform>E-Mails von %Ln Absendern bleiben im Posteingang.</numerusform>
        </translation>
    </message>
    <message>
        <source>New mail from {0} will go to Junk.</source>
        <translation>Neue E-Mails von {0} landen in Junk.</translation>
    </message>
    <message numerus="yes">
        <source>Mailings from %Ln sender(s) will go to Junk. Receipts and codes still reach you.</source>
        <translation>
            <numerusform>Rundmails von %Ln Absender landen künftig in Junk. Belege und Codes erhalten Sie weiterhin.</numerusform>
            <numerusform>Rundmails von %Ln Absendern landen künftig in Junk. Belege und Codes erhalten Sie weiterhin.</numerusform>
        </translation>
    </message>
    <message>
        <source>Only mailings from {0} will go to Junk. Receipts and codes still reach you. If this message is a scam, mark it as spam.</source>
        <translation>Nur Rundmails von {0} landen künftig in Junk. Belege und Codes erhalten Sie weiterhin. Wenn diese Nachricht ein Betrugsversuch ist, markieren Sie sie als Spam.</translation>
    </message>
    <message>
        <source>Mailings from {0} will go to Junk. Receipts and codes still reach you.</source>
        <translation>Rundmails von {0} landen künftig in Junk. Belege und Codes erhalten Sie weiterhin.</translation>
    </message>
    <message>
        <source>Mail from {0} will be judged like any other.</source>
        <translation>E-Mails von {0} werden wie alle anderen bewertet.</translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) will be judged like any other.</source>
        <translation>
            <numerusform>E-Mails von %Ln Absender werden wie alle anderen bewertet.</numerusform>
            <numerusform>E-Mails von %Ln Absendern werden wie alle anderen bewertet.</numerusform>
        </translation>
    </message>
    <message>
        <source>Mail from {0} is treated as before.</source>
        <translation>E-Mails von {0} werden wie zuvor behandelt.</translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) is treated as before.</source>
        <translation>
            <numerusform>E-Mails von %Ln Absender werden wie zuvor behandelt.</numerusform>
            <numerusform>E-Mails von %Ln Absendern werden wie zuvor behandelt.</numerusform>
        </translation>
    </message>
    <message>
        <source>Chaffinch will send one request to {0}. The link below tells them who is leaving, and they see your internet address. Nothing else is sent. The request cannot be called back.</source>
        <translation>Chaffinch sendet eine einzige Anfrage an {0}. Am Link unten erkennt der Absender, wer abbestellt, und er sieht Ihre IP-Adresse. Sonst wird nichts gesendet. Die Anfrage lässt sich nicht zurücknehmen.</translation>
    </message>
    <message>
        <source>Unsubscribe</source>
        <translation>Abbestellen</translation>
    </message>
    <message>
        <source>Your browser will open a page at {0}, where you finish unsubscribing. Go on only if that looks like the sender’s own site or mailing service.</source>
        <translation>Ihr Browser öffnet eine Seite bei {0}, auf der Sie das Abbestellen abschließen. Fahren Sie nur fort, wenn das nach der Website oder dem Versanddienst des Absenders aussieht.</translation>
    </message>
    <message>
        <source>Open the page</source>
        <translation>Seite öffnen</translation>
    </message>
    <message>
        <source>Your mail program will open a message to {0}, for you to send.</source>
        <translation>Ihr E-Mail-Programm öffnet eine Nachricht an {0}, die Sie dann selbst senden.</translation>
    </message>
    <message>
        <source>Open the message</source>
        <translation>Nachricht öffnen</translation>
    </message>
    <message>
        <source>Mailings that still come after a few days go to Junk.</source>
        <translation>Rundmails, die nach einigen Tagen noch kommen, landen in Junk.</translation>
    </message>
    <message>
        <source>In this demo, nothing is sent or opened.</source>
        <translation>In dieser Demo wird nichts gesendet oder geöffnet.</translation>
    </message>
    <message>
        <source>Unsubscribe from {0}?</source>
        <translation>Rundmails von {0} abbestellen?</translation>
    </message>
    <message>
        <source>Try another way…</source>
        <translation>Anders versuchen…</translation>
    </message>
    <message>
        <source>Asking {0}…</source>
        <translation>Anfrage an {0} läuft…</translation>
    </message>
    <message>
        <source>This computer has no program set up to open that.</source>
        <translation>Auf diesem Computer ist kein Programm eingerichtet, das dies öffnen kann.</translation>
    </message>
    <message>
        <source>You can block the sender.</source>
        <translation>Sie können den Absender blockieren.</translation>
    </message>
    <message>
        <source>You are unsubscribed from {0}.</source>
        <translation>Sie haben die Rundmails von {0} abbestellt.</translation>
    </message>
    <message>
        <source>Finish unsubscribing from {0} in the window that has opened.</source>
        <translation>Schließen Sie das Abbestellen von {0} im geöffneten Fenster ab.</translation>
    </message>
</context>
<context>
    <name>SenderFiling</name>
    <message>
        <source>There is nothing to clear from your Inbox.</source>
        <translation>Im Posteingang gibt es nichts zu archivieren.</translation>
    </message>
    <message numerus="yes">
        <source>Move %Ln message(s) from {0} to your archive?</source>
        <translation>
            <numerusform>%Ln Nachricht von {0} ins Archiv verschieben?</numerusform>
            <numerusform>%Ln Nachrichten von {0} ins Archiv verschieben?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Move %Ln message(s) from these senders to your archive?</source>
        <translation>
            <numerusform>%Ln Nachricht dieser Absender ins Archiv verschieben?</numerusform>
            <numerusform>%Ln Nachrichten dieser Absender ins Archiv verschieben?</numerusform>
        </translation>
    </message>
    <message>
        <source>{0} has no archive yet, so Chaffinch will create the folder “{1}”.</source>
        <translation>{0} hat noch kein Archiv. Chaffinch erstellt daher den Ordner „{1}“.</translation>
    </message>
    <message>
        <source>Receipts, codes, bookings and starred mail stay in your Inbox. Nothing is deleted or reported as spam.</source>
        <translation>Belege, Codes, Buchungen und E-Mails mit Stern oder Fähnchen bleiben im Posteingang. Nichts wird gelöscht oder als Spam gemeldet.</translation>
    </message>
    <message>
        <source>Create and move</source>
        <translation>Erstellen und verschieben</translation>
    </message>
    <message>
        <source>Move to archive</source>
        <translation>Ins Archiv verschieben</translation>
    </message>
    <message numerus="yes">
        <source>Moving %Ln message(s) to your archive. Starred mail stays.</source>
        <translation>
            <numerusform>%Ln Nachricht wird ins Archiv verschoben. E-Mails mit Stern oder Fähnchen bleiben.</numerusform>
            <numerusform>%Ln Nachrichten werden ins Archiv verschoben. E-Mails mit Stern oder Fähnchen bleiben.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Clear %Ln from Inbox…</source>
        <translation>
            <numerusform>%Ln archivieren…</numerusform>
            <numerusform>%Ln archivieren…</numerusform>
        </translation>
    </message>
    <message>
        <source>Moving the mail back to your Inbox. That can take a while.</source>
        <translation>Die E-Mails werden in den Posteingang zurückverschoben. Das kann eine Weile dauern.</translation>
    </message>
    <message numerus="yes">
        <source>Moved %Ln message(s) to your archive. Starred mail stays.</source>
        <translation>
            <numerusform>%Ln Nachricht wurde ins Archiv verschoben. E-Mails mit Stern oder Fähnchen bleiben.</numerusform>
            <numerusform>%Ln Nachrichten wurden ins Archiv verschoben. E-Mails mit Stern oder Fähnchen bleiben.</numerusform>
        </translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>Rückgängig</translation>
    </message>
    <message>
        <source>Read later</source>
        <translation>Später lesen</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Ordner</translation>
    </message>
    <message>
        <source>Read mailings from {0} later?</source>
        <translation>Rundmails von {0} später lesen?</translation>
    </message>
    <message numerus="yes">
        <source>Read mailings from %Ln sender(s) later?</source>
        <translation>
            <numerusform>Rundmails von %Ln Absender später lesen?</numerusform>
            <numerusform>Rundmails von %Ln Absendern später lesen?</numerusform>
        </translation>
    </message>
    <message>
        <source>New mailings go to this folder, unread. It is created if you do not have it. Receipts and codes still reach your Inbox.</source>
        <translation>Neue Rundmails landen ungelesen in diesem Ordner. Falls es ihn nicht gibt, wird er erstellt. Belege und Codes kommen weiterhin in den Posteingang.</translation>
    </message>
    <message>
        <source>Use this folder</source>
        <translation>Diesen Ordner verwenden</translation>
    </message>
    <message>
        <source>New mailings will go to “{0}”.</source>
        <translation>Neue Rundmails landen in „{0}“.</translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) is treated as before.</source>
        <translation>
            <numerusform>E-Mails von %Ln Absender werden wie zuvor behandelt.</numerusform>
            <numerusform>E-Mails von %Ln Absendern werden wie zuvor behandelt.</numerusform>
        </translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation>Ordner wählen…</translation>
    </message>
</context>
<context>
    <name>SenderMenu</name>
    <message>
        <source>Keep mail from {0}</source>
        <translation>E-Mails von {0} behalten</translation>
    </message>
    <message>
        <source>Block mail from {0}</source>
        <translation>E-Mails von {0} blockieren</translation>
    </message>
    <message>
        <source>Block mailings from {0}</source>
        <translation>Rundmails von {0} blockieren</translation>
    </message>
    <message>
        <source>everyone at {0}</source>
        <translation>allen Absendern bei {0}</translation>
    </message>
    <message>
        <source>the mailing list {0}</source>
        <translation>der Mailingliste {0}</translation>
    </message>
    <message>
        <source>Mail from every address there will go to Junk, however good it looks. Many people share the domain of a mail provider.</source>
        <translation>E-Mails von jeder dortigen Adresse landen dann in Junk, auch wenn sie erwünscht scheinen. Die Domain eines E-Mail-Anbieters nutzen viele Menschen gemeinsam.</translation>
    </message>
    <message>
        <source>{0}?</source>
        <translation>{0}?</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>Blockieren</translation>
    </message>
    <message>
        <source>New rule: {0}.</source>
        <translation>Neue Regel: {0}.</translation>
    </message>
    <message>
        <source>Your rules are as they were.</source>
        <translation>Ihre Regeln sind wieder wie zuvor.</translation>
    </message>
</context>
<context>
    <name>ServerFields</name>
    <message>
        <source>Incoming server</source>
        <translation>Posteingangsserver</translation>
    </message>
    <message>
        <source>Encryption</source>
        <translation>Verschlüsselung</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>Port</translation>
    </message>
    <message>
        <source>User name</source>
        <translation>Benutzername</translation>
    </message>
</context>
<context>
    <name>SettingsPage</name>
    <message>
        <source>Add an account…</source>
        <translation>Konto hinzufügen…</translation>
    </message>
    <message>
        <source>Bring good mail back from Junk</source>
        <translation>Erwünschte E-Mails aus Junk zurückholen</translation>
    </message>
    <message>
        <source>Put a daily summary in my Inbox</source>
        <translation>Tagesübersicht in meinen Posteingang legen</translation>
    </message>
    <message>
        <source>Tell me now and then how much spam was moved</source>
        <translation>Gelegentlich melden, wie viel Spam verschoben wurde</translation>
    </message>
    <message>
        <source>Start Chaffinch when I log in</source>
        <translation>Chaffinch mit dem Computer starten</translation>
    </message>
    <message>
        <source>It lists possible scams and good mail in Junk, so that you see them on your phone too. There is none on a day with nothing to check.</source>
        <translation>Sie nennt mögliche Betrugsversuche und erwünschte E-Mails in Junk, damit Sie diese auch auf dem Handy sehen. Gibt es nichts zu prüfen, entfällt sie.</translation>
    </message>
    <message>
        <source>Use what Chaffinch already knows about spam</source>
        <translation>Nutzen, was Chaffinch schon über Spam weiß</translation>
    </message>
    <message>
        <source>For new mail that answers yours, or that your provider confirms is from someone you know.</source>
        <translation>Gilt für neue E-Mails, die Ihnen antworten oder laut Prüfung Ihres Anbieters von Bekannten stammen.</translation>
    </message>
    <message>
        <source>With this, it can filter even if your Junk is empty. What it learns from your own mail counts for more.</source>
        <translation>So kann es auch mit leerem Junk-Ordner filtern. Was es aus Ihren eigenen E-Mails lernt, zählt mehr.</translation>
    </message>
    <message>
        <source>You are always told of possible scams, of good mail in Junk, and when filtering stops.</source>
        <translation>Möglicher Betrug, erwünschte E-Mails in Junk und ein Ausfall des Filters werden immer gemeldet.</translation>
    </message>
    <message>
        <source>Your mail is judged on this computer, and none of it is sent anywhere. Chaffinch connects to your mail provider, and at setup looks up its settings. When you choose to unsubscribe, it sends one request to the link that the sender gave, which tells them who is leaving and shows your internet address.</source>
        <translation>Ihre E-Mails werden auf diesem Computer bewertet und nirgendwohin gesendet. Chaffinch verbindet sich mit Ihrem E-Mail-Anbieter und schlägt bei der Einrichtung dessen Einstellungen nach. Wenn Sie etwas abbestellen, sendet es eine einzige Anfrage an den Link des Absenders. Dieser erfährt so, wer abbestellt, und sieht Ihre IP-Adresse.</translation>
    </message>
    <message>
        <source>Chaffinch keeps its data in {0} and its log in {1}.</source>
        <translation>Chaffinch speichert seine Daten in {0} und sein Protokoll in {1}.</translation>
    </message>
    <message>
        <source>Accounts</source>
        <translation>Konten</translation>
    </message>
    <message>
        <source>Preferences</source>
        <translation>Optionen</translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation>Datenschutz</translation>
    </message>
    <message>
        <source>moves nothing</source>
        <translation>verschiebt nichts</translation>
    </message>
</context>
<context>
    <name>SetupOptions</name>
    <message>
        <source>Put a daily summary in my Inbox when there is mail to check</source>
        <translation>Tagesübersicht in meinen Posteingang legen, wenn es etwas zu prüfen gibt</translation>
    </message>
    <message>
        <source>Start Chaffinch when I log in</source>
        <translation>Chaffinch mit dem Computer starten</translation>
    </message>
</context>
<context>
    <name>SetupWizard</name>
    <message>
        <source>Set up Chaffinch</source>
        <translation>Chaffinch einrichten</translation>
    </message>
    <message>
        <source>Learning from your mail</source>
        <translation>Chaffinch lernt aus Ihren E-Mails</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Zurück</translation>
    </message>
    <message>
        <source>Chaffinch moves the spam that your provider misses to Junk, and brings back good mail that was put there. You keep your own mail program.</source>
        <translation>Chaffinch verschiebt Spam, den Ihr Anbieter übersieht, nach Junk und holt erwünschte E-Mails von dort zurück. Sie behalten Ihr gewohntes E-Mail-Programm.</translation>
    </message>
    <message>
        <source>It throws no mail away, and it tells you why it moved each message.</source>
        <translation>Es löscht keine E-Mails und nennt für jede verschobene Nachricht den Grund.</translation>
    </message>
    <message>
        <source>It filters while this computer is awake and Chaffinch is running.</source>
        <translation>Es filtert, solange Chaffinch läuft und dieser Computer nicht im Ruhezustand ist.</translation>
    </message>
    <message>
        <source>To learn, it stores parts of your mail on this computer. They are sent nowhere.</source>
        <translation>Zum Lernen speichert es Teile Ihrer E-Mails auf diesem Computer. Sie werden nirgendwohin gesendet.</translation>
    </message>
    <message>
        <source>Your email address</source>
        <translation>Ihre E-Mail-Adresse</translation>
    </message>
    <message>
        <source>Good to know</source>
        <translation>Gut zu wissen</translation>
    </message>
    <message>
        <source>Welcome to Chaffinch</source>
        <translation>Willkommen bei Chaffinch</translation>
    </message>
    <message>
        <source>Add an account</source>
        <translation>Konto hinzufügen</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>Weiter</translation>
    </message>
    <message>
        <source>Enter an address like name@example.com.</source>
        <translation>Geben Sie eine Adresse wie name@example.com ein.</translation>
    </message>
    <message>
        <source>That account is already set up. You can change it in Settings.</source>
        <translation>Dieses Konto ist schon eingerichtet. Sie können es in den Einstellungen ändern.</translation>
    </message>
    <message>
        <source>Looking for your mail server…</source>
        <translation>Ihr E-Mail-Server wird gesucht…</translation>
    </message>
    <message>
        <source>Sign in to your mail</source>
        <translation>Beim E-Mail-Konto anmelden</translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation>Anmelden</translation>
    </message>
    <message>
        <source>Saving your account…</source>
        <translation>Ihr Konto wird gespeichert…</translation>
    </message>
    <message>
        <source>Where should spam go?</source>
        <translation>Wohin soll Spam verschoben werden?</translation>
    </message>
    <message>
        <source>Start learning</source>
        <translation>Lernen starten</translation>
    </message>
    <message>
        <source>Chaffinch is reading your Junk folder to see what spam looks like, and your other mail to see what does not. It moves nothing and marks nothing as read.</source>
        <translation>Chaffinch liest Ihren Junk-Ordner, um zu lernen, wie Spam aussieht, und zum Vergleich Ihre übrigen E-Mails. Es verschiebt nichts und markiert nichts als gelesen.</translation>
    </message>
    <message>
        <source>If you stop early, it keeps what it has learned so far.</source>
        <translation>Wenn Sie vorzeitig beenden, bleibt das bisher Gelernte erhalten.</translation>
    </message>
    <message>
        <source>Stop early</source>
        <translation>Vorzeitig beenden</translation>
    </message>
    <message>
        <source>Carry on in the background</source>
        <translation>Im Hintergrund fortfahren</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>Fortsetzen</translation>
    </message>
    <message>
        <source>Chaffinch is paused.</source>
        <translation>Chaffinch ist pausiert.</translation>
    </message>
    <message>
        <source>Your account is set up</source>
        <translation>Ihr Konto ist eingerichtet</translation>
    </message>
    <message>
        <source>Finish</source>
        <translation>Fertig</translation>
    </message>
    <message>
        <source>Step {0} of {1}</source>
        <translation>Schritt {0} von {1}</translation>
    </message>
</context>
<context>
    <name>Sidebar</name>
    <message>
        <source>Pages</source>
        <translation>Seiten</translation>
    </message>
    <message>
        <source>Demo: made-up mail</source>
        <translation>Demo: Beispieldaten</translation>
    </message>
</context>
<context>
    <name>SignInDialog</name>
    <message>
        <source>Sign in</source>
        <translation>Anmelden</translation>
    </message>
</context>
<context>
    <name>SignInForm</name>
    <message>
        <source>Change…</source>
        <translation>Ändern…</translation>
    </message>
    <message>
        <source>Sign in with</source>
        <translation>Anmelden mit</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>Passwort</translation>
    </message>
    <message>
        <source>Client ID</source>
        <translation>Client-ID</translation>
    </message>
    <message>
        <source>Client secret</source>
        <translation>Clientschlüssel</translation>
    </message>
    <message>
        <source>Your sign-in is kept with this computer’s saved passwords.</source>
        <translation>Ihre Anmeldedaten werden im Passwortspeicher dieses Computers abgelegt.</translation>
    </message>
    <message>
        <source>Leave empty to keep the saved one</source>
        <translation>Leer lassen, um die gespeicherte Angabe zu behalten</translation>
    </message>
    <message>
        <source>Enter the server and the user name.</source>
        <translation>Geben Sie den Server und den Benutzernamen ein.</translation>
    </message>
    <message>
        <source>Enter a client ID, as described above.</source>
        <translation>Geben Sie eine Client-ID ein, wie oben beschrieben.</translation>
    </message>
    <message>
        <source>Enter your password.</source>
        <translation>Geben Sie Ihr Passwort ein.</translation>
    </message>
    <message>
        <source>Signing in…</source>
        <translation>Anmeldung läuft…</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>Anhalten</translation>
    </message>
    <message>
        <source>See certificate…</source>
        <translation>Zertifikat ansehen…</translation>
    </message>
    <message>
        <source>Nobody vouches for it. Trust it only if the server is your own, or a program on this computer such as Proton Mail Bridge. Otherwise a stranger could be posing as your provider to get your password.

SHA-256 fingerprint:
{0}
{1}</source>
        <translation>Niemand bürgt für dieses Zertifikat. Vertrauen Sie ihm nur, wenn der Server Ihnen gehört oder ein Programm auf diesem Computer ist, etwa Proton Mail Bridge. Sonst könnte sich ein Fremder als Ihr Anbieter ausgeben, um an Ihr Passwort zu kommen.

SHA-256-Fingerabdruck:
{0}
{1}</translation>
    </message>
    <message>
        <source>Trust the certificate of {0}?</source>
        <translation>Dem Zertifikat von {0} vertrauen?</translation>
    </message>
    <message>
        <source>Trust this certificate</source>
        <translation>Zertifikat vertrauen</translation>
    </message>
    <message>
        <source>Carry on in your browser. If it did not open, paste the link there.</source>
        <translation>Fahren Sie im Browser fort. Falls er sich nicht geöffnet hat, fügen Sie den Link dort ein.</translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation>Link kopieren</translation>
    </message>
    <message>
        <source>{0}, in your browser</source>
        <translation>{0}, im Browser</translation>
    </message>
    <message>
        <source>A password</source>
        <translation>Passwort</translation>
    </message>
    <message>
        <source>Chaffinch will sign in to {0} at {1}, over an encrypted connection.</source>
        <translation>Chaffinch meldet sich über eine verschlüsselte Verbindung als {0} bei {1} an.</translation>
    </message>
    <message>
        <source>Chaffinch could not find the server for {0}. Your provider’s help pages list it under “IMAP settings”.</source>
        <translation>Chaffinch konnte den Server für {0} nicht finden. Sie finden ihn auf den Hilfeseiten Ihres Anbieters unter „IMAP-Einstellungen“.</translation>
    </message>
</context>
<context>
    <name>SimilarMessagesDialog</name>
    <message>
        <source>Similar messages</source>
        <translation>Ähnliche Nachrichten</translation>
    </message>
    <message>
        <source>Messages in this group</source>
        <translation>Nachrichten in dieser Gruppe</translation>
    </message>
    <message>
        <source>Skip this group</source>
        <translation>Gruppe überspringen</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>Schließen</translation>
    </message>
    <message>
        <source>These may be a new kind of spam. Untick any that should be left out.</source>
        <translation>Das könnte eine neue Art von Spam sein. Entfernen Sie den Haken bei allen, die nicht dazugehören.</translation>
    </message>
    <message>
        <source>These messages are much alike. Untick any that should be left out.</source>
        <translation>Diese Nachrichten sind sich sehr ähnlich. Entfernen Sie den Haken bei allen, die nicht dazugehören.</translation>
    </message>
    <message>
        <source>Group {0} of {1}</source>
        <translation>Gruppe {0} von {1}</translation>
    </message>
    <message numerus="yes">
        <source>Mark %Ln as spam</source>
        <translation>
            <numerusform>%Ln ist Spam</numerusform>
            <numerusform>%Ln sind Spam</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Mark %Ln as not spam</source>
        <translation>
            <numerusform>%Ln ist kein Spam</numerusform>
            <numerusform>%Ln sind kein Spam</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>StatisticsPage</name>
    <message numerus="yes">
        <source>Last %Ln day(s)</source>
        <translation>
            <numerusform>%Ln Tag</numerusform>
            <numerusform>Letzte %Ln Tage</numerusform>
        </translation>
    </message>
    <message>
        <source>Period</source>
        <translation>Zeitraum</translation>
    </message>
    <message>
        <source>Spam that Chaffinch moved.</source>
        <translation>Spam, den Chaffinch verschoben hat.</translation>
    </message>
    <message numerus="yes">
        <source>Your rules moved %Ln more.</source>
        <translation>
            <numerusform>Ihre Regeln haben %Ln weitere Nachricht verschoben.</numerusform>
            <numerusform>Ihre Regeln haben %Ln weitere Nachrichten verschoben.</numerusform>
        </translation>
    </message>
    <message>
        <source>Good mail that your provider junked.</source>
        <translation>Erwünschte E-Mails, die Ihr Anbieter aussortiert hat.</translation>
    </message>
    <message numerus="yes">
        <source>Chaffinch brought back %Ln.</source>
        <translation>
            <numerusform>Chaffinch hat %Ln zurückgeholt.</numerusform>
            <numerusform>Chaffinch hat %Ln zurückgeholt.</numerusform>
        </translation>
    </message>
    <message>
        <source>Good mail that Chaffinch junked.</source>
        <translation>Erwünschte E-Mails, die Chaffinch aussortiert hat.</translation>
    </message>
    <message numerus="yes">
        <source>It took back %Ln by itself.</source>
        <translation>
            <numerusform>Es hat %Ln selbst zurückgeholt.</numerusform>
            <numerusform>Es hat %Ln selbst zurückgeholt.</numerusform>
        </translation>
    </message>
    <message>
        <source>Spam that you had to move.</source>
        <translation>Spam, den Sie selbst verschieben mussten.</translation>
    </message>
</context>
<context>
    <name>ThresholdPage</name>
    <message>
        <source>Account</source>
        <translation>Konto</translation>
    </message>
    <message>
        <source>Use the shared setting</source>
        <translation>Gemeinsame Einstellung nutzen</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Speichern</translation>
    </message>
    <message>
        <source>What this setting would do</source>
        <translation>Was diese Einstellung bewirken würde</translation>
    </message>
    <message>
        <source>Messages affected</source>
        <translation>Betroffene Nachrichten</translation>
    </message>
    <message>
        <source>None with this setting.</source>
        <translation>Keine bei dieser Einstellung.</translation>
    </message>
    <message>
        <source>Let Chaffinch adjust the shared setting by itself</source>
        <translation>Chaffinch darf die gemeinsame Einstellung selbst anpassen</translation>
    </message>
    <message>
        <source>Suggest cautiously: I would rather see spam than miss good mail</source>
        <translation>Vorsichtig vorschlagen: lieber Spam sehen als Erwünschtes verpassen</translation>
    </message>
    <message>
        <source>Shared setting</source>
        <translation>Gemeinsame Einstellung</translation>
    </message>
    <message>
        <source>This account has its own setting.</source>
        <translation>Dieses Konto hat eine eigene Einstellung.</translation>
    </message>
    <message>
        <source>This account uses the shared setting. Save to give it its own.</source>
        <translation>Dieses Konto nutzt die gemeinsame Einstellung. Wenn Sie speichern, erhält es eine eigene.</translation>
    </message>
    <message>
        <source>These accounts have their own setting instead: {0}</source>
        <translation>Diese Konten haben stattdessen eine eigene Einstellung: {0}</translation>
    </message>
    <message>
        <source>All accounts use it. Choose an account to give it its own.</source>
        <translation>Sie gilt für alle Konten. Wählen Sie ein Konto, um ihm eine eigene zu geben.</translation>
    </message>
    <message numerus="yes">
        <source>Other mail it moves (%Ln)</source>
        <translation>
            <numerusform>Auch verschoben (%Ln)</numerusform>
            <numerusform>Auch verschoben (%Ln)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Spam it misses (%Ln)</source>
        <translation>
            <numerusform>Übersehener Spam (%Ln)</numerusform>
            <numerusform>Übersehener Spam (%Ln)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Spam it catches (%Ln)</source>
        <translation>
            <numerusform>Erkannter Spam (%Ln)</numerusform>
            <numerusform>Erkannter Spam (%Ln)</numerusform>
        </translation>
    </message>
    <message>
        <source>There is no mail to try this setting on yet.</source>
        <translation>Es gibt noch keine E-Mails, an denen sich diese Einstellung testen lässt.</translation>
    </message>
    <message>
        <source>At {0}, Chaffinch would catch {1} of your {2} recent spam messages.</source>
        <translation>Bei {0} würde Chaffinch {1} Ihrer letzten {2} Spam-Nachrichten erkennen.</translation>
    </message>
    <message>
        <source>It would move none of your other mail.</source>
        <translation>Es würde keine Ihrer übrigen E-Mails verschieben.</translation>
    </message>
    <message numerus="yes">
        <source>It would also move %Ln of your other messages: check below whether that is spam too.</source>
        <translation>
            <numerusform>Es würde auch %Ln Ihrer übrigen Nachrichten verschieben: Prüfen Sie unten, ob das ebenfalls Spam ist.</numerusform>
            <numerusform>Es würde auch %Ln Ihrer übrigen Nachrichten verschieben: Prüfen Sie unten, ob das ebenfalls Spam ist.</numerusform>
        </translation>
    </message>
    <message>
        <source>New mail to {1} goes to Junk when Chaffinch is at least {0} sure.</source>
        <translation>Neue E-Mails an {1} landen in Junk, wenn Chaffinch zu mindestens {0} sicher ist.</translation>
    </message>
    <message>
        <source>New mail goes to Junk when Chaffinch is at least {0} sure.</source>
        <translation>Neue E-Mails landen in Junk, wenn Chaffinch zu mindestens {0} sicher ist.</translation>
    </message>
    <message>
        <source>Going by your recent mail, {0} would suit you better.</source>
        <translation>Nach Ihren letzten E-Mails zu urteilen, würde {0} besser passen.</translation>
    </message>
    <message>
        <source>Use {0}</source>
        <translation>{0} verwenden</translation>
    </message>
    <message>
        <source>Try it first</source>
        <translation>Erst testen</translation>
    </message>
</context>
<context>
    <name>ThresholdPicker</name>
    <message>
        <source>Catch more spam</source>
        <translation>Mehr Spam erkennen</translation>
    </message>
    <message>
        <source>Balanced (recommended)</source>
        <translation>Ausgewogen (empfohlen)</translation>
    </message>
    <message>
        <source>Protect good mail</source>
        <translation>Erwünschtes schützen</translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation>Schwellenwert</translation>
    </message>
    <message>
        <source>Exact threshold</source>
        <translation>Genauer Schwellenwert</translation>
    </message>
    <message>
        <source>How sure must Chaffinch be before it moves a message to Junk?</source>
        <translation>Wie sicher muss Chaffinch sein, bevor es eine Nachricht nach Junk verschiebt?</translation>
    </message>
</context>
<context>
    <name>TrainingCard</name>
    <message>
        <source>Progress</source>
        <translation>Fortschritt</translation>
    </message>
    <message>
        <source>Drop spam here</source>
        <translation>Spam hierher ziehen</translation>
    </message>
    <message>
        <source>Drop good mail here</source>
        <translation>Erwünschte E-Mails hierher ziehen</translation>
    </message>
    <message>
        <source>Back up…</source>
        <translation>Sichern…</translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation>Wiederherstellen…</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Wiederherstellen</translation>
    </message>
    <message>
        <source>Start over…</source>
        <translation>Neu beginnen…</translation>
    </message>
    <message>
        <source>Teach Chaffinch with mail that you saved from a mail program (.eml or mbox files, or a Maildir folder).</source>
        <translation>Lassen Sie Chaffinch aus E-Mails lernen, die Sie aus einem E-Mail-Programm gespeichert haben (.eml- oder mbox-Dateien oder ein Maildir-Ordner).</translation>
    </message>
    <message>
        <source>What Chaffinch has learned</source>
        <translation>Was Chaffinch gelernt hat</translation>
    </message>
    <message>
        <source>Keep a copy of it, for example to take to a new computer.</source>
        <translation>Sichern Sie eine Kopie davon, etwa für einen neuen Computer.</translation>
    </message>
    <message>
        <source>Learned from {0} spam and {1} good messages.</source>
        <translation>Gelernte Nachrichten: {0} als Spam und {1} als erwünscht.</translation>
    </message>
    <message numerus="yes">
        <source>Skipped %Ln that could not be read.</source>
        <translation>
            <numerusform>%Ln war nicht lesbar und wurde übersprungen.</numerusform>
            <numerusform>%Ln waren nicht lesbar und wurden übersprungen.</numerusform>
        </translation>
    </message>
    <message>
        <source>Learning…</source>
        <translation>Chaffinch lernt…</translation>
    </message>
    <message>
        <source>Back up</source>
        <translation>Sichern</translation>
    </message>
    <message>
        <source>Saved as {0}. It contains text from your mail, so keep it private.</source>
        <translation>Gespeichert als {0}. Die Datei enthält Text aus Ihren E-Mails. Geben Sie sie daher nicht weiter.</translation>
    </message>
    <message>
        <source>Backing up…</source>
        <translation>Wird gesichert…</translation>
    </message>
    <message>
        <source>Restore from {0}?</source>
        <translation>Aus {0} wiederherstellen?</translation>
    </message>
    <message>
        <source>It replaces what Chaffinch has learned, your rules, your address books and your choices about senders. Your mail is not touched.</source>
        <translation>Das ersetzt, was Chaffinch gelernt hat, sowie Ihre Regeln, Adressbücher und Entscheidungen zu Absendern. Ihre E-Mails bleiben unverändert.</translation>
    </message>
    <message>
        <source>The backup has been restored.</source>
        <translation>Die Sicherung wurde wiederhergestellt.</translation>
    </message>
    <message>
        <source>Chaffinch has forgotten what it learned, and is starting again.</source>
        <translation>Chaffinch hat das Gelernte vergessen und beginnt neu.</translation>
    </message>
    <message>
        <source>Forget everything that Chaffinch has learned?</source>
        <translation>Alles vergessen, was Chaffinch gelernt hat?</translation>
    </message>
    <message>
        <source>It then learns again from your mailbox. Your mail is not touched.</source>
        <translation>Es lernt dann neu aus Ihrem Postfach. Ihre E-Mails bleiben unverändert.</translation>
    </message>
    <message>
        <source>Start over</source>
        <translation>Neu beginnen</translation>
    </message>
    <message>
        <source>One moment…</source>
        <translation>Einen Moment…</translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>Answer a question…</source>
        <translation>Frage beantworten…</translation>
    </message>
    <message>
        <source>Open Chaffinch</source>
        <translation>Chaffinch öffnen</translation>
    </message>
    <message>
        <source>Check now</source>
        <translation>Jetzt prüfen</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Beenden</translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) in your Inbox may be a scam</source>
        <translation>
            <numerusform>%Ln Nachricht im Posteingang könnte Betrug sein</numerusform>
            <numerusform>%Ln Nachrichten im Posteingang könnten Betrug sein</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) in Junk may be good</source>
        <translation>
            <numerusform>%Ln Nachricht in Junk könnte erwünscht sein</numerusform>
            <numerusform>%Ln Nachrichten in Junk könnten erwünscht sein</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>_AccountDialog</name>
    <message>
        <source>Saving…</source>
        <translation>Wird gespeichert…</translation>
    </message>
</context>
<context>
    <name>_AccountRow</name>
    <message>
        <source>Folders…</source>
        <translation>Ordner…</translation>
    </message>
    <message>
        <source>Sign-in…</source>
        <translation>Anmeldung…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>Entfernen…</translation>
    </message>
</context>
</TS>
