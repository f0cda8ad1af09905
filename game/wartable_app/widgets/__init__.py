"""The widget layer that every screen stands on."""
