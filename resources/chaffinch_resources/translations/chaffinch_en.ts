<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en" sourcelanguage="en">
<context>
    <name></name>
    <message>
        <source>Something went wrong inside Chaffinch.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try again. The details are in {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Moving %Ln message(s) to Junk.</source>
        <translation>
            <numerusform>Moving %Ln message to Junk.</numerusform>
            <numerusform>Moving %Ln messages to Junk.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Put %Ln message(s) back as before.</source>
        <translation>
            <numerusform>Put %Ln message back as before.</numerusform>
            <numerusform>Put %Ln messages back as before.</numerusform>
        </translation>
    </message>
    <message>
        <source>Tidy up your Inbox</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Done</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mark as spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You said that this is not spam, so Chaffinch will never move it to Junk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your rule blocks mail when {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your rule allows mail when {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch has not yet seen enough of your mail to judge.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch could not read this message, so it left it alone.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You said that this is spam.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mail from people you have written to counts as good.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mail from people in your address book counts as good.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>An answer to a message that you sent counts as good.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is from {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It links to {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The attachment {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your rule: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch moved it to Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It does not read like spam, but scams are written that way too.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}, so it belongs in Junk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch took it back out of Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It turned out to be good mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch brought it back from Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your provider had put it there</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You cleared it from your Inbox</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back to {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You moved it to Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In a mail program</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You took it out of Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It could be either, so it is not moved. Its spam score is {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It looks like good mail: its spam score is only {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You marked it as spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It may not be what it seems, though a warning alone moves nothing. If it asks for money or a password, ask the sender in a way you have used before.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It reads like spam, but you know the sender, so it is not moved.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It reads like common spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It reads like an ordinary receipt or letter</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You moved the spam that was found in your Inbox</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You marked it as not spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Moved to {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You undid a clean-up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch filed it in {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You read this sender’s mailings later</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You undid a move</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It looks like spam: it scores {0}, and your threshold is {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It was left in place, as this account is set to “Move nothing”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is left in place while you are expecting a message.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It was left in place: Chaffinch moves mail only as it arrives, and if unread.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your provider had put it in Junk, and Chaffinch brought it back.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch had moved it to Junk by mistake, and has taken it back.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch did not move it: it was already in Junk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folders</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sign in again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sign in…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check the server…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose Junk…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Also erase what Chaffinch stored and learned from it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch stops filtering it and forgets its password. Your mail is not touched.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove {0}?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Starting at login could not be changed: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check that you may write to {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch is already running, but does not answer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>End its process, then start it again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch (demo)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not watching</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Watching</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Connecting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Learning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Paused</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Offline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Needs you</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pause</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop expecting a message (until {0})</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>I’m expecting a message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Caught today: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln more spam message(s)</source>
        <translation>
            <numerusform>%Ln more spam message</numerusform>
            <numerusform>%Ln more spam messages</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more good message(s)</source>
        <translation>
            <numerusform>%Ln more good message</numerusform>
            <numerusform>%Ln more good messages</numerusform>
        </translation>
    </message>
    <message>
        <source>Chaffinch moves no spam until it has seen {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move spam to Junk as it comes, here or in your mail program.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mark some as “Not spam”, or choose more folders in Settings.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Getting ready…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nearly done…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read {0} of {1} messages.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unsure</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Good</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not spam-like</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}%</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(no sender)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(no subject)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Waiting to move</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filed or deleted</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not in a mailbox</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Moved to Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You junked it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You rescued it</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back from Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check the sender</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Spam score {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not judged yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By your rule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You wrote to them</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In your contacts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A reply to you</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Failed sender check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You junk these</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unwanted mailing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You decided</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Inbox</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>MMM yyyy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>d MMM yyyy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The details are in {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch has a problem</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No, put them back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Yes, they are spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No, they are spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Yes, they are good</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Account</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All accounts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This sender</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Subject</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Received</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What happened</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Progress</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading older mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Checking older mail, so that receipts, codes and bookings stay in your Inbox…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>AccuracyEstimateCard</name>
    <message>
        <source>One moment…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What to expect</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It has learned from {0}.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>AddressBooksPage</name>
    <message>
        <source>Address books</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Addresses</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Imported</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No address book has been imported.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Address book</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export your contacts as a vCard file, or as CSV from Google, Outlook or Thunderbird. Only the addresses are kept, and only on this computer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mail from people you know stays out of Junk, unless it may be forged. Those you have written to are known already.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Import…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Imported %Ln address(es).</source>
        <translation>
            <numerusform>Imported %Ln address.</numerusform>
            <numerusform>Imported %Ln addresses.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>Banners</name>
    <message>
        <source>Try again</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add your mail account, and Chaffinch starts to learn.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add an account…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch is paused. New spam stays in your Inbox until you resume.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch is learning from your mail. {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch is getting ready, and will start to filter in a moment.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You are expecting a message. Until {0}, what looks like spam stays in your Inbox, and you are told of whatever your provider puts in Junk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It has come</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>DailyCountsChart</name>
    <message>
        <source>Chart of spam and mistakes, day by day</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Caught</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Missed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Provider’s mistakes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch’s mistakes</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Dialog</name>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Disclosure</name>
    <message>
        <source>Advanced</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>DropZone</name>
    <message>
        <source>Files…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>EmptyState</name>
    <message>
        <source>One moment…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ExplanationView</name>
    <message>
        <source>Why?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Signs of spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Signs of good mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Words: </source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>FolderWarningNotice</name>
    <message>
        <source>Folders…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>FoldersDialog</name>
    <message>
        <source>Folders of {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fetching your folders…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>FoldersForm</name>
    <message>
        <source>Move nothing: only show what looks like spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Other folders</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter new mail here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Learn as good mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The Inbox is always filtered. Chaffinch learns good mail from it and from the ticked folders, and from others only if those hold very little.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move spam to</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch learns what spam looks like from the mail in this folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If you have no Junk folder, make one in your mail program.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch could not tell which folder is Junk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Choose the folder that your spam should go to.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Always</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>GuideWindow</name>
    <message>
        <source>User guide</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find on this page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>HelpMenu</name>
    <message>
        <source>&amp;Help</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>User guide</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy diagnostic report</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About Chaffinch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The report is copied. Paste it where you ask for help. It holds no mail, addresses or passwords.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Version {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A personal spam filter. It judges your mail on this computer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>HistoryPage</name>
    <message>
        <source>Moves</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Subject</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What happened</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search senders and subjects</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}, to {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Newer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Older</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No moves match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try other words, or look at everything.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show all moves</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing has been moved yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Every message that is moved is listed here, with the reason.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>InboxCleanupPanel</name>
    <message>
        <source>Checking your older mail…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Likely spam in your Inbox</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This mail in your Inbox looks like spam. Nothing has been moved yet. To keep a message, select it and choose Not spam or Leave out.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leave out</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Chaffinch has not checked %Ln older message(s) yet. That can take a while.</source>
        <translation>
            <numerusform>Chaffinch has not checked %Ln older message yet. That can take a while.</numerusform>
            <numerusform>Chaffinch has not checked %Ln older messages yet. That can take a while.</numerusform>
        </translation>
    </message>
    <message>
        <source>Check older mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This may be a receipt, code or booking.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing to tidy up yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Once Chaffinch is ready, it offers to move spam out of your Inbox.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No spam so far</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your older mail has not all been checked.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your Inbox looks clean</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is nothing to tidy up.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Move %Ln message(s) to Junk</source>
        <translation>
            <numerusform>Move %Ln message to Junk</numerusform>
            <numerusform>Move %Ln messages to Junk</numerusform>
        </translation>
    </message>
    <message>
        <source>Undo</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>InboxScanBar</name>
    <message numerus="yes">
        <source>Reading your whole Inbox. This list covers {0} of %Ln message(s) so far.</source>
        <translation>
            <numerusform>Reading your whole Inbox. This list covers {0} of %Ln message so far.</numerusform>
            <numerusform>Reading your whole Inbox. This list covers {0} of %Ln messages so far.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Stopped. This list covers only {0} of the %Ln message(s) in your Inbox.</source>
        <translation>
            <numerusform>Stopped. This list covers only {0} of the %Ln message in your Inbox.</numerusform>
            <numerusform>Stopped. This list covers only {0} of the %Ln messages in your Inbox.</numerusform>
        </translation>
    </message>
    <message>
        <source>Stop</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>LanguageChoice</name>
    <message>
        <source>Same as this computer</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Language</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The window changes when Chaffinch next starts. Languages other than English were translated by an AI model, and may have mistakes.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>Messages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Senders</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>History</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Statistics</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Settings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>To check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check now</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close window</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Quit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Newsletters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Address book</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Moved mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>General</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ManualView</name>
    <message>
        <source>User guide</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>MessageBrowser</name>
    <message numerus="yes">
        <source>Mark %Ln message(s) at once?</source>
        <translation>
            <numerusform>Mark %Ln message at once?</numerusform>
            <numerusform>Mark %Ln messages at once?</numerusform>
        </translation>
    </message>
    <message>
        <source>Chaffinch learns from each one, and moves it if need be.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s)</source>
        <translation>
            <numerusform>%Ln message</numerusform>
            <numerusform>%Ln messages</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) selected.</source>
        <translation>
            <numerusform>%Ln message selected.</numerusform>
            <numerusform>%Ln messages selected.</numerusform>
        </translation>
    </message>
    <message>
        <source>Select a message to read it and see why it is here.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>MessageMarker</name>
    <message>
        <source>Undo</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Marked %Ln message(s) as spam.</source>
        <translation>
            <numerusform>Marked %Ln message as spam.</numerusform>
            <numerusform>Marked %Ln messages as spam.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Marked %Ln message(s) as not spam.</source>
        <translation>
            <numerusform>Marked %Ln message as not spam.</numerusform>
            <numerusform>Marked %Ln messages as not spam.</numerusform>
        </translation>
    </message>
    <message>
        <source>Any move that has to wait is made as soon as it can be.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Put %Ln message(s) back as before.</source>
        <translation>
            <numerusform>Put %Ln message back as before.</numerusform>
            <numerusform>Put %Ln messages back as before.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>MessagePreview</name>
    <message>
        <source>Your mail program shows the rest.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where its links really lead</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Attachments</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This message is too old for Chaffinch to have kept its text.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>There is no text to show.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>MessagesPage</name>
    <message>
        <source>Search senders and subjects</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Inbox and Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Inbox</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Any verdict</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Messages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find spam in Inbox…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Find spam…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sort by</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No messages match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try other words, or look at everything.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show all messages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No mail yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mail in your Inbox and Junk appears here as Chaffinch sees it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Your Inbox holds %Ln older message(s) that may be spam.</source>
        <translation>
            <numerusform>Your Inbox holds %Ln older message that may be spam.</numerusform>
            <numerusform>Your Inbox holds %Ln older messages that may be spam.</numerusform>
        </translation>
    </message>
    <message>
        <source>Take a look…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not now</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>NewslettersPage</name>
    <message>
        <source>Kept</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read later</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blocked</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unsubscribed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sender</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Newsletters, offers and lists in your Inbox or from the last %Ln day(s). You can select several at once. Nobody is contacted unless you choose to unsubscribe.</source>
        <translation>
            <numerusform>Newsletters, offers and lists in your Inbox or from the last %Ln day. You can select several at once. Nobody is contacted unless you choose to unsubscribe.</numerusform>
            <numerusform>Newsletters, offers and lists in your Inbox or from the last %Ln days. You can select several at once. Nobody is contacted unless you choose to unsubscribe.</numerusform>
        </translation>
    </message>
    <message>
        <source>You read</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>in %Ln day(s)</source>
        <translation>
            <numerusform>in %Ln day</numerusform>
            <numerusform>in %Ln days</numerusform>
        </translation>
    </message>
    <message>
        <source>Latest</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In Inbox</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your choice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Newsletters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No sender matches.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Search senders</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No newsletters yet</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Those who send you mail in bulk appear here, for you to keep or be rid of.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sent from {0}. Your provider confirms that, but not that the mail is honest.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your provider does not confirm that this was sent from {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Notifier</name>
    <message numerus="yes">
        <source>%Ln spam message(s) moved to Junk</source>
        <translation>
            <numerusform>%Ln spam message moved to Junk</numerusform>
            <numerusform>%Ln spam messages moved to Junk</numerusform>
        </translation>
    </message>
    <message>
        <source>Open Chaffinch to see what was moved and why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Possible scam: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln possible scam(s): {0}</source>
        <translation>
            <numerusform>%Ln possible scam: {0}</numerusform>
            <numerusform>%Ln possible scams: {0}</numerusform>
        </translation>
    </message>
    <message>
        <source>It is in Junk now. Open Chaffinch to see the warning.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open Chaffinch to see the warning before you pay, reply or open a link.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln good message(s) brought back from Junk</source>
        <translation>
            <numerusform>%Ln good message brought back from Junk</numerusform>
            <numerusform>%Ln good messages brought back from Junk</numerusform>
        </translation>
    </message>
    <message>
        <source>Look in your Inbox, or open Chaffinch to see why.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) in Junk may be good</source>
        <translation>
            <numerusform>%Ln message in Junk may be good</numerusform>
            <numerusform>%Ln messages in Junk may be good</numerusform>
        </translation>
    </message>
    <message>
        <source>Open Chaffinch to take a look.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) just arrived in Junk</source>
        <translation>
            <numerusform>%Ln message just arrived in Junk</numerusform>
            <numerusform>%Ln messages just arrived in Junk</numerusform>
        </translation>
    </message>
    <message>
        <source>Open Chaffinch to see whether the one you are expecting is there.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch needs you</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch has a question</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Spam is not being filtered for {0}. Open Chaffinch to put it right.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch cannot reach your mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Spam is not being filtered for {0}. Chaffinch keeps trying.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>PendingRelabelPrompt</name>
    <message>
        <source>See them…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Did you mean to move these?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Messages that were moved</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Until you answer, Chaffinch learns nothing from it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not now</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Thank you. Chaffinch will learn from them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They are going back, and Chaffinch has learned nothing from the move.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>They stay where they are, and Chaffinch still counts them as spam.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ReadingPane</name>
    <message>
        <source>Message text</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Why?</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ReviewPage</name>
    <message>
        <source>Mail to check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>S</source>
        <comment>key that marks as spam</comment>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>N</source>
        <comment>key that marks as not spam</comment>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Skip</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>K</source>
        <comment>key that skips</comment>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Similar messages…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mark messages that are much alike in one go.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leave in Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Takes all the mail in Junk off this list. Nothing is moved or learned.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>To check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Looking through your mail…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This takes a moment.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing to check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mail appears here when it has a warning, when it is in Junk but may be good, or when Chaffinch is unsure about it.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Is this spam?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>From a sender you know</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Does not read like spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Uses an address you know</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Could be either</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Probably spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A first message from someone new</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} · may be deleted soon</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>RulesPage</name>
    <message>
        <source>Always allow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Always block</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Take as a hint</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>some words</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>a number of letters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What to do</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>When</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What to look for</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rules</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No rules yet. You can add one above.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove rule</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For mail that you always want, or never. Where two rules disagree, allowing wins.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Built-in hint</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the sender is</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The sender is “{0}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the part after the @ is</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The part after the @ is “{0}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the mailing list is</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The mailing list is “{0}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the subject contains</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The subject contains “{0}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the text contains</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The text contains “{0}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If the subject is longer than</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The subject is longer than {0} letters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Effect</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Built-in hints</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch has not learned from your mail yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A hint decides nothing alone: Chaffinch learns from your mail how much it counts.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Decides by itself</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None so far</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Suggests spam ({0})</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Suggests good mail ({0})</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ScoreChart</name>
    <message>
        <source>Chart of the scores of your recent mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>under 50%</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>▲ Spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>▼ Good mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Moved to Junk</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SenderActions</name>
    <message>
        <source>Keep</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read later…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Block</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unsubscribe…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear from Inbox…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Forget my choice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mail from {0} will stay in your Inbox.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) will stay in your Inbox.</source>
        <translation>
            <numerusform>Mail from %Ln sender will stay in your Inbox.</numerusform>
            <numerusform>Mail from %Ln senders will stay in your Inbox.</numerusform>
        </translation>
    </message>
    <message>
        <source>New mail from {0} will go to Junk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Mailings from %Ln sender(s) will go to Junk. Receipts and codes still reach you.</source>
        <translation>
            <numerusform>Mailings from %Ln sender will go to Junk. Receipts and codes still reach you.</numerusform>
            <numerusform>Mailings from %Ln senders will go to Junk. Receipts and codes still reach you.</numerusform>
        </translation>
    </message>
    <message>
        <source>Only mailings from {0} will go to Junk. Receipts and codes still reach you. If this message is a scam, mark it as spam.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mailings from {0} will go to Junk. Receipts and codes still reach you.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mail from {0} will be judged like any other.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) will be judged like any other.</source>
        <translation>
            <numerusform>Mail from %Ln sender will be judged like any other.</numerusform>
            <numerusform>Mail from %Ln senders will be judged like any other.</numerusform>
        </translation>
    </message>
    <message>
        <source>Mail from {0} is treated as before.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) is treated as before.</source>
        <translation>
            <numerusform>Mail from %Ln sender is treated as before.</numerusform>
            <numerusform>Mail from %Ln senders is treated as before.</numerusform>
        </translation>
    </message>
    <message>
        <source>Chaffinch will send one request to {0}. The link below tells them who is leaving, and they see your internet address. Nothing else is sent. The request cannot be called back.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unsubscribe</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your browser will open a page at {0}, where you finish unsubscribing. Go on only if that looks like the sender’s own site or mailing service.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the page</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your mail program will open a message to {0}, for you to send.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open the message</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mailings that still come after a few days go to Junk.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In this demo, nothing is sent or opened.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unsubscribe from {0}?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try another way…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Asking {0}…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This computer has no program set up to open that.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You can block the sender.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You are unsubscribed from {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finish unsubscribing from {0} in the window that has opened.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SenderFiling</name>
    <message>
        <source>There is nothing to clear from your Inbox.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Move %Ln message(s) from {0} to your archive?</source>
        <translation>
            <numerusform>Move %Ln message from {0} to your archive?</numerusform>
            <numerusform>Move %Ln messages from {0} to your archive?</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Move %Ln message(s) from these senders to your archive?</source>
        <translation>
            <numerusform>Move %Ln message from these senders to your archive?</numerusform>
            <numerusform>Move %Ln messages from these senders to your archive?</numerusform>
        </translation>
    </message>
    <message>
        <source>{0} has no archive yet, so Chaffinch will create the folder “{1}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Receipts, codes, bookings and starred mail stay in your Inbox. Nothing is deleted or reported as spam.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Create and move</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move to archive</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Moving %Ln message(s) to your archive. Starred mail stays.</source>
        <translation>
            <numerusform>Moving %Ln message to your archive. Starred mail stays.</numerusform>
            <numerusform>Moving %Ln messages to your archive. Starred mail stays.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Clear %Ln from Inbox…</source>
        <translation>
            <numerusform>Clear %Ln from Inbox…</numerusform>
            <numerusform>Clear %Ln from Inbox…</numerusform>
        </translation>
    </message>
    <message>
        <source>Moving the mail back to your Inbox. That can take a while.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Moved %Ln message(s) to your archive. Starred mail stays.</source>
        <translation>
            <numerusform>Moved %Ln message to your archive. Starred mail stays.</numerusform>
            <numerusform>Moved %Ln messages to your archive. Starred mail stays.</numerusform>
        </translation>
    </message>
    <message>
        <source>Undo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read later</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read mailings from {0} later?</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Read mailings from %Ln sender(s) later?</source>
        <translation>
            <numerusform>Read mailings from %Ln sender later?</numerusform>
            <numerusform>Read mailings from %Ln senders later?</numerusform>
        </translation>
    </message>
    <message>
        <source>New mailings go to this folder, unread. It is created if you do not have it. Receipts and codes still reach your Inbox.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use this folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New mailings will go to “{0}”.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Mail from %Ln sender(s) is treated as before.</source>
        <translation>
            <numerusform>Mail from %Ln sender is treated as before.</numerusform>
            <numerusform>Mail from %Ln senders is treated as before.</numerusform>
        </translation>
    </message>
    <message>
        <source>Choose a folder…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SenderMenu</name>
    <message>
        <source>Keep mail from {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Block mail from {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Block mailings from {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>everyone at {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the mailing list {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mail from every address there will go to Junk, however good it looks. Many people share the domain of a mail provider.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Block</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New rule: {0}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your rules are as they were.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ServerFields</name>
    <message>
        <source>Incoming server</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Encryption</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Port</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>User name</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SettingsPage</name>
    <message>
        <source>Add an account…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Bring good mail back from Junk</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Put a daily summary in my Inbox</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use what Chaffinch already knows about spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tell me now and then how much spam was moved</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start Chaffinch when I log in</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It lists possible scams and good mail in Junk, so that you see them on your phone too. There is none on a day with nothing to check.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>For new mail that answers yours, or that your provider confirms is from someone you know.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>With this, it can filter even if your Junk is empty. What it learns from your own mail counts for more.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>You are always told of possible scams, of good mail in Junk, and when filtering stops.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your mail is judged on this computer, and none of it is sent anywhere. Chaffinch connects to your mail provider, and at setup looks up its settings. When you choose to unsubscribe, it sends one request to the link that the sender gave, which tells them who is leaving and shows your internet address.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Preferences</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Privacy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch keeps its data in {0} and its log in {1}.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Accounts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>moves nothing</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SetupOptions</name>
    <message>
        <source>Put a daily summary in my Inbox when there is mail to check</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start Chaffinch when I log in</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SetupWizard</name>
    <message>
        <source>Set up Chaffinch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Learning from your mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch moves the spam that your provider misses to Junk, and brings back good mail that was put there. You keep your own mail program.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It throws no mail away, and it tells you why it moved each message.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It filters while this computer is awake and Chaffinch is running.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>To learn, it stores parts of your mail on this computer. They are sent nowhere.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your email address</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Good to know</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Welcome to Chaffinch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Add an account</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Continue</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Enter an address like name@example.com.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>That account is already set up. You can change it in Settings.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Looking for your mail server…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sign in to your mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sign in</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saving your account…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Where should spam go?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start learning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch is reading your Junk folder to see what spam looks like, and your other mail to see what does not. It moves nothing and marks nothing as read.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>If you stop early, it keeps what it has learned so far.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop early</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Carry on in the background</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Resume</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch is paused.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your account is set up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Finish</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0} of {1}</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Sidebar</name>
    <message>
        <source>Pages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Demo: made-up mail</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SignInDialog</name>
    <message>
        <source>Sign in</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SignInForm</name>
    <message>
        <source>Change…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sign in with</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Password</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Client ID</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Client secret</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Your sign-in is kept with this computer’s saved passwords.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Leave empty to keep the saved one</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Enter the server and the user name.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Enter a client ID, as described above.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Enter your password.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Signing in…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stop</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>See certificate…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nobody vouches for it. Trust it only if the server is your own, or a program on this computer such as Proton Mail Bridge. Otherwise a stranger could be posing as your provider to get your password.

SHA-256 fingerprint:
{0}
{1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trust the certificate of {0}?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trust this certificate</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Carry on in your browser. If it did not open, paste the link there.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0}, in your browser</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A password</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch will sign in to {0} at {1}, over an encrypted connection.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch could not find the server for {0}. Your provider’s help pages list it under “IMAP settings”.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SimilarMessagesDialog</name>
    <message>
        <source>Similar messages</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Messages in this group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Skip this group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These may be a new kind of spam. Untick any that should be left out.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These messages are much alike. Untick any that should be left out.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Group {0} of {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Mark %Ln as spam</source>
        <translation>
            <numerusform>Mark %Ln as spam</numerusform>
            <numerusform>Mark %Ln as spam</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Mark %Ln as not spam</source>
        <translation>
            <numerusform>Mark %Ln as not spam</numerusform>
            <numerusform>Mark %Ln as not spam</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>StatisticsPage</name>
    <message numerus="yes">
        <source>Last %Ln day(s)</source>
        <translation>
            <numerusform>Last %Ln day</numerusform>
            <numerusform>Last %Ln days</numerusform>
        </translation>
    </message>
    <message>
        <source>Period</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Spam that Chaffinch moved.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Your rules moved %Ln more.</source>
        <translation>
            <numerusform>Your rules moved %Ln more.</numerusform>
            <numerusform>Your rules moved %Ln more.</numerusform>
        </translation>
    </message>
    <message>
        <source>Good mail that your provider junked.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Chaffinch brought back %Ln.</source>
        <translation>
            <numerusform>Chaffinch brought back %Ln.</numerusform>
            <numerusform>Chaffinch brought back %Ln.</numerusform>
        </translation>
    </message>
    <message>
        <source>Good mail that Chaffinch junked.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>It took back %Ln by itself.</source>
        <translation>
            <numerusform>It took back %Ln by itself.</numerusform>
            <numerusform>It took back %Ln by itself.</numerusform>
        </translation>
    </message>
    <message>
        <source>Spam that you had to move.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ThresholdPage</name>
    <message>
        <source>Messages affected</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Suggest cautiously: I would rather see spam than miss good mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Account</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use the shared setting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What this setting would do</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None with this setting.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Let Chaffinch adjust the shared setting by itself</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shared setting</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This account has its own setting.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This account uses the shared setting. Save to give it its own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>These accounts have their own setting instead: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All accounts use it. Choose an account to give it its own.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Other mail it moves (%Ln)</source>
        <translation>
            <numerusform>Other mail it moves (%Ln)</numerusform>
            <numerusform>Other mail it moves (%Ln)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Spam it misses (%Ln)</source>
        <translation>
            <numerusform>Spam it misses (%Ln)</numerusform>
            <numerusform>Spam it misses (%Ln)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Spam it catches (%Ln)</source>
        <translation>
            <numerusform>Spam it catches (%Ln)</numerusform>
            <numerusform>Spam it catches (%Ln)</numerusform>
        </translation>
    </message>
    <message>
        <source>There is no mail to try this setting on yet.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At {0}, Chaffinch would catch {1} of your {2} recent spam messages.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It would move none of your other mail.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>It would also move %Ln of your other messages: check below whether that is spam too.</source>
        <translation>
            <numerusform>It would also move %Ln of your other messages: check below whether that is spam too.</numerusform>
            <numerusform>It would also move %Ln of your other messages: check below whether that is spam too.</numerusform>
        </translation>
    </message>
    <message>
        <source>New mail to {1} goes to Junk when Chaffinch is at least {0} sure.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>New mail goes to Junk when Chaffinch is at least {0} sure.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Going by your recent mail, {0} would suit you better.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Use {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Try it first</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ThresholdPicker</name>
    <message>
        <source>Catch more spam</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Balanced (recommended)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Protect good mail</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Threshold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Exact threshold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>How sure must Chaffinch be before it moves a message to Junk?</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>TrainingCard</name>
    <message>
        <source>Progress</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drop spam here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drop good mail here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back up…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Restore…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Restore</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start over…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Teach Chaffinch with mail that you saved from a mail program (.eml or mbox files, or a Maildir folder).</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What Chaffinch has learned</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Keep a copy of it, for example to take to a new computer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved as {0}. It contains text from your mail, so keep it private.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Chaffinch has forgotten what it learned, and is starting again.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Learned from {0} spam and {1} good messages.</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>Skipped %Ln that could not be read.</source>
        <translation>
            <numerusform>Skipped %Ln that could not be read.</numerusform>
            <numerusform>Skipped %Ln that could not be read.</numerusform>
        </translation>
    </message>
    <message>
        <source>Learning…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Back up</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Backing up…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Restore from {0}?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It replaces what Chaffinch has learned, your rules, your address books and your choices about senders. Your mail is not touched.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The backup has been restored.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Forget everything that Chaffinch has learned?</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It then learns again from your mailbox. Your mail is not touched.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start over</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>One moment…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>Answer a question…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open Chaffinch</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Check now</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Quit</source>
        <translation type="unfinished"></translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) in your Inbox may be a scam</source>
        <translation>
            <numerusform>%Ln message in your Inbox may be a scam</numerusform>
            <numerusform>%Ln messages in your Inbox may be scams</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln message(s) in Junk may be good</source>
        <translation>
            <numerusform>%Ln message in Junk may be good</numerusform>
            <numerusform>%Ln messages in Junk may be good</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>_AccountDialog</name>
    <message>
        <source>Saving…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>_AccountRow</name>
    <message>
        <source>Folders…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Sign-in…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
</TS>
