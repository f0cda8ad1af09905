"""Entering a battle that was fought with miniatures."""
