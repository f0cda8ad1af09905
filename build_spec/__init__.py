"""The standalone build. See docs/building.md."""
