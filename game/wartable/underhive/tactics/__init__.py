"""Tactics cards: when they may be played, and the effects that they are made of."""
