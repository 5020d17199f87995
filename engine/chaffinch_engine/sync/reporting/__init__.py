"""Reports to the user through the mailbox: the `$Phishing` keyword and the daily digest."""
