"""The sheets on which roles, Tactics cards and fighters are chosen before a battle."""

from collections.abc import Collection
from functools import partial

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning import sets
from wartable.underhive.content import FighterCard, Service
from wartable.underhive.options import Pick, Take
from wartable.underhive.scenarios.muster import card_taken
from wartable.underhive.state import Place
from wartable.underhive.words import cite
from wartable_app.art import palette, panels, text
from wartable_app.tables.kit import Host
from wartable_app.tables.underhive import fighter_tiles, roles
from wartable_app.tables.underhive.builder.parts import PROSE
from wartable_app.tables.underhive.mode import Deciding
from wartable_app.tables.underhive.setting_up.marking import Marking
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Divider,
    Flow,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Spacer,
    Stack,
    Text,
    Widget,
)

_ROLES = {"attack": (0, roles.ATTACK_ICON), "defend": (-1, roles.DEFENCE_ICON)}


class ChoosingRole(Deciding):
    title = "role"

    def handles(self, option: Option) -> bool:
        return True

    def sheet(self) -> Widget:
        scenario = self.battle.scenario
        cards = [self._role(each) for each in self.decision.options if isinstance(each, Pick)]
        links = Row(
            RuleLink(cite(f"scenario.{scenario.rules}"), "The scenario's rules"),
            RuleLink(self.decision.rule),
            gap=24,
            justify="centre",
        )
        sheet = Panel(
            Label(scenario.name, text.Style(34, palette.GOLD, "display"), align="centre"),
            Text(scenario.text, text.PROMPT.coloured(palette.MUTED), align="centre"),
            Row(*cards, gap=18, padding=(0, 8)),
            links,
            padding=28,
            gap=12,
            width=860,
            anchor="centre",
            name="sheet",
        )
        return Stack(sheet, grow=1)

    def _role(self, option: Pick) -> Widget:
        scenario, (index, icon) = self.battle.scenario, _ROLES[option.what]
        role = scenario.roles[index]
        return Panel(
            Row(Icon(icon, 34, palette.GOLD), Label(str(option), text.NAME), gap=12),
            Divider(),
            Caption("Crew"),
            Text(roles.crew(role)),
            Caption("Tactics"),
            Text(roles.tactics(role)),
            Caption("To win"),
            Text(scenario.goals[index]),
            look=panels.BUTTON,
            on_click=partial(self.host.choose, option),
            padding=20,
            gap=6,
            min_height=290,
            grow=1,
            name=f"role {option.what}",
        )


class PickingTactics(Marking):
    title = "Tactics"
    heading = "Tactics cards"
    advice = "Choose your cards in secret. Each can be played once."
    confirmation = "Take these cards"
    limit = "This scenario gives you {} cards."

    def candidates(self) -> Collection[str]:
        return self.battle.content.tactics

    def card(self, key: str, tick: Widget) -> Panel:
        card, colour = self.battle.content.tactics[key], palette.side(self.decision.seat)
        stand_in = "Its wording is a stand-in for that of the printed card."
        return Panel(
            Row(Text(card.name, text.Style(18, face="display"), grow=1), tick, gap=6),
            Text(card.text, PROSE),
            Spacer(),
            Row(
                Caption(card.house, colour) if card.house else Caption("Any gang"),
                Spacer(),
                Badge("Approximate", icon="tilde", tooltip=stand_in) if card.approximate else None,
                align="centre",
            ),
            padding=(12, 10),
            gap=4,
        )


class _MarkingFighters(Marking):
    def candidates(self) -> Collection[str]:
        return self.battle.fighter

    def card(self, key: str, tick: Widget) -> Panel:
        fighter, content = self.battle.fighter[key], self.battle.content
        card = self.battle.card(fighter)
        return Panel(
            *fighter_tiles.summary(content, card, fighter.seat, tick),
            padding=(10, 6, 12, 10),
            gap=3,
        )


class PickingCrew(_MarkingFighters):
    title = "crew"
    heading = "Your crew"
    advice = "Choose your crew in secret. Click a fighter to bring them, or to leave them behind."
    confirmation = "Bring this crew"
    limit = "Your crew has room for only {}."

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._strongest = list(self.picks)[: self.run.most]
        self.marked = list(self._strongest)
        takes = [each for each in decision.options if isinstance(each, Take)]
        self._takes = {card_taken(each): each for each in takes}
        self._chosen: dict[str, FighterCard] = {}
        for key in self.picks:
            self._equip(key, sets.dearest(battle, battle.fighter[key]))

    def _equip(self, key: str, number: int) -> None:
        """A fighter with several equipment sets has a button for each."""
        fighter, content = self.battle.fighter[key], self.battle.content
        cards = sets.cards_of(self.battle, fighter)
        self.picks[key], self._chosen[key] = self._takes[key, number], cards[number]
        if len(cards) == 1:
            return
        buttons = [
            Button(
                f"Set {index + 1}",
                partial(self._switch, key, index),
                kind="primary" if index == number else "plain",
                tooltip=fighter_tiles.card_tip(content, card, fighter.seat),
                size=14,
                height=26,
                name=f"set {key} {index}",
            )
            for index, card in enumerate(cards)
        ]
        summary = fighter_tiles.summary(content, cards[number], fighter.seat, self._ticks[key])
        self._cards[key].set(*summary, Flow(*buttons, gap=6))

    def _switch(self, key: str, number: int) -> None:
        self._equip(key, number)
        self.mark(self.marked)

    def handles(self, option: Option) -> bool:
        return True

    def note(self) -> str:
        battle, seat = self.battle, self.decision.seat
        player = battle.players[seat]
        earlier = dict(zip(player.picked, player.picked_sets, strict=False))
        cards = [sets.cards_of(battle, battle.fighter[e])[earlier.get(e, 0)] for e in player.picked]
        others = [
            battle.card(each)
            for each in battle.fighters
            if each.seat == seat
            and (each.place is Place.WAITING or battle.card(each).service is Service.HIRED_GUN)
        ]
        worth = sum(
            each.cost for each in (*cards, *others, *map(self._chosen.__getitem__, self.marked))
        )
        names = ", ".join(f"{each.name} ({each.type})" for each in others)
        return f"Worth {worth:,} credits{f', with {names}' if others else ''}."

    def tools(self) -> list[Widget]:
        return [
            RuleLink("underhive.scenario.underdog", "The cheaper crew gains cards", anchor="left"),
            Button("The strongest", partial(self.mark, self._strongest), icon="auto-fix"),
            Button("Clear", partial(self.mark, ()), icon="close"),
        ]


class ExcusingSentries(_MarkingFighters):
    title = "sentries"
    heading = "Excused from the watch"
    advice = "The sentries are drawn at random. Mark any fighters to keep out of the draw."
    confirmation = "Draw the sentries"
    limit = "Enough must be left to stand watch: only {} can be excused."


class PickingTunnellers(_MarkingFighters):
    title = "tunnels"
    heading = "Through the tunnels"
    advice = "Mark any fighters to stay off the table, and come up anywhere as round 1 ends."
    confirmation = "Go on to deploy"
    limit = "Your tunnels have room for only {}."


class NamingQuarry(_MarkingFighters):
    title = "grudge"
    heading = "The grudge"
    advice = "Mark the enemy that the raid has come for."
    confirmation = "Name this enemy"
    limit = "The raid has come for {} enemy."


class NamingCaptive(_MarkingFighters):
    title = "captive"
    heading = "The captive"
    advice = "Mark the fighter of yours that starts in chains. The rest may come to the rescue."
    confirmation = "Name this captive"
    limit = "The enemy holds {} of your fighters."


class GroupingStragglers(_MarkingFighters):
    title = "stragglers"
    heading = "A group of stragglers"
    advice = "Mark the fighters who arrive together. Each group rolls, and starts anywhere on a 6."
    confirmation = "Make this group"
    limit = "Only {} are left."
