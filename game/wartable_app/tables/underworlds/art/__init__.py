"""The pictures of Underworlds: the cavern, its features, overlays and the menu's vignette."""
