"""Server discovery, TLS verification, OAuth and credential storage."""
