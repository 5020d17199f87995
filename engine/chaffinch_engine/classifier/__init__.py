"""From a message to the log-odds that it is spam. No I/O."""
