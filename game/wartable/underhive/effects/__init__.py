"""What each trait, attachment, armour, piece of wargear and skill does to an attack.

Importing this package registers them as hooks. Those that are an action, or that change one
other rule, are found with that rule.
"""

from wartable.underhive.effects import gear, skills, traits

__all__ = ["gear", "skills", "traits"]
