"""The workshop, where players keep their own content. See docs/workshop.md."""
