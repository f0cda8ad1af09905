"""Founding, hiring, trading, gear and Advancements."""
