"""The fantasy battle's pictures: its ground, models, markers and cards."""
