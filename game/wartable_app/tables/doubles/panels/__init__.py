"""The panels round the board of Doubles."""
