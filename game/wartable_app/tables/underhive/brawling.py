"""Close combat: naming whom to charge, and choosing how to strike."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import inches
from wartable.geometry.plane import Point
from wartable.underhive.battle import Battle
from wartable.underhive.forecast import ChargeForecast, Fate, charge_forecast, strike_forecast
from wartable.underhive.options import Charge, Strike
from wartable.underhive.state import Fighter, Gun
from wartable.underhive.strikes import Bout
from wartable_app.art import overlays, palette, panels, text
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.parts import main_button
from wartable_app.tables.underhive.art import fighters
from wartable_app.tables.underhive.lights import Light, sight_of
from wartable_app.tables.underhive.mode import Deciding, Odds, Offer, Ring, Spot, named
from wartable_app.tables.underhive.panels import figure_of, percent
from wartable_app.tables.underhive.plates import Plates
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
    Words,
)
from wartable_app.widgets import Point as Pixel

_BESIDE = 0.9
_COLUMN = 56


class Charging(Deciding):
    inspects = False

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.fighter = battle.fighter[decision.about["fighter"]]
        self._named: tuple[str, ...] = ()
        self._foe: Fighter | None = None
        self._forecasts: dict[str, ChargeForecast] = {}

    def _forecast(self, foe: Fighter) -> ChargeForecast | None:
        """None by the book, and in a drill."""
        measured = self.battle.state.open_measuring and self.host.shows_odds
        if measured and foe.id not in self._forecasts:
            self._forecasts[foe.id] = charge_forecast(self.battle, self.fighter, foe)
        return self._forecasts.get(foe.id)

    @cached_property
    def _possible(self) -> list[Fighter]:
        listed = [each.targets[0] for each in self.decision.options if isinstance(each, Charge)]
        foes = [self.battle.fighter[each] for each in listed]
        return [each for each in foes if (odds := self._forecast(each)) is None or odds.chance]

    @cached_property
    def _sight(self) -> Light:
        return sight_of(self.battle, self.fighter)

    def lights(self) -> tuple[Light, ...]:
        return (self._sight,)

    def offer(self) -> Offer:
        return Offer(stat="M")

    def instruction(self) -> Words | None:
        if self._foe:
            return ["Click to charge ", named(self._foe), ". Shift-click to name more than one."]
        return ["Click the enemy that ", named(self.fighter), " charges."]

    def rings(self) -> Mapping[str, Ring]:
        rings: dict[str, Ring] = {each.id: "choice" for each in self._possible}
        aimed = [*self._named, *([self._foe.id] if self._foe else [])]
        rings |= dict.fromkeys(aimed, "targeted")
        return rings | {self.fighter.id: "selected"}

    def odds(self) -> Odds | None:
        foe = self._foe
        return (lambda card: card.charge(self.battle, self.fighter, foe)) if foe else None

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        forecast = self._foe and self._forecast(self._foe)
        if forecast and (route := forecast.route):
            colour = overlays.PATH if forecast.chance else palette.DANGER
            overlays.draw_path(surface, lens.pixels(route.points), colour=colour)
            figure, radius = figure_of(self.battle, self.fighter), self.battle.radius(self.fighter)
            fighters.draw_ghost(surface, figure, lens.pixel(route.end), radius * lens.inch)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        plates = Plates(surface, lens, scale, self.battle)
        for foe in [self._foe] if self._foe else self._possible:
            if forecast := self._forecast(foe):
                colour = palette.GOLD if forecast.chance else palette.DANGER_TEXT
                words = f"{percent(forecast.chance)} to arrive" if forecast.chance else "Too far"
                plates.put(words, foe.at, _BESIDE, colour, solid=foe is self._foe)
                if foe is self._foe and (route := forecast.route):
                    plates.put(inches(route.cost), route.at(route.length / 2), 0, overlays.RULER)

    def buttons(self) -> list[Widget]:
        return [main_button("Charge them", self._charge)] if self._named else []

    @property
    def clickable(self) -> bool:
        return self._foe is not None

    def hover(self, spot: Spot | None) -> None:
        pointed = spot.fighter if spot else None
        self._foe = pointed if pointed and pointed.seat != self.fighter.seat else None

    def click(self, spot: Spot) -> None:
        self.hover(spot)
        if self._foe is None:
            self.host.app.refuse("Click the enemy to charge.", "underhive.action.charge")
        elif not spot.shift:
            self._charge(self._foe.id)
        elif self._foe.id in self._named:
            self._named = tuple(each for each in self._named if each != self._foe.id)
        else:
            self._named += (self._foe.id,)

    def _charge(self, *more: str) -> None:
        targets = tuple(dict.fromkeys([*self._named, *more]))
        names = " and ".join(self.battle.fighter[each].name for each in targets)
        self.host.choose(Charge(targets, label=f"Charge {names}"))

    def back(self) -> bool:
        was, self._named = self._named, ()
        return bool(was)


def _columns(words: Iterable[str], style: text.Style) -> list[Widget]:
    return [Row(Widget(grow=1), Label(each, style), width=_COLUMN) for each in words]


def _worth(fate: Fate) -> tuple[float, float]:
    return round(fate.down + fate.out, 3), fate.wounded


class _Way(Panel):
    """One way to strike. Pointing at it shows its odds."""

    def __init__(self, mode: "Striking", strike: Strike, chances: Sequence[float]) -> None:
        odds = _columns(map(percent, chances), text.STRONG.coloured(palette.GOLD))
        super().__init__(
            Row(Text(str(strike), text.Style(15), grow=1), *odds, gap=4),
            look=panels.BUTTON,
            padding=(10, 7),
            on_click=partial(mode.host.choose, strike),
        )
        self._consider = partial(mode.consider, strike)

    def on_hover(self, pos: Pixel | None) -> None:
        if pos:
            self._consider()


class Striking(Deciding):
    """The way that is likeliest to put the foe down, and out, is proposed."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.fighter = battle.fighter[decision.about["fighter"]]
        self.bout: Bout = decision.about["bout"]
        self.title = "reaction" if self.bout.reaction else "attack"
        self.inspects = False
        strikes = [each for each in decision.options if isinstance(each, Strike)]
        self._fates = {
            each: strike_forecast(battle, self.fighter, each, self.bout).fates for each in strikes
        }
        ranked = sorted(strikes, key=lambda each: _worth(self._fate(each)), reverse=True)
        self._ways = ranked if host.shows_odds else strikes
        self.strike = self._ways[0]
        self._at_fighters = any(each in battle.fighter for each in self.bout.targets)
        rows = Column(*(_Way(self, each, self._chances(each)) for each in self._ways), gap=5)
        titles = ("Wound", "Down", "Out") if self._at_fighters else ("Harm",)
        heads = _columns(titles if host.shows_odds else (), text.SMALL)
        self._tray = Panel(
            Row(Caption("Ways to strike", grow=1), *heads, gap=4, padding=(10, 0)),
            Scroll(rows, max_height=250),
            look=panels.FLOATING,
            padding=10,
            gap=6,
            width=420,
            name="strikes",
        )

    def _fate(self, strike: Strike) -> Fate:
        """Of whoever it would hurt most."""
        return max(self._fates[strike].values(), key=_worth, default=Fate(0, 0, 0, 0, 0, 0))

    def _chances(self, strike: Strike) -> tuple[float, ...]:
        if not self.host.shows_odds:
            return ()
        fate = self._fate(strike)
        return (fate.wounded, fate.down, fate.out) if self._at_fighters else (fate.wounded,)

    def consider(self, strike: Strike) -> None:
        if strike != self.strike:
            self.strike = strike
            self.changed()

    def handles(self, option: Option) -> bool:
        return True

    def instruction(self) -> Words | None:
        verb = "strike back" if self.bout.reaction else "attack"
        whom = "the foe" if self._at_fighters else "the target"
        other = ", or choose another way to strike" * (len(self._ways) > 1)
        return [named(self.fighter), f" may {verb}. Click {whom}{other}."]

    def tray(self) -> Widget | None:
        return self._tray

    def buttons(self) -> list[Widget]:
        attack = main_button("Attack", lambda: self.host.choose(self.strike))
        if decline := self.decision.decline:
            hold = partial(self.host.choose, decline)
            return [Button("Do not attack", hold, icon="close", name="decline"), attack]
        return [attack]

    def offer(self) -> Offer:
        guns = {gun for each in self._ways for gun in each.weapons}
        return Offer(guns=guns, chosen=self.strike.weapons, stat="WS")

    def odds(self) -> Odds | None:
        return lambda card: card.strike(self.battle, self.fighter, self.strike, self.bout)

    def focus(self) -> Sequence[Point]:
        return [self.fighter.at]

    def facings(self) -> Mapping[str, float]:
        return {} if self.strike.facing is None else {self.fighter.id: self.strike.facing}

    def rings(self) -> Mapping[str, Ring]:
        rings: dict[str, Ring] = dict.fromkeys(self.bout.targets, "choice")
        rings |= dict.fromkeys(self._fates[self.strike], "targeted")
        return rings | {self.fighter.id: "selected"}

    def _foe_at(self, spot: Spot | None) -> str:
        thing = spot and (spot.fighter or spot.piece)
        return thing.id if thing and thing.id in self.bout.targets else ""

    @property
    def clickable(self) -> bool:
        return bool(self._foe_at(self.spot))

    def hover(self, spot: Spot | None) -> None:
        if (foe := self._foe_at(spot)) and foe not in self._fates[self.strike]:
            self.strike = next(
                (each for each in self._ways if foe in self._fates[each]), self.strike
            )

    def click(self, spot: Spot) -> None:
        if self._foe_at(spot):
            self.hover(spot)
            self.host.choose(self.strike)

    def pick_weapon(self, gun: Gun) -> None:
        """The next way that uses it."""
        after = self._ways.index(self.strike) + 1
        ways = [*self._ways[after:], *self._ways[:after]]
        self.strike = next((each for each in ways if gun in each.weapons), self.strike)
