"""A game as people and bots play it at one screen. Nothing here draws or imports pygame."""
