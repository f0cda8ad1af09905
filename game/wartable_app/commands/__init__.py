"""What each command of `wartable` does. Only `play` loads pygame, and only once it needs to."""
