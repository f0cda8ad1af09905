"""Shooting: the ruler, the marker or the template follows the pointer, and a click fires."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial
from itertools import combinations
from typing import NamedTuple

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import inches, signed
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Disc, Point, ahead, bearing
from wartable.underhive import areas, blasts
from wartable.underhive.aiming import Stance
from wartable.underhive.armoury import Wielded, long_range, usable
from wartable.underhive.battle import Battle
from wartable.underhive.forecast import ShotForecast, shot_forecast
from wartable.underhive.measuring import Target, name_of
from wartable.underhive.options import Shoot, Turn
from wartable.underhive.sight import in_sight
from wartable.underhive.state import Fighter, Gun
from wartable.underhive.targeting import Gunner, target_named
from wartable.underhive.terrain import Kind, Piece, marker_radius
from wartable_app.art import overlays, palette
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.lights import Light, sight_of
from wartable_app.tables.underhive.mode import Chore, Deciding, Odds, Offer, Ring, Spot, named
from wartable_app.tables.underhive.panels import toggled
from wartable_app.tables.underhive.picking import light_piece
from wartable_app.tables.underhive.plates import Plates
from wartable_app.widgets import Button, Widget, Words

_BESIDE = 0.9
"""How far a plate stands from the middle of a fighter."""
_UNMEASURED_MARKER = 0.4


class Sighted(NamedTuple):
    """The shot that a click would declare. It has a forecast unless it is barred."""

    shot: Shoot
    target: Target | None
    bar: IllegalChoice | None
    forecast: ShotForecast | None

    @property
    def at(self) -> Point:
        at = self.target.at if self.target else self.shot.point
        assert at is not None
        return at


class Aiming(Deciding):
    """`first` is an action to take before the shot, and after any turn that the shot needs."""

    title = "shot"

    def __init__(
        self,
        host: Host,
        battle: Battle,
        decision: Decision,
        stance: Stance | None = None,
        first: Option | None = None,
    ) -> None:
        super().__init__(host, battle, decision)
        self.fighter = fighter = battle.fighter[decision.about["fighter"]]
        self.stance: Stance = stance or decision.about["stance"]
        self.gunner = Gunner(battle, fighter, self.stance)
        self.sighted: Sighted | None = None
        self._first = first
        self._weapons = {each.gun: each for each in usable(battle, fighter) if each.shoots}
        self._other_target = ""
        """That of the first pistol, where the two are fired at different targets."""
        self._known: dict[Shoot, Sighted] = {}
        self._sights: dict[float, Light] = {}
        likeliest = sorted(self.gunner.weapons() or self._weapons.values(), key=self._unlikeliness)
        self.guns: tuple[Gun, ...] = tuple(each.gun for each in likeliest[:1])

    def _unlikeliness(self, weapon: Wielded) -> tuple[bool, bool, int]:
        return weapon.has("grenade"), weapon.weapon.kind in ("pistol", "melee"), weapon.gun.arm

    @property
    def weapon(self) -> Wielded:
        return self._weapons[self.guns[0]]

    @property
    def at_a_point(self) -> bool:
        return bool(self.guns) and self.weapon.area and not self.stance.through

    def take_up(self, guns: Sequence[Gun]) -> None:
        """Those that it can fire, if any."""
        if guns and all(each in self._weapons for each in guns):
            self.guns, self._other_target = tuple(guns), ""
            self.__dict__.pop("targets", None)
            self.hover(self.spot)

    @cached_property
    def targets(self) -> list[str]:
        """The enemies that it may shoot at, in range or not."""
        enemies = self.battle.enemies(self.fighter) if self.guns else []
        if self.at_a_point and not self.weapon.lobbed:
            enemies = [each for each in enemies if self._could_burn(each)]
        return [each.id for each in enemies if not self._bar(self._shot(each, each.at))]

    def _could_burn(self, enemy: Fighter) -> bool:
        battle, fighter = self.battle, self.fighter
        if battle.state.open_measuring:
            return blasts.coverage(battle, fighter, self.weapon, enemy.at)(enemy)
        return in_sight(battle, fighter, battle.base(enemy))

    @cached_property
    def _pieces(self) -> list[Piece]:
        """Those that are listed as targets."""
        shots = [each for each in self.decision.options if isinstance(each, Shoot)]
        ids = dict.fromkeys(each.target for each in shots)
        return [*filter(None, map(self.battle.state.terrain.piece, ids))]

    def _bar(self, shot: Shoot) -> IllegalChoice | None:
        try:
            self.gunner.check(shot)
        except IllegalChoice as bar:
            return bar
        return None

    def _shot(self, target: Target | None, at: Point) -> Shoot:
        gun, action = self.guns[0], self.stance.action
        if self.at_a_point or target is None:
            point = Point(round(at.x, 2), round(at.y, 2)) if target is None else target.at
            return Shoot(gun, point=point, action=action, label=f"Fire the {self.weapon.name}")
        second = self.guns[1] if len(self.guns) > 1 else None
        first, other = self._other_target or target.id, target.id * bool(self._other_target)
        return Shoot(gun, first, None, second, other, action, label=f"Shoot {name_of(target)}")

    def target_at(self, spot: Spot) -> Target | None:
        thing = spot.fighter or spot.piece
        if thing is None or (spot.fighter and spot.fighter.seat == self.fighter.seat):
            return None
        return target_named(self.battle, thing.id)

    def _sight(self, spot: Spot | None) -> Sighted | None:
        if spot is None or not self.guns:
            return None
        target = self.target_at(spot)
        if not self.at_a_point and target is None:
            return None
        own_feet = self.stance.dying and spot.fighter is self.fighter
        shot = self._shot(self.fighter if own_feet else target, spot.at)
        if self.at_a_point and self.weapon.lobbed and not isinstance(target, Fighter):
            shot = shot if own_feet else self._shot(None, spot.at)
        if shot not in self._known:
            if self.at_a_point:
                self._known.clear()
            bar = self._bar(shot)
            forecast = None if bar else shot_forecast(self.battle, self.fighter, shot, self.stance)
            self._known[shot] = Sighted(shot, None if shot.point else target, bar, forecast)
        return self._known[shot]

    # What it shows

    def handles(self, option: Option) -> bool:
        return isinstance(option, Shoot)

    def offer(self) -> Offer:
        return Offer(guns=self._weapons.keys(), chosen=self.guns, stat="BS")

    def focus(self) -> Sequence[Point]:
        return [self.fighter.at]

    def instruction(self) -> Words | None:
        sighted, verb = self.sighted, "aim and shoot" if self._first else "shoot"
        if sighted and sighted.bar:
            return sighted.bar.reason
        if self.at_a_point:
            return f"Click where to aim the {self.weapon.name}."
        if sighted and isinstance(sighted.target, Fighter):
            split = sighted.shot.second and self.battle.has(self.fighter, "skill.gunfighter")
            hint = " Shift-click to give each pistol a target." if split else ""
            return ["Click ", named(sighted.target), f" to {verb}.{hint}"]
        if self.decision.kind == "shot":
            return f"{self.decision.prompt} Click the target."
        if sighted or self.targets:
            return f"Click a target to {verb} with the {self.weapon.name}."
        return [named(self.fighter), " has no enemy to shoot at from here."]

    def buttons(self) -> list[Widget]:
        pistols = [each for each in self.gunner.weapons() if each.has("pistol") and not each.area]
        pairs = [(a.gun, b.gun) for a, b in combinations(pistols, 2) if a.gun.arm != b.gun.arm]
        if not pairs:
            return []
        twin = len(self.guns) > 1

        def switch() -> None:
            self.take_up(self.guns[:1] if twin else pairs[0])
            self.changed()

        words = "Fire one pistol" if twin else "Fire both pistols"
        return [Button(words, switch, icon="pistol", action="underhive.twin-guns", name="twin")]

    def odds(self) -> Odds | None:
        if self.sighted is None:
            return None
        shot, bar = self.sighted.shot, self.sighted.bar
        if bar:
            return lambda card: card.refusal(str(shot), bar)
        return lambda card: card.shot(self.battle, self.fighter, shot, self.stance)

    def facings(self) -> Mapping[str, float]:
        forecast = self.sighted and self.sighted.forecast
        return {self.fighter.id: forecast.facing} if forecast else {}

    def lights(self) -> tuple[Light, ...]:
        facing = self.fighter.facing if self.at_a_point else self.facings().get(self.fighter.id)
        return (self._light(self.fighter.facing if facing is None else facing),)

    def _light(self, facing: float) -> Light:
        if facing not in self._sights:
            self._sights[facing] = sight_of(self.battle, self.fighter, facing)
        return self._sights[facing]

    def preparations(self) -> list[Chore]:
        return [] if self.at_a_point else [partial(self._prepare, each) for each in self.targets]

    def _prepare(self, id_: str) -> None:
        enemy = self.battle.fighter[id_]
        sighted = self._sight(Spot(enemy.at, enemy))
        if sighted and sighted.forecast:
            self._light(sighted.forecast.facing)

    def rings(self) -> Mapping[str, Ring]:
        sighted, aimed = self.sighted, [self._other_target]
        marking = sighted and sighted.shot.point
        rings: dict[str, Ring] = dict.fromkeys(() if marking else self.targets, "choice")
        rings[self.fighter.id] = "selected"
        if sighted and sighted.forecast and sighted.target:
            aimed.append(sighted.target.id)
        elif sighted and sighted.forecast and self.battle.state.open_measuring:
            aimed += sighted.forecast.fates
        return rings | dict.fromkeys(filter(None, aimed), "targeted")

    def _marker(self, sighted: Sighted) -> Disc | None:
        """The Blast marker. By the book it is a dot, as its width would be a measurement."""
        if sighted.shot.point is None:
            return None
        if not self.battle.state.open_measuring:
            return Disc(sighted.at, _UNMEASURED_MARKER)
        if not self.weapon.lobbed:
            return None
        at = blasts.in_range(self.battle, self.fighter, self.weapon, sighted.at)
        return Disc(at, self.weapon.mode.blast / 2 or marker_radius(Kind.SMOKE))

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        battle, fighter, sighted = self.battle, self.fighter, self.sighted
        if sighted is None:
            return
        at, measured = sighted.at, battle.state.open_measuring
        colour = palette.DANGER if sighted.bar else overlays.FIRE
        if sighted.shot.point and measured and not self.weapon.lobbed:
            flame = areas.flame(battle, fighter, bearing(fighter.at, at))
            overlays.draw_flame(surface, lens.pixels(flame.outline()), colour)
            return
        if marker := self._marker(sighted):
            at = marker.centre
            overlays.draw_blast(surface, lens.pixel(at), marker.radius * lens.inch, colour)
        line = lens.pixels((fighter.at, at))
        if sighted.bar or not measured:
            overlays.draw_sightline(
                surface, line, palette.DANGER if sighted.bar else overlays.RULER
            )
        else:
            overlays.draw_ruler(surface, line)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        battle, sighted = self.battle, self.sighted
        if sighted is None:
            for piece in () if self.at_a_point else self._pieces:
                light_piece(surface, lens, piece, pointed=False)
            return
        plates = Plates(surface, lens, scale, battle)
        if marker := self._marker(sighted):
            colour = palette.DANGER if sighted.bar else palette.WHITE
            overlays.draw_rim(surface, lens.pixel(marker.centre), marker.radius * lens.inch, colour)
            plates.keep_off(marker)
        if sighted.target and not isinstance(sighted.target, Fighter):
            light_piece(surface, lens, sighted.target, pointed=True)
        if sighted.forecast is None:
            plates.put("No shot", sighted.at, _BESIDE, palette.DANGER_TEXT)
            return
        if not self.host.shows_odds:
            return
        if battle.state.open_measuring:
            self._label_odds(plates, sighted, sighted.forecast)
        for aim in sighted.forecast.aims[:1]:
            if aim.cover:
                worth = [
                    each.amount for each in aim.modifiers.values() if each.title == aim.cover.title
                ]
                plates.put(" ".join([aim.cover.title, *map(signed, worth)]), sighted.at, _BESIDE)

    def _label_odds(self, plates: Plates, sighted: Sighted, forecast: ShotForecast) -> None:
        battle, fighter, at = self.battle, self.fighter, sighted.at
        marker = self._marker(sighted)
        beside = max(_BESIDE, marker.radius) if marker else _BESIDE
        for aim in forecast.aims[:1]:
            if not aim.in_range:
                longest = inches(long_range(battle, fighter, aim.weapon))
                plates.put(
                    f"Beyond its {longest} range", at, beside, palette.DANGER_TEXT, solid=True
                )
            else:
                words = f"Hits on {aim.need}+" if aim.need <= 6 else "Improbable shot"
                plates.put(words, at, beside, palette.GOLD, solid=True)
            if not self.stance.through:
                half = battle.radius(fighter) + aim.distance / 2
                middle = ahead(fighter.at, bearing(fighter.at, at), half)
                plates.put(f"{aim.distance:.1f}″", middle, 0, overlays.RULER)
        own = [each.id for each in battle.on_table(fighter.seat)]
        warnings = [
            *((id_, "Closer: Cool check") for id_ in forecast.closest),
            *((id_, "Stray shot risk") for id_ in forecast.at_risk),
            *((id_, "Friend caught") for id_ in forecast.fates if id_ in own),
        ]
        for id_, words in warnings:
            if other := battle.fighter.get(id_):
                colour = palette.DANGER_TEXT if other.seat == fighter.seat else overlays.FIRE
                plates.put(words, other.at, _BESIDE, colour)

    # Input

    @property
    def clickable(self) -> bool:
        return bool(self.sighted and not self.sighted.bar)

    def hover(self, spot: Spot | None) -> None:
        self.sighted = self._sight(spot)
        self.inspects = not self.at_a_point and not self.clickable

    def click(self, spot: Spot) -> None:
        self.hover(spot)
        sighted = self.sighted
        if sighted is None:
            self.host.app.refuse("Click an enemy, a shut door or a piece that can be shot at.")
        elif sighted.bar:
            self.refuse(sighted.bar)
        elif spot.shift and sighted.shot.second and sighted.target:
            self._other_target = "" if self._other_target else sighted.target.id
            self.hover(spot)
        else:
            self._fire(sighted.shot)

    def _fire(self, shot: Shoot) -> None:
        if self._first is None:
            self.host.choose(shot)
        elif (facing := self.gunner.facing_for(shot)) == self.fighter.facing:
            self.host.choose(self._first, shot)
        else:
            self.host.choose(Turn(facing, label="Turn"), self._first, shot)

    def click_listed(self, fighter: Fighter) -> None:
        if fighter.id in self.targets:
            self.click(Spot(fighter.at, fighter))

    def pick_weapon(self, gun: Gun) -> None:
        self.take_up(toggled(self.battle, self.fighter, self.guns, gun))

    def back(self) -> bool:
        was, self._other_target = self._other_target, ""
        return bool(was)
