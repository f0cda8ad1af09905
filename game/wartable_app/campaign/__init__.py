"""The screens of the Underhive campaign."""
