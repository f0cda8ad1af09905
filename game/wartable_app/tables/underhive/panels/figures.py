"""How a fighter stands, as a figure to draw and in words."""

from typing import NamedTuple

from pygame import Surface

from wartable.engine.words import counted
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter, Phase, Place, Posture
from wartable.underhive.status import Status, status
from wartable.underhive.words import cite
from wartable_app.tables.underhive.art import fighters
from wartable_app.tables.underhive.art.fighters import Figure
from wartable_app.widgets import Image, Size, Widget

_POSTURES: dict[Posture, fighters.Posture] = {
    Posture.UPRIGHT: "standing",
    Posture.PINNED: "pinned",
    Posture.INJURED: "injured",
}
_ELSEWHERE = {
    Place.HOME: "Not in the crew",
    Place.WAITING: "To be set up",
    Place.OUT: "Out of Action",
    Place.FLED: "Fled",
    Place.LEFT: "Got away",
}
_MOST_FLESH_BADGE = 9


class Condition(NamedTuple):
    badge: str
    name: str
    rule: str


def is_acting(battle: Battle, fighter: Fighter) -> bool:
    activation = battle.state.activation
    return activation is not None and activation.fighter == fighter.id


def has_activated(battle: Battle, fighter: Fighter) -> bool:
    """Whether it has no part left to play in this Action phase."""
    state = battle.state
    to_come = fighter.ready or fighter.id in state.group or is_acting(battle, fighter)
    return state.phase in (Phase.TURN, Phase.ACTIVATION) and not (to_come or fighter.sentry)


def conditions(battle: Battle, fighter: Fighter) -> list[Condition]:
    """All that ails or marks it, besides its status."""
    activation, flesh = battle.state.activation, fighter.flesh_wounds
    aiming = activation is not None and activation.fighter == fighter.id and activation.aim > 0
    flesh_badge = f"flesh-{min(flesh, _MOST_FLESH_BADGE)}"
    every = (
        (flesh, flesh_badge, counted(flesh, "Flesh Wound"), "injury.flesh-wound"),
        (fighter.broken, "broken", "Broken", "broken.no-actions"),
        (fighter.burning, "blaze", "On fire", "trait.blaze"),
        (fighter.blinded, "blinded", "Blinded", "trait.flash-blinded"),
        (fighter.empty, "no-ammo", "Out of Ammo", "shooting.out-of-ammo"),
        (fighter.sentry, "sentry", "Sentry", "scenario.sentries"),
        (fighter.traps, "trap", "Carries a trap", "tactics.set-trap"),
        (aiming, "aiming", "Aiming", "action.aim"),
    )
    return [Condition(badge, name, cite(rule)) for holds, badge, name, rule in every if holds]


def figure_of(battle: Battle, fighter: Fighter) -> Figure:
    card = battle.card(fighter)
    glyph = battle.content.weapons[card.arms[0].weapon].glyph if card.arms else ""
    if fighter.place is not Place.TABLE:
        gone = fighter.place is not Place.WAITING
        return Figure(glyph or "fist", fighter.seat, card.rank, spent=gone)
    spent = has_activated(battle, fighter)
    badges = (*["activated"] * spent, *(each.badge for each in conditions(battle, fighter)))
    return Figure(
        glyph or "fist",
        fighter.seat,
        card.rank,
        fighter.facing,
        _POSTURES[fighter.posture],
        spent,
        badges,
    )


def status_name(battle: Battle, fighter: Fighter) -> str:
    if fighter.tunnelling:
        return "In the tunnels"
    if fighter.place is Place.HOME and fighter.id in battle.state.mission.captives:
        return "Captive"
    return _ELSEWHERE.get(fighter.place) or status(battle, fighter).value


def standing(battle: Battle, fighter: Fighter) -> str:
    """Such as "Ready, Pinned"."""
    if fighter.place is not Place.TABLE:
        return status_name(battle, fighter)
    if is_acting(battle, fighter):
        turn = "Acting"
    elif has_activated(battle, fighter):
        turn = "Activated"
    else:
        turn = "Sentry" if fighter.sentry else "Ready" * fighter.ready
    now = status(battle, fighter)
    words = (turn, now.value * (now is not Status.ACTIVE), "Broken" * fighter.broken)
    return ", ".join(filter(None, words)) or now.value


def portrait(figure: Figure, size: float) -> Widget:
    def picture(room: Size) -> Surface:
        return fighters.portrait(figure, round(min(room) * 0.42))

    return Image(picture, width=size, height=size)
