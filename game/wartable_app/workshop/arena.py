"""Arena Mortis in the workshop: it has Underworlds' boards and fighters."""

from wartable_app.workshop.underworlds import SHOWCASE

__all__ = ["SHOWCASE"]
