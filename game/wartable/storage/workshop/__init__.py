"""The player's own content files: listing, starting, installing and putting them aside."""
