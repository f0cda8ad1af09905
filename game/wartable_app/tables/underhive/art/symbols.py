"""The glyphs of weapons and actions, for `glyphs.icon`, buttons and tokens."""

ACTIONS = {
    "move": "shoe-print",
    "shoot": "crosshairs-gps",
    "aim": "eye-circle",
    "charge": "charge",
    "take-cover": "take-cover",
    "coup-de-grace": "skull",
    "reload": "ammunition",
    "fight": "sword-cross",
    "retreat": "run-fast",
    "stand-up": "human-handsup",
    "crawl": "crawl",
    "blind-fire": "eye-off",
    "door": "door-sliding",
    "terminal": "console",
    "force": "arm-flex",
    "ductway": "hvac",
    "casket": "treasure-chest",
    "carry": "package-up",
    "turn": "rotate-right",
    "poison": "bottle-tonic-skull",
    "rally": "flag",
    "grapnel": "hook",
    "headbutt": "head-flash",
    "throw": "handball",
    "order": "bullhorn",
    "defile": "spray",
    "trap": "mine",
    "stimm": "needle",
    "tactics": "cards",
}


def action(name: str) -> str:
    """The glyph of an action. Any other name is taken to be a glyph's already."""
    return ACTIONS.get(name, name)
