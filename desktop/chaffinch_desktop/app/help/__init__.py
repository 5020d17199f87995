"""The Help menu and the windows that it opens."""
