"""The Magic phase: picking a spell to cast or to dispel, and its target."""

from collections.abc import Callable, Collection, Mapping
from functools import partial

from pygame import Surface

from wartable.engine.dice import two_dice
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import inches
from wartable.errors import IllegalChoice
from wartable.fantasy import forecast
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Spell
from wartable.fantasy.magic import targets
from wartable.fantasy.options import Cast, Dispel, Pick
from wartable.fantasy.pools import spell_pool
from wartable.fantasy.state import Place, Unit
from wartable_app.art import overlays, palette, panels, text
from wartable_app.tables.fantasy.art import markers
from wartable_app.tables.fantasy.mode import Deciding, Spot, Targeting
from wartable_app.tables.fantasy.panels import odds
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import outlines
from wartable_app.tables.massed.mode import ending, named
from wartable_app.tables.massed.outlines import Ring
from wartable_app.tables.massed.targeting import draw_aim
from wartable_app.tables.parts import chance_bar, explanation, main_button, percent
from wartable_app.widgets import (
    Button,
    Icon,
    KeyCap,
    Label,
    Panel,
    Point,
    Row,
    Text,
    Tip,
    Widget,
    Words,
)

SPELL_KEYS = 9
_OPEN = panels.Look("#221B33", "#6F5AA8", radius=6)
_NAME = text.Style(15, palette.TEXT, "semibold")


def draw_range(surface: Surface, lens: Lens, battle: Battle, caster: Unit, spell: Spell) -> None:
    if spell.range:
        reach = spell.range + battle.radius(caster)
        outlines.draw_reach(
            surface, lens, (each.at for each in caster.models), reach, palette.VIOLET
        )


def other_spell(mode: Deciding) -> list[Widget]:
    if not mode.host.can_take_back():
        return []
    return [Button("Another spell", mode.host.take_back, icon="arrow-left", size=15, action="back")]


class _SpellRow(Panel):
    tooltip_delay = 0.25

    def __init__(
        self, *rows: Widget | None, press: Callable[[], object], point: Callable[[bool], object]
    ) -> None:
        super().__init__(*rows, on_click=press, look=_OPEN, padding=(8, 4), gap=1)
        self._point = point

    def on_hover(self, pos: Point | None) -> None:
        self._point(pos is not None)

    def tooltip_at(self, pos: Point) -> Tip | None:
        """Clear of the whole list."""
        book = next(each for each in self.lineage() if each.name == "odds")
        return Tip(book.rect, self.tooltip)


class Casting(Deciding):
    """A caster is always in hand, and its spells are listed above the log."""

    title = "magic"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.caster = battle.unit[next(iter(self.waiting()))]
        self.selected = self.caster.id
        self._spell: Spell | None = None
        """The one pointed at."""
        self._books: dict[str, Widget] = {}

    def instruction(self) -> Words:
        others = ", or click another caster" * (len(self.waiting()) > 1)
        return ["Pick a spell on the right for ", named(self.caster), f"{others}."]

    def handles(self, option: Option) -> bool:
        return True

    def buttons(self) -> list[Widget]:
        if len(self.waiting()) < 2:
            return ending(self)
        onward = Button("Next caster", self._next, icon="account-switch", size=15)
        onward.action = "massed.next-unit"
        return [onward, *ending(self)]

    def _next(self) -> None:
        self.next_unit()
        self.changed()

    def odds(self) -> Widget:
        caster, spells = self.caster, self.battle.content.spells
        if caster.id not in self._books:
            known = self.battle.type(caster).spells
            answers: list[Cast | Dispel] = [Cast(caster.id, each) for each in known]
            answers += (
                Dispel(caster.id, each.caster, each.spell)
                for each in self.battle.state.spells
                if self.battle.type(caster).caster
                and self.battle.unit[each.caster].seat != caster.seat
            )
            rows = [self._row(n, each, spells[each.spell]) for n, each in enumerate(answers, 1)]
            self._books[caster.id] = odds.card("", caster, "", *rows, rule=self.decision.rule)
        return self._books[caster.id]

    def _row(self, number: int, answer: Cast | Dispel, spell: Spell) -> Widget:
        answer_ = next((each for each in self.decision.options if each == answer), answer)
        refusal, casts = self.host.refusal(answer), isinstance(answer, Cast)
        action = f"fantasy.spell-{number}" if number <= SPELL_KEYS else None
        chance = two_dice(spell.casting_value) if casts else forecast.DISPELS
        facts = [f"{spell.casting_value}+" if casts else "Beat the caster’s roll"]
        facts += [percent(chance)] * self.host.shows_odds
        facts += [inches(spell.range)] * bool(casts and spell.range)
        if casts and not refusal and spell.target in ("friend", "enemy"):
            only, *others = targets.units_open(self.battle, self.caster, spell)
            facts += [f"on {only.name}"] * (not others)
        colour = palette.FAINT if refusal else palette.VIOLET
        name = spell.name if casts else f"Dispel {spell.name}"
        heading = Row(
            Icon(markers.spell_glyph(spell) if casts else "cancel", 17, colour),
            Label(
                name, _NAME.coloured(palette.FAINT) if refusal else _NAME, grow=1, may_shorten=True
            ),
            KeyCap(action) if action and not refusal else None,
            gap=6,
            align="centre",
        )
        figures = text.strong(f"{' · '.join(facts)}  ", colour, text.SMALL)
        row = _SpellRow(
            heading,
            Text(refusal.reason if refusal else [figures, spell.text], text.SMALL, max_lines=2),
            press=partial(self.host.choose, answer_),
            point=partial(self._point, spell if casts else None),
        )
        row.look, row.action = panels.DISABLED if refusal else _OPEN, action
        row.name = f"{answer.type}:{spell.id}"
        row.tooltip = partial(explanation, spell.name, spell.text)
        return row

    def _point(self, spell: Spell | None, over: bool) -> None:
        if (wanted := spell if over else None) is not self._spell:
            self._spell = wanted
            self.changed()

    def rings(self) -> Mapping[str, Ring]:
        rings: dict[str, Ring] = dict.fromkeys(self.waiting(), "choice")
        rings[self.caster.id] = "selected"
        if self._spell and self._spell.target != "point" and self.host.shows_sight:
            rings |= {
                e.id: "target" for e in targets.units_open(self.battle, self.caster, self._spell)
            }
        return rings

    def floor_key(self) -> object:
        return self.caster.id, self._spell

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        if self._spell and self.host.shows_sight:
            draw_range(surface, lens, self.battle, self.caster, self._spell)

    @property
    def clickable(self) -> bool:
        return bool(self.spot and self.spot.unit and self.spot.unit.id in self.waiting())

    def click(self, spot: Spot) -> None:
        if spot.unit:
            self.click_listed(spot.unit)

    def click_listed(self, unit: Unit) -> None:
        """A caster with nothing left to cast still shows why."""
        mine = unit.seat == self.decision.seat and unit.place is Place.TABLE
        if mine and self.battle.type(unit).caster is not None:
            self.caster, self.selected = unit, unit.id
        elif unit.place is Place.TABLE:
            words = f"{unit.name} cannot cast spells." if mine else "Pick a spell first."
            self.refuse(IllegalChoice(self.decision.rule, words))


class Enchanting(Targeting):
    """The unit that a spell is cast on."""

    title, verb = "magic", "Cast on"
    colour = palette.VIOLET

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        self._spell = battle.content.spells[decision.about["spell"]]
        picks: dict[str, Option] = {e.what: e for e in decision.options if isinstance(e, Pick)}
        super().__init__(host, battle, decision, {decision.about["unit"]: picks})

    def _forecast(self, target: Unit) -> forecast.Casting:
        return forecast.of_spell(self.battle, self.unit, self._spell, target.id)

    def worth(self, target: Unit) -> float:
        toll = self._forecast(target).tolls.get(target.id)
        return toll.damage if toll else len(target.models)

    def note(self, target: Unit) -> str:
        toll = self._forecast(target).tolls.get(target.id)
        return odds.brief(toll, target) if toll else ""

    def card(self, target: Unit) -> Widget:
        weapon = self.battle.content.weapons.get(self._spell.weapon)
        pools = [spell_pool(self.battle, self.unit, weapon, target)] if weapon else []
        return odds.spell(self.battle, self.unit, self._spell, self._forecast(target), pools)

    def why_not(self, target: Unit) -> IllegalChoice | None:
        return targets.why_not_on(self.battle, self.unit, self._spell, target)

    def instruction(self) -> Words:
        return ["Click the target of ", text.strong(self._spell.name, palette.VIOLET), "."]

    def buttons(self) -> list[Widget]:
        return [*other_spell(self), *super().buttons()]

    def ranges(self) -> Collection[float]:
        return (self._spell.range,)

    def back(self) -> bool:
        return self.host.take_back()


class Dispelling(Deciding):
    """The chance to challenge a spell that has just been cast."""

    title = "dispel"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._answers = {e.unit: e for e in decision.options if isinstance(e, Dispel)}
        self.selected = next(iter(self._answers), None)
        self._spell = spell = battle.content.spells[decision.about["spell"]]
        chance = chance_bar("Dispelled", "a tie fails", forecast.DISPELS, palette.VIOLET)
        self._card = odds.card(
            *(spell.name, None, spell.text),
            chance if host.shows_odds else None,
            Text("Both players roll two dice. Trying costs nothing.", text.SMALL),
            rule=decision.rule,
        )

    def odds(self) -> Widget:
        return self._card

    def handles(self, option: Option) -> bool:
        return True

    def buttons(self) -> list[Widget]:
        answer = self._answers.get(self.selected or "")
        if answer is None:
            return ending(self, primary=True)
        name = self.battle.unit[answer.unit].name
        words = f"Dispel with {name}" if len(self._answers) > 1 else "Try to dispel"
        return [main_button(words, partial(self.host.choose, answer)), *ending(self)]

    def rings(self) -> Mapping[str, Ring]:
        rings: dict[str, Ring] = {self.decision.about["target"]: "danger"}
        rings.update(dict.fromkeys(self._answers, "choice"))
        return {**rings, **super().rings()}

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        about, battle = self.decision.about, self.battle
        caster = battle.unit[about["unit"]]
        if at := about["at"]:
            overlays.draw_ruler(surface, lens.pixels([caster.models[0].at, at]), palette.VIOLET)
            radius = max(self._spell.area, battle.radius(caster)) * lens.inch
            overlays.draw_blast(surface, lens.pixel(at), radius, palette.VIOLET)
        elif about["target"] != caster.id:
            draw_aim(surface, lens, self.figures, caster, battle.unit[about["target"]])

    @property
    def clickable(self) -> bool:
        return bool(self.spot and self.spot.unit and self.spot.unit.id in self._answers)

    def click(self, spot: Spot) -> None:
        if spot.unit and spot.unit.id in self._answers and not self.after_watching.running:
            self.host.choose(self._answers[spot.unit.id])

    def click_listed(self, unit: Unit) -> None:
        if unit.id in self._answers:
            self.selected = unit.id
