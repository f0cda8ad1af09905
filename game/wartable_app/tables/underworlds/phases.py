"""All that the table makes of Underworlds' own phases: set-up, rounds and the end phase."""

from types import MappingProxyType

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.view import View
from wartable.underworlds import standing
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.state import ACTIVATIONS, OBJECTIVE_HAND, ROUNDS, Phase
from wartable_app.art import palette
from wartable_app.tables.kit import Stage
from wartable_app.tables.underworlds.board_choice import board_choice
from wartable_app.tables.underworlds.card_standing import idle
from wartable_app.tables.underworlds.cards import Standing
from wartable_app.tables.underworlds.choosing import Choosing
from wartable_app.tables.underworlds.decisions import Decisions
from wartable_app.tables.underworlds.end_phase import Discarding, Scoring
from wartable_app.tables.underworlds.hand import Hand
from wartable_app.tables.underworlds.mode import Deciding, Mode
from wartable_app.tables.underworlds.setting_up import PlacingToken, Weighing
from wartable_app.widgets import Widget

_TURNS = Phase.ACTIVATION, Phase.POWER_STEP
_NAMES = {
    Phase.FEATURES: "Feature tokens",
    Phase.LETHAL_TOKENS: "Lethal hexes",
    Phase.OPENING_HANDS: "Opening hands",
    Phase.ROUND_START: "Roll-off",
    Phase.ACTIVATION: "Action phase",
}


def stage_of(view: View) -> Stage:
    state = view.state
    if state.result:
        return Stage("Game over")
    title = f"Round {state.round} of {ROUNDS}" if state.round else "Set-up"
    taking_turns = state.phase in (*_TURNS, Phase.END_PHASE)
    turn = state.active if taking_turns else view.decision.seat if view.decision else None
    return Stage(title, _NAMES.get(state.phase, state.phase.capitalize()), turn)


class Arranging(Deciding):
    """Choosing and joining boards."""

    def handles(self, option: Option) -> bool:
        return True

    def page(self) -> Widget | None:
        return board_choice(self.host.app, self.host.view, self.host.choose)


class UnderworldsDecisions(Decisions):
    kinds = MappingProxyType(
        {
            **Decisions.kinds,
            "board": (Arranging, "board"),
            "join": (Arranging, "battlefield"),
            "lay-board": (Arranging, "board"),
            "first-board": (Weighing, "roll-off"),
            "first-fighter": (Weighing, "roll-off"),
            "first-turn": (Weighing, "roll-off"),
            "feature": (PlacingToken, "feature token"),
            "lethal-token": (PlacingToken, "lethal hex"),
            "do-over": (Weighing, "opening hand"),
            "surge": (Choosing, "Surges"),
            "score": (Scoring, "end phase"),
            "upgrade": (Choosing, "end phase"),
            "discard-objective": (Discarding, "end phase"),
            "discard-power": (Discarding, "end phase"),
        }
    )

    def title_of(self, decision: Decision) -> str:
        if decision.kind == "activation":
            return f"activation, {decision.about['number']} of {ACTIVATIONS}"
        return super().title_of(decision)


class UnderworldsHand(Hand):
    objective_room = OBJECTIVE_HAND

    def lies_still(self, battle: Battle) -> bool:
        return battle.state.phase in (Phase.POWER_STEP, Phase.END_PHASE)

    def counts_playable(self, battle: Battle) -> bool:
        return battle.state.phase in _TURNS

    def standing(self, battle: Battle, seat: int, card: Card, mode: Mode) -> Standing:
        state = battle.state
        too_late = state.round == ROUNDS and state.phase in (Phase.END_PHASE, Phase.ROUND_END)
        if too_late and card.type != "objective" and not mode.card_option(card.id):
            return idle(card)
        found = super().standing(battle, seat, card, mode)
        playable = state.phase in _TURNS and (found.lit or found.icon == "check")
        if playable and standing.waits_for_next_activation(card):
            return _waiting(battle, seat, found)
        return found


def _waiting(battle: Battle, seat: int, found: Standing) -> Standing:
    """A card for the next activation says whose that is."""
    following = standing.next_activation(battle)
    step = "this" if battle.state.phase is Phase.POWER_STEP else "the coming"
    if following is None:
        detail = f"After {step} power step, the round has no more activations."
        wordings = "No activation follows", "None follows", "None left"
        return found._replace(wordings=wordings, detail=detail, colour=palette.DANGER_TEXT)
    whose = "yours" if following == seat else "the enemy’s"
    if following != seat and len(battle.players) > 2:
        whose = f"for the {battle.players[following].name}"
    short = ("You go next", "You next") if following == seat else ("Foe goes next", "Foe next")
    detail = f"After {step} power step, the next activation is {whose}."
    return found._replace(wordings=short, detail=detail)
