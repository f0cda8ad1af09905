"""The tray that lies beside the fighters, and the dice on it."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence

import pygame
from pygame import Surface

from wartable.engine.events import Dice, Event
from wartable.engine.words import counted
from wartable.underworlds import standing
from wartable.underworlds.battle import Battle
from wartable.underworlds.dice import DICE, symbol_name
from wartable.underworlds.options import PickFighter, PickSeat
from wartable_app.art import dice as dice_art
from wartable_app.art import marks, palette, panels, text
from wartable_app.art.paint import stamp
from wartable_app.tables.underworlds.clash import Clash
from wartable_app.tables.underworlds.warband_reader import portrait
from wartable_app.widgets import (
    Caption,
    Column,
    Divider,
    Flow,
    Image,
    Label,
    Panel,
    Point,
    Row,
    RuleLink,
    Scroll,
    Text,
    Tip,
    Watched,
    Widget,
    Words,
)

WIDTH = 300
_SUCCESSES = ("hit", "critical hit")


class Die(Widget):
    tumble = Watched[float]()
    """The share of its roll that is still to come."""

    def __init__(
        self, dice: Dice, index: int, pick: Callable[[], object] | None, picked: bool
    ) -> None:
        self._kind, self._face, self._index = dice.die, str(dice.faces[index]), index
        self._look: dice_art.Look = "plain"
        if dice.successes:
            self._look = "success" if dice.successes[index] else "failure"
        tooltip = f"{symbol_name(self._face)}: {self._look}".removesuffix(": plain")
        super().__init__(on_click=pick, width=48, height=48, name=f"die:{index}", tooltip=tooltip)
        self._picked = picked
        self.tumble = 0

    def tooltip_at(self, pos: Point) -> Tip | None:
        """Clear of the tray, whose words and buttons it would hide."""
        tray = next((each for each in self.lineage() if each.name == "tray"), self)
        return Tip(tray.rect, self.tooltip) if self.tooltip else None

    def draw(self, surface: Surface) -> None:
        size, (x, y) = self.rect.width, self.rect.center
        if self.tumble:
            left, faces = self.tumble**2, DICE[self._kind].faces
            face = faces[int(left * 9 + self._index * 2) % len(faces)]
            turn = left * (500 + 70 * self._index) * (-1) ** self._index
            sprite = pygame.transform.rotozoom(dice_art.die(self._kind, face, size), turn, 0.92)
            stamp(surface, sprite, (x, y - abs(math.sin(left * 8)) * self.px(10) * self.tumble))
            return
        if self.clickable:
            ring = palette.GOLD if self.hovered else palette.GOLD_EDGE
            box = self.rect.inflate(self.px(5), self.px(5))
            panels.draw_box(surface, box, None, ring, self.px(10), max(1, self.px(2)))
        stamp(surface, dice_art.die(self._kind, self._face, size, self._look), (x, y))
        if self._picked:
            badge = marks.badge("undo", self.px(24), palette.GOLD)
            stamp(surface, badge, (self.rect.right - self.px(4), self.rect.top + self.px(4)))


def dice_row(
    dice: Dice,
    picks: Mapping[int, Callable[[], object]] | None = None,
    picked: Collection[int] = (),
) -> Widget:
    if not dice.faces:
        return Label("No dice", text.NOTE)
    indices = range(len(dice.faces))
    return Flow(*(Die(dice, i, (picks or {}).get(i), i in picked) for i in indices), gap=8)


def _roll(event: Event, battle: Battle, dice: Widget | None) -> Widget:
    assert event.dice is not None
    seat = event.seat or 0
    fighter = battle.fighter.get(event.data.get("fighter", ""))
    name = fighter.name if fighter else battle.players[seat].name
    words: Words = [text.strong(f"{name}  ", palette.side(seat), text.NOTE), event.note]
    return Column(Text(words, text.SMALL, max_lines=3), dice or dice_row(event.dice), gap=6)


def clash_parts(clash: Clash, battle: Battle, last_dice: Widget | None = None) -> list[Widget]:
    """`last_dice` takes the place of the latest roll's."""
    opening, verdict = clash.opening, clash.verdict
    title = "Roll-off" if opening.kind == "roll-off" else opening.title
    parts: list[Widget] = [Text(title, text.Style(18, face="display"), max_lines=2)]
    if opening.kind == "attack" and not clash.rolls:
        parts.append(Text(opening.note, text.NOTE))
    for roll in clash.rolls:
        parts.append(_roll(roll, battle, last_dice if roll is clash.rolls[-1] else None))
    if verdict:
        good = verdict.kind in ("cast", "roll-off-won") or verdict.data.get("outcome") in _SUCCESSES
        style = text.STAT.coloured(palette.GOLD if good else palette.TEXT)
        why = Text(verdict.note, text.NOTE, grow=1)
        parts += [Divider(), Text(verdict.title, style), Row(why, RuleLink(verdict.rule), gap=8)]
    return parts


def stakes(clash: Clash, battle: Battle, log: Sequence[Event]) -> list[Widget]:
    """How an attack ends if nothing more is done, unless the verdict already says it all."""
    found = standing.as_it_stands(battle, log) if clash.opening.kind == "attack" else None
    told = found and clash.verdict and clash.verdict.data.get("outcome") == found.outcome == "miss"
    return [as_it_stands(str(found))] if found and not told else []


def as_it_stands(sentence: str) -> Widget:
    return Column(Caption("As it stands"), Text(sentence, text.STRONG), gap=2)


def fighter_choice(battle: Battle, pick: PickFighter, choose: Callable[[], object]) -> Widget:
    fighter = battle.fighter[pick.fighter]
    upgrades = len(battle.upgrades(fighter))
    row = Row(
        portrait(battle.content.fighters[fighter.card], fighter.seat, 36),
        Label(fighter.name, text.STRONG, may_shorten=True, grow=1),
        Label(counted(upgrades, "upgrade"), text.SMALL) if upgrades else None,
        gap=8,
    )
    return Panel(row, look=panels.BUTTON, on_click=choose, padding=(6, 2), name=f"choice:{pick}")


def seat_choice(battle: Battle, pick: PickSeat, asked: int, choose: Callable[[], object]) -> Widget:
    seat = pick.seat
    row = Row(
        Image(lambda size: marks.side_mark(seat, size[0] * 2 // 5), width=18, height=22),
        Label(
            battle.players[seat].name, text.STRONG.coloured(palette.side(seat)), may_shorten=True
        ),
        Label("(you)", text.NOTE) if seat == asked else None,
        gap=7,
        justify="centre",
    )
    return Panel(row, look=panels.BUTTON, on_click=choose, padding=8, name=f"choice:{pick}")


def tray(*parts: Widget | None) -> Widget:
    content = Scroll(Column(*parts, gap=8, padding=4))
    return Panel(content, look=panels.GILDED, padding=10, name="tray")
