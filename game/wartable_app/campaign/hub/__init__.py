"""A campaign's home screen, and what opens from it."""
