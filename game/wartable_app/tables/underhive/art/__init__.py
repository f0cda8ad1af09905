"""The pictures of Underhive: the deck, its pieces, fighters, overlays and effects."""
