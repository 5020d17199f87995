"""Plans, journals and executes moves on the server."""
