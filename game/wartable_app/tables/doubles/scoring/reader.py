"""Both teams' cards in full."""

from wartable.doubles.battle import Battle
from wartable.doubles.mission import outlook
from wartable.doubles.state import Phase
from wartable.engine.words import listed
from wartable_app.art import text
from wartable_app.tables.doubles.scoring import faces
from wartable_app.tables.doubles.scoring.sides import BothTeams
from wartable_app.widgets import Label, Text, Widget


def deck_summary(battle: Battle, team: int) -> str:
    plan = battle.state.mission.plans[team]
    if battle.state.phase in (Phase.MISSION, Phase.SECONDARIES):
        return battle.content.deck.dispositions[plan.disposition].name
    return "Fixed" if plan.fixed else f"Tactical, {len(plan.deck)} to draw"


class CardReader(BothTeams):
    heading, key, rule = "Mission cards", "doubles.cards", "doubles.sequence.mission"
    about = "Each line says what it would score as things stand, and why."

    def summary(self, team: int) -> Widget:
        return Label(deck_summary(self.battle, team), text.NOTE)

    def parts(self, team: int) -> list[Widget]:
        battle, deck = self.battle, self.battle.content.deck
        plan = battle.state.mission.plans[team]
        parts = [faces.live_face(battle, team, each) for each in outlook.prospects(battle, team)]
        piles = {"Scored": plan.achieved, "Discarded": plan.discarded, "In the deck": plan.deck}
        for title, ids in piles.items():
            if ids and battle.state.round:
                names = listed(sorted(deck.card(each).name for each in ids))
                parts.append(Text([text.strong(f"{title}: ", base=text.NOTE), names], text.NOTE))
        return parts
