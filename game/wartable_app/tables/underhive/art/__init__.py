"""The pictures of Underhive: the deck, its pieces and the fighters."""
