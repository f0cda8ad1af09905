"""A scenario at a glance: what each side must do, and what it is given."""

from wartable.engine.words import counted
from wartable.underhive.content import Role, Scenario
from wartable_app.art import palette, panels, text
from wartable_app.widgets import Caption, Icon, Panel, Row, Spacer, Text, Widget

ATTACK_ICON, DEFENCE_ICON = "sword-cross", "shield-half-full"
_ICONS = {
    "tunnel-skirmish": "pistol",
    "the-trap": "arrow-collapse-all",
    "forgotten-riches": "treasure-chest",
    "the-marauders": "run-fast",
    "sneak-attack": "eye-off",
    "smash-and-grab": "ammunition",
    "stand-off": "sword-cross",
    "looters": "sack",
    "ambush": "target-account",
    "border-dispute": "flag-variant",
    "sabotage": "bomb",
    "rescue-mission": "handcuffs",
}
_CREWS = {
    "custom": "Up to {} fighters, chosen by the player.",
    "random": "{} fighters, drawn at random.",
    "sentries": "{} sentries, drawn at random.",
}


def crew(role: Role) -> str:
    return _CREWS[role.crew].format(role.size) if role.size else "A crew chosen by the player."


def tactics(role: Role) -> str:
    if not role.tactics:
        return "No Tactics cards to start with."
    how = "chosen in secret" if role.picks_tactics else "drawn at random"
    return f"{counted(role.tactics, 'Tactics card')}, {how}."


def icon(scenario: Scenario) -> str:
    return _ICONS.get(scenario.rules, "flag")


def briefs(scenario: Scenario) -> list[Widget]:
    titles = [("Both gangs", "flag")]
    if scenario.has_attacker:
        titles = [("Attacker", ATTACK_ICON), ("Defender", DEFENCE_ICON)]
    return [
        Panel(
            Row(Icon(glyph, 16, palette.GOLD), Caption(title, palette.GOLD), gap=8, align="centre"),
            Text(scenario.goals[-side], text.NOTE.coloured(palette.TEXT)),
            Spacer(),
            Text(
                f"{crew(scenario.roles[side])}\n{tactics(scenario.roles[side])}",
                text.SMALL,
            ),
            look=panels.WELL,
            padding=(12, 8),
            gap=3,
        )
        for side, (title, glyph) in enumerate(titles)
    ]
