"""The pictures of Doubles."""
