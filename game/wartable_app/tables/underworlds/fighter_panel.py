"""One fighter as it is now: its card with every modifier, and the buttons of its actions."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import Rect, Surface

from wartable.underworlds.content import Card
from wartable.underworlds.faults import Fault
from wartable.underworlds.sheets import FighterSheet, WeaponSheet
from wartable.underworlds.state import Fighter
from wartable_app.art import marks, palette, panels, text, tokens
from wartable_app.art.illustration import illustration
from wartable_app.art.paint import stamp
from wartable_app.tables.parts import FadingScroll
from wartable_app.tables.underworlds import pieces
from wartable_app.tables.underworlds.action_buttons import ActionButtons
from wartable_app.tables.underworlds.cards import approximate, card_in_full, hue_of
from wartable_app.widgets import (
    Column,
    Divider,
    Flow,
    Icon,
    Image,
    Label,
    Panel,
    Point,
    Row,
    Stack,
    Text,
    Tip,
    Widget,
    Words,
)

_COUNTER_PLACES = ((19, 17), (19, 59), (69, 17), (69, 59))
_SENTENCE_END = re.compile(r"(?<=\.) ")
_NAME_LEFT = 86
_TITLES = (
    text.NAME,
    *(text.Style(size, face="display") for size in (19, 17)),
    text.Style(17, face="semibold"),
)
_NAME = text.Style(15, face="semibold")


class Banner(Widget):
    def __init__(self, sheet: FighterSheet, inspect: Callable[[], object] | None = None) -> None:
        super().__init__(on_click=inspect, height=76, name="banner")
        self.tooltip = "Click for both sides of its card." if inspect else ""
        self._sheet = sheet
        self.adopt([approximate()] if sheet.profile.approximate else [])

    def arrange(self) -> None:
        for flag in self.children:
            box = Rect((0, 0), flag.size_for(self.rect.width))
            flag.place(
                box.move_to(bottomright=self.rect.bottomright).move(-self.px(6), -self.px(2))
            )

    @property
    def wording(self) -> str:
        return self._sheet.fighter.name

    def draw(self, surface: Surface) -> None:
        rect, px, piece = self.rect, self.px, pieces.piece_of(self._sheet)
        colour = palette.side(piece.seat)
        surface.blit(illustration(None, colour, rect.size, centre=0.16, corner=px(7)), rect)
        token = tokens.token(piece.glyph, piece.seat, px(28), False, piece.inspired)
        stamp(surface, token, (rect.left + px(44), rect.centery))
        left, room = rect.left + px(_NAME_LEFT), rect.width - px(_NAME_LEFT + 6)
        pale = text.SMALL.coloured(palette.mix(colour, palette.WHITE, 0.6))
        title, status = self.title_style(), pieces.status(self._sheet)
        if text.width(status, pale.scaled(self.scale)) > room:
            status = pieces.status(self._sheet, brief=True)
        for words, style, y in ((self.wording, title, 21), (status, pale, 44)):
            style = style.scaled(self.scale)
            text.draw(surface, self.shorten(words, style, room), style, (left, rect.top + px(y)))
        surface.blit(*self.pips())
        for counter, number, box in self._counters():
            stamp(surface, pieces.counter_badge(counter, number, box.width), box.center)

    def pips(self) -> tuple[Surface, Rect]:
        """Its wounds, made smaller if they would reach the flag."""
        piece, left, height = (
            pieces.piece_of(self._sheet),
            self.rect.left + self.px(_NAME_LEFT - 4),
            self.px(17),
        )
        room = min((flag.rect.left for flag in self.children), default=self.rect.right) - left
        width = marks.wound_pips(piece.left, piece.wounds, height, False).width
        pips = marks.wound_pips(
            piece.left, piece.wounds, max(1, min(height, height * room // width)), False
        )
        return pips, pips.get_rect(midleft=(left, self.rect.top + self.px(63)))

    def title_style(self) -> text.Style:
        """The largest in which the name is whole."""
        room = self.rect.width - self.px(_NAME_LEFT + 6)
        fits = (e for e in _TITLES if text.width(self.wording, e.scaled(self.scale)) <= room)
        return next(fits, _TITLES[-1])

    def _counters(self) -> list[tuple[str, int, Rect]]:
        px, held = self.px, Counter(self._sheet.fighter.counters).items()
        box = Rect(0, 0, px(22), px(22)).move_to(center=self.rect.topleft)
        places = zip(held, _COUNTER_PLACES, strict=False)
        return [(*each, box.move(px(x), px(y))) for each, (x, y) in places]

    def tooltip_at(self, pos: Point) -> Tip | None:
        for counter, number, box in self._counters():
            if box.collidepoint(pos):
                return Tip(box, pieces.counter_words(counter, number))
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

    terms = weapon.fault.reason if weapon.fault else weapon.text
    name = text.Run(weapon.name, _NAME.coloured(palette.FAINT) if weapon.fault else _NAME)
    return Panel(
        Text([name, f"  {', '.join(weapon.keywords)}"], text.SMALL.coloured(palette.LINK)),
        Flow(
            fact("hex", f"Range {weapon.range}"),
            fact(weapon.symbol, f"{weapon.dice} {weapon.symbol.title()}"),
            fact("critical", f"{weapon.damage} dmg"),
            gap=8,
        ),
        Text(terms, text.SMALL) if terms else None,
        look=panels.DISABLED if weapon.fault else panels.INSET,
        padding=(8, 3),
        gap=0,
    )


def _line(icon: str, colour: str, words: Widget) -> Widget:
    words.grow = 1
    return Row(Icon(icon, 14, colour, anchor="top", height=19), words, gap=6)


def _attached(card: Card, modifiers: Sequence[str], inspect: Callable[[Card], object]) -> Widget:
    """Its name and its brief, which is gold while the card changes the fighter's numbers."""
    colour, prefix = palette.mix(hue_of(card), palette.WHITE, 0.45), f"{card.name}: "
    effects = [each.removeprefix(prefix) for each in modifiers if each.startswith(prefix)]
    name = text.Run(card.name, text.Style(14, colour, "semibold"))
    style = text.SMALL.coloured(palette.GOLD) if effects else text.SMALL
    words = Text([name, f"  {card.brief or ', '.join(effects)}".rstrip()], style)
    return Column(
        _line(card.glyph, colour, words),
        on_click=partial(inspect, card),
        tooltip=partial(card_in_full, card),
    )


def _tile(card: Card, inspect: Callable[[Card], object]) -> Widget:
    hue = hue_of(card)
    return Panel(
        Icon(card.glyph, 20, palette.mix(hue, palette.WHITE, 0.55), width=26, height=24),
        look=panels.Look(palette.mix(palette.PANEL, hue, 0.2), hue, radius=5),
        padding=2,
        name=f"attached:{card.id}",
        on_click=partial(inspect, card),
        tooltip=partial(card_in_full, card),
    )


def _labels(sheet: FighterSheet) -> Widget | None:
    """The badges on its token that stand for keywords and for counters gained in play."""
    piece = pieces.piece_of(sheet)

    def tag(picture: Callable[[int], Surface], words: str, meaning: str) -> Widget:
        badge = Image(lambda size: picture(min(size)), width=18, height=18, anchor="centre")
        label = Label(words, text.SMALL.coloured(palette.TEXT))
        return Row(badge, label, gap=4, padding=(0, 0, 6, 0), tooltip=meaning)

    tags = [
        tag(partial(pieces.label_badge, each), each.title(), pieces.explained(each, each.title()))
        for each in piece.labels
    ]
    for counter, number in Counter(piece.counters).items():
        if counter not in sheet.profile.counters:
            glyph, colour = pieces.counter_look(counter)
            badge, meaning = (
                partial(marks.badge, glyph, colour=colour),
                pieces.counter_words(counter, number),
            )
            tags.append(tag(badge, f"{counter.title()} {number}", meaning))
    return Flow(*tags, gap=2) if tags else None


def _ability(sheet: FighterSheet, whole: bool) -> str:
    """Unless `whole`, without the sentences about counters that it has spent."""
    profile = sheet.profile
    spent = () if whole else set(profile.counters) - set(sheet.fighter.counters)
    kept = [s for s in _SENTENCE_END.split(profile.text) if not any(each in s for each in spent)]
    unlabelled = (each for each in sheet.keywords if each not in pieces.LABELS)
    keywords = ", ".join([*(["leader"] if profile.leader else []), *unlabelled]).title()
    return " ".join([f"{keywords}." if keywords else "", *kept]).strip()


def details(
    sheet: FighterSheet, inspect: Callable[[Card], object], most_lines: int | None = None
) -> Widget:
    """With no `most_lines` it is the whole card, to read."""
    profile, fighter, whole = sheet.profile, sheet.fighter, most_lines is None
    stats = Row(
        _stat("move", sheet.move, profile.move, "Move"),
        _stat(sheet.defence_symbol, sheet.defence, profile.defence, sheet.defence_symbol.title()),
        _stat("heart", sheet.wounds, profile.wounds, "Wounds"),
        _stat("auto-fix", sheet.wizard, profile.wizard, "Wizard") if sheet.wizard else None,
    )
    inspire = None
    if profile.inspire_text and not fighter.inspired:
        progress = "".join(f" {tally}." for tally in sheet.inspire)
        words: Words = [
            f"Inspires: {profile.inspire_text}",
            text.strong(progress, palette.GOLD, text.SMALL),
        ]
        inspire = _line("star", palette.GOLD, Text(words, text.Style(14, palette.MUTED, "italic")))
    ability, cards = _ability(sheet, whole), (*sheet.upgrades, *sheet.gambits)
    armed = {each.name for each in sheet.weapons}
    listed = [each for each in cards if whole or each.has_abilities or each.name not in armed]
    named = tuple(f"{card.name}: " for card in cards)
    others = [each for each in sheet.modifiers if not each.startswith(named)]
    tiled = most_lines is not None and len(listed) > most_lines
    return Column(
        stats,
        _labels(sheet),
        Flow(*(_tile(card, inspect) for card in cards), gap=4) if tiled else None,
        *map(_weapon, sheet.weapons),
        *(_attached(card, sheet.modifiers, inspect) for card in listed if not tiled),
        inspire,
        Text(ability, text.SMALL) if ability else None,
        *(Text(each, text.SMALL.coloured(palette.GOLD)) for each in others),
        gap=4,
    )


class FighterPanel(Panel):
    most_lines = 3
    """More cards than this on one fighter are shown as tiles."""

    def __init__(
        self,
        act: Callable[[str], object],
        inspect_fighter: Callable[[str], object],
        inspect_card: Callable[[Card], object],
    ) -> None:
        self._card = Stack(grow=1)
        self._buttons = ActionButtons(act)
        self._whose = Label("", text.SMALL, may_shorten=True)
        self._owner = Column(Divider(), self._whose, gap=3, padding=(9, 3, 9, 0), visible=False)
        self._actions = Column(self._owner, self._buttons, gap=0, visible=False)
        super().__init__(self._card, self._actions, padding=(1, 1, 1, 9), gap=0, name="fighter")
        self._inspect_fighter, self._inspect_card = inspect_fighter, inspect_card
        self._made: dict[str, tuple[FighterSheet, Widget]] = {}

    @property
    def offering(self) -> bool:
        return self._actions.visible

    def show(self, sheet: FighterSheet, selected: Fighter | None) -> None:
        """Each fighter's part is kept, so that sweeping the pointer over them is quick.

        The buttons are those of the `selected` fighter, and say so under another's card.
        """
        key = sheet.fighter.id
        self._owner.visible = selected is not None and selected.id != key
        if selected:
            name = text.strong(selected.name, palette.side(selected.seat), text.SMALL)
            self._whose.text = ["Actions for ", name]
        if key not in self._made or self._made[key][0] != sheet:
            kept = sheet._replace(fighter=sheet.fighter.copy())
            banner = Banner(kept, partial(self._inspect_fighter, key))
            lines = Column(details(sheet, self._inspect_card, self.most_lines), cached=True)
            body = Column(FadingScroll(lines, grow=1), padding=(9, 0), grow=1)
            made = Column(Column(banner, cached=True), body, gap=4)
            self._made[key] = kept, made
            self._card.set(*(part for _, part in self._made.values()))
        for each, (_, part) in self._made.items():
            part.visible = each == key

    def offer(self, faults: Mapping[str, Fault | None], texts: Mapping[str, str]) -> None:
        self._actions.visible = bool(faults)
        self._buttons.offer(faults, texts)

    def highlight(self, action: str | None) -> None:
        self._buttons.highlight(action)
