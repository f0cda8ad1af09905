"""The files of Underworlds: boards and content."""
