"""Any number of six-sided dice as one tidy roll: sorted if they are few, or counted by face."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from pygame import Rect, Surface

from wartable.engine.events import Dice
from wartable_app.art import dice, palette, text
from wartable_app.tables.parts import explanation
from wartable_app.widgets import Size, Widget

FACES = 6
_DIE = 22


@dataclass(slots=True)
class Tally(Dice):
    need: int = FACES
    """The lowest face that succeeds."""
    name: str = ""
    """Such as "Hit 4+"."""
    expected: float = 0.0
    """How many successes."""
    title: str = ""
    note: str = ""
    rule: str = ""

    @property
    def outcome(self) -> str:
        return f"{sum(self.successes)} of {len(self.faces)}"

    @property
    def expectation(self) -> str:
        return f"{self.expected:g} expected"


def draw_dice(surface: Surface, roll: Dice, area: Rect, figures: text.Style) -> None:
    """Lowest first, each as high as the area. More than six are counted beside each face."""
    side, pitch = area.height, area.width / FACES
    rolled = sorted(zip(roll.faces, roll.successes, strict=True))
    if len(rolled) <= FACES:
        for place, (face, good) in enumerate(rolled):
            picture = dice.die(roll.die, face, side, "success" if good else "failure")
            surface.blit(picture, (area.left + place * min(pitch, side * 1.1), area.top))
        return
    counts, need = Counter(roll.faces), roll.need if isinstance(roll, Tally) else FACES + 1
    for face in range(1, FACES + 1):
        left, good = area.left + round((face - 1) * pitch), face >= need
        surface.blit(
            dice.die(roll.die, face, side, "success" if good else "failure"), (left, area.y)
        )
        style = figures.coloured(palette.GOLD if good else palette.FAINT)
        text.draw(surface, str(counts[face]), style, (left + side, area.centery - side * 0.05))


class TallyRow(Widget):
    """For the log. It explains itself when pointed at, and opens its rule when clicked."""

    tooltip_delay = 0.2

    def __init__(self, roll: Tally) -> None:
        super().__init__(
            on_click=lambda: self.app.open_rule(roll.rule),
            tooltip=partial(explanation, roll.title, roll.note, "Click for the rule."),
        )
        self._roll = roll

    @property
    def focusable(self) -> bool:
        return False

    @property
    def wording(self) -> str:
        return f"{self._roll.name}: {self._roll.outcome}, {self._roll.expectation}"

    @property
    def _line(self) -> int:
        return text.line_height(text.SMALL.scaled(self.scale))

    def measure(self, room: int) -> Size:
        return room, self._line + self.px(_DIE + 2)

    def draw(self, surface: Surface) -> None:
        roll, rect = self._roll, self.rect
        plain = text.SMALL.scaled(self.scale)
        strong = text.Style(14, palette.TEXT, "semibold").scaled(self.scale)
        y = rect.top + self._line // 2
        left = text.draw(surface, f"{roll.name}  ", plain, (rect.left, y))
        left = text.draw(surface, roll.outcome, strong, (left, y))
        for words in (roll.expectation, f"exp. {roll.expected:g}"):
            if left + self.px(4) + text.width(words, plain) <= rect.right:
                text.draw(surface, words, plain.coloured(palette.FAINT), (rect.right, y), "right")
                break
        area = Rect(rect.left, rect.top + self._line, rect.width, self.px(_DIE))
        draw_dice(surface, roll, area, strong)
