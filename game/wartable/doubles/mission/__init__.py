"""Primary and secondary missions, their actions and markers, and the score."""
