"""Rules, authentication, sender reputation and phishing checks. No I/O."""
