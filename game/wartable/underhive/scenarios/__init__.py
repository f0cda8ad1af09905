"""The scenarios: how each is set up, what it changes, and who wins."""
