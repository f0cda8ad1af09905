"""The activation of a player's one fighter, and what a kill or a fall would be worth."""

from collections.abc import Iterator

from wartable.arena import falls
from wartable.arena.battle import Battle as Arena
from wartable.engine.words import uncapitalised
from wartable.underworlds import rounds
from wartable.underworlds.battle import Battle
from wartable.underworlds.preview import Note
from wartable.underworlds.sheets import fighter_sheet
from wartable.underworlds.state import MOVE, Fighter
from wartable_app.art import palette, text
from wartable_app.tables.arena import terms
from wartable_app.tables.underworlds.activation import Activating
from wartable_app.tables.underworlds.camera import Spot
from wartable_app.tables.underworlds.mode import Aim, named
from wartable_app.tables.underworlds.picking import Striking
from wartable_app.widgets import Words


def in_the_arena(battle: Battle) -> Arena:
    assert isinstance(battle, Arena)
    return battle


def _is_inglorious(battle: Arena, fighter: Fighter, harm: int) -> bool:
    """Whether that much damage would cost its player glory."""
    if not (harm and battle.turn == fighter.seat and battle.players[fighter.seat].glory):
        return False
    sheet = fighter_sheet(battle, fighter)
    return fighter.wounds + harm >= sheet.wounds and not sheet.profile.becomes


def _stakes(battle: Arena, aim: Aim) -> Iterator[Note]:
    if falls.has_a_price(battle, battle.fighter[aim.strike.target].seat):
        yield Note("Headtaker: a kill steals 1 too", terms.HEADTAKER.rule, True)
    if _is_inglorious(battle, battle.fighter[aim.fighter], aim.harm):
        yield Note("Inglorious Death: you lose 1 glory", terms.INGLORIOUS_DEATH.rule, False)


def _with_stakes(battle: Battle, aim: Aim | None) -> Aim | None:
    return aim and aim._replace(stakes=tuple(_stakes(in_the_arena(battle), aim)))


class Attacking(Striking):
    def aim(self, spot: Spot | None) -> Aim | None:
        return _with_stakes(self.battle, super().aim(spot))


class Acting(Activating):
    def aim(self, spot: Spot | None) -> Aim | None:
        return _with_stakes(self.battle, super().aim(spot))

    def is_pointing(self, spot: Spot | None) -> bool:
        """Whether a click there would act."""
        return bool(spot and (self.aim(spot) or spot.at in self._reach()))

    def instruction(self, spot: Spot | None) -> Words | None:
        if self.selected is None:
            return self.decision.prompt
        if self.is_pointing(spot):
            return self._warning(spot) or super().instruction(spot)
        if self._targets():
            return super().instruction(spot)
        name = named(self._fighter)
        if self._means(MOVE):
            return ["Click a lit hex to move ", name, ". No enemy is within reach."]
        if self.decision.kind != "activation":
            return self.decision.prompt
        if fault := rounds.activation_fault(self._fighter):
            return [name, f" {uncapitalised(fault.reason)} Draw a gambit or pass."]
        return [name, " can’t move or attack. Pick another action, draw a gambit, or pass."]

    def _warning(self, spot: Spot | None) -> Words | None:
        if not (spot and self._journey) or self.aim(spot) or spot.at not in self._journey.ends:
            return None
        if not _is_inglorious(
            in_the_arena(self.battle), self._fighter, self._journey.harm(spot.at)
        ):
            return None
        loss = text.strong(
            "An Inglorious Death: you lose 1 glory.", palette.DANGER_TEXT, text.PROMPT
        )
        return [named(self._fighter), " would fall on the way. ", loss]
