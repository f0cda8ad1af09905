"""One fighter as it is now: its card with every modifier, and the buttons of its actions."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect, Surface

from wartable.underworlds.actions import COMMON_ACTIONS
from wartable.underworlds.content import Card
from wartable.underworlds.faults import Fault
from wartable.underworlds.sheets import FighterSheet, WeaponSheet
from wartable_app.art import marks, palette, panels, text, tokens
from wartable_app.art.illustration import illustration
from wartable_app.art.paint import stamp
from wartable_app.tables.underworlds import pieces
from wartable_app.tables.underworlds.cards import approximate, card_in_full, hue_of
from wartable_app.widgets import (
    Badge,
    Button,
    Column,
    Flow,
    Grid,
    Icon,
    Label,
    Panel,
    Point,
    Row,
    Scroll,
    Stack,
    Text,
    Tip,
    Widget,
    Words,
)

_MOST_BADGES = 5
_NAME = text.Style(15, face="semibold")


class Banner(Widget):
    def __init__(self, sheet: FighterSheet, inspect: Callable[[], object] | None = None) -> None:
        super().__init__(on_click=inspect, height=76, name="banner")
        self.tooltip = "Click for both sides of its card." if inspect else ""
        self._sheet = sheet

    @property
    def wording(self) -> str:
        return self._sheet.fighter.name

    def draw(self, surface: Surface) -> None:
        rect, px, piece = self.rect, self.px, pieces.piece_of(self._sheet)
        colour = palette.side(piece.seat)
        surface.blit(illustration(None, colour, rect.size, centre=0.16, corner=px(7)), rect)
        token = tokens.token(piece.glyph, piece.seat, px(28), False, piece.inspired)
        stamp(surface, token, (rect.left + px(44), rect.centery))
        left, room = rect.left + px(86), rect.width - px(92)
        pale = text.SMALL.coloured(palette.mix(colour, palette.WHITE, 0.6))
        title = text.NAME if len(self.wording) < 12 else text.Style(19, face="display")
        for words, style, y in ((self.wording, title, 21), (pieces.status(self._sheet), pale, 44)):
            style = style.scaled(self.scale)
            text.draw(surface, text.ellipsise(words, style, room), style, (left, rect.top + px(y)))
        pips = marks.wound_pips(piece.left, piece.wounds, px(17), False)
        surface.blit(pips, pips.get_rect(midleft=(left - px(4), rect.top + px(63))))
        for card, box in self._upgrades():
            stamp(surface, marks.badge(card.glyph, box.width, pieces.UPGRADE_COLOUR), box.center)

    def _upgrades(self) -> list[tuple[Card, Rect]]:
        """As many as there is room for, from the right."""
        side = self.px(20)
        box = Rect(0, 0, side, side).move_to(bottomright=self.rect.bottomright).move(-3, -3)
        cards = self._sheet.upgrades[:_MOST_BADGES]
        return [(card, box.move(-index * side, 0)) for index, card in enumerate(cards)]

    def tooltip_at(self, pos: Point) -> Tip | None:
        for card, box in self._upgrades():
            if box.collidepoint(pos):
                return Tip(box, partial(card_in_full, card))
        return super().tooltip_at(pos)


def _stat(icon: str, value: int, printed: int, name: str) -> Widget:
    """A modified value is gold, with an arrow."""
    colour = palette.TEXT if value == printed else palette.GOLD
    arrow = "" if value == printed else "↑" if value > printed else "↓"
    figure = Row(
        Icon(icon, 16),
        Label(f"{value}{arrow}", text.STAT.coloured(colour)),
        gap=6,
        justify="centre",
    )
    return Column(figure, Label(name, text.SMALL, align="centre"), grow=1)


def _weapon(weapon: WeaponSheet) -> Widget:
    def fact(icon: str, words: str) -> Widget:
        return Row(Icon(icon, 13), Label(words, text.SMALL), gap=3)

    name = text.Run(weapon.name, _NAME.coloured(palette.FAINT) if weapon.fault else _NAME)
    return Panel(
        Text([name, f"  {', '.join(weapon.keywords)}"], text.SMALL.coloured(palette.LINK)),
        Flow(
            fact("hex", f"Range {weapon.range}"),
            fact(weapon.symbol, f"{weapon.dice} {weapon.symbol.title()}"),
            fact("critical", f"{weapon.damage} dmg"),
            gap=8,
        ),
        look=panels.DISABLED if weapon.fault else panels.INSET,
        padding=(8, 3),
        gap=0,
        tooltip=weapon.fault.reason if weapon.fault else weapon.text,
    )


def _line(icon: str, colour: str, words: Widget) -> Widget:
    words.grow = 1
    return Row(Icon(icon, 14, colour, anchor="top", height=19), words, gap=6)


def _attached(card: Card, inspect: Callable[[Card], object]) -> Widget:
    colour = palette.mix(hue_of(card), palette.WHITE, 0.45)
    name = Label(card.name, text.Style(14, colour, "semibold"), may_shorten=True)
    return Row(
        Icon(card.glyph, 15, colour),
        name,
        gap=6,
        on_click=partial(inspect, card),
        tooltip=partial(card_in_full, card),
    )


def details(sheet: FighterSheet, inspect: Callable[[Card], object]) -> Widget:
    profile, fighter = sheet.profile, sheet.fighter
    stats = Row(
        _stat("move", sheet.move, profile.move, "Move"),
        _stat(sheet.defence_symbol, sheet.defence, profile.defence, sheet.defence_symbol.title()),
        _stat("heart", sheet.wounds, profile.wounds, "Wounds"),
        _stat("channel", sheet.wizard, profile.wizard, "Wizard") if sheet.wizard else None,
    )
    inspire = None
    if profile.inspire_text and not fighter.inspired:
        progress = "".join(f" {tally}." for tally in sheet.inspire)
        words: Words = [
            f"Inspires: {profile.inspire_text}",
            text.strong(progress, palette.GOLD, text.SMALL),
        ]
        inspire = _line("star", palette.GOLD, Text(words, text.Style(14, palette.MUTED, "italic")))
    chips: list[Widget] = [
        Badge(f"{number} {name}", pieces.COUNTER_COLOUR, pieces.counter_glyph(name))
        for name, number in Counter(fighter.counters).items()
    ]
    if profile.approximate:
        chips.append(approximate())
    keywords = ", ".join([*(["leader"] if profile.leader else []), *profile.keywords]).title()
    ability = f"{keywords}. {profile.text}".strip() if keywords else profile.text
    return Column(
        stats,
        *map(_weapon, sheet.weapons),
        *(_attached(card, inspect) for card in (*sheet.upgrades, *sheet.gambits)),
        inspire,
        Flow(*chips, gap=6) if chips else None,
        Text(ability, text.SMALL) if ability else None,
        *(Text(each, text.SMALL.coloured(palette.GOLD)) for each in sheet.modifiers),
        gap=4,
    )


class _ActionButton(Button):
    """Refuses with the rule's reason and its link."""

    may_shorten = True

    def press(self) -> None:
        if self.disabled:
            self.activate()
        else:
            super().press()


class FighterPanel(Panel):
    def __init__(
        self,
        act: Callable[[str], object],
        inspect_fighter: Callable[[str], object],
        inspect_card: Callable[[Card], object],
    ) -> None:
        self._card = Stack(grow=1)
        self._buttons = Grid(columns=2, gap=6, padding=(9, 5, 9, 0))
        super().__init__(
            self._card, self._buttons, padding=(1, 1, 1, 9), gap=0, name="fighter", cached=True
        )
        self._act, self._inspect_fighter, self._inspect_card = act, inspect_fighter, inspect_card
        self._made: dict[str, tuple[FighterSheet, Widget]] = {}
        self._faults: Mapping[str, Fault | None] = {}

    def show(self, sheet: FighterSheet) -> None:
        """Each fighter's part is kept, so that sweeping the pointer over them is quick."""
        key = sheet.fighter.id
        if key not in self._made or self._made[key][0] != sheet:
            kept = sheet._replace(fighter=sheet.fighter.copy())
            banner = Banner(kept, partial(self._inspect_fighter, key))
            body = Scroll(details(sheet, self._inspect_card), grow=1)
            self._made[key] = kept, Column(banner, Column(body, padding=(9, 0), grow=1), gap=4)
            self._card.set(*(part for _, part in self._made.values()))
        for each, (_, part) in self._made.items():
            part.visible = each == key

    def offer(self, faults: Mapping[str, Fault | None]) -> None:
        self._buttons.visible = bool(faults)
        if faults != self._faults:
            self._faults = faults
            self._buttons.set(*(self._button(*each) for each in faults.items()))

    def _button(self, action: str, fault: Fault | None) -> Button:
        return _ActionButton(
            action[:1].upper() + action[1:],
            partial(self._act, action),
            name=f"action:{action}",
            action=f"underworlds.{action}" if action in COMMON_ACTIONS else None,
            disabled=fault.reason if fault else "",
            height=31,
        )

    def highlight(self, action: str | None) -> None:
        for button in self._buttons.children:
            if isinstance(button, Button):
                button.kind = "primary" if button.name == f"action:{action}" else "plain"
