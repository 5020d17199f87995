"""Desktop integration: tray, notifications, autostart, single instance and memory use."""
