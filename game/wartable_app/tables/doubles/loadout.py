"""An attack that is put together weapon by weapon. The rules say who can follow each line."""

from dataclasses import dataclass, replace

from wartable.doubles.combat import aiming
from wartable.doubles.combat.reach import Reach
from wartable.doubles.forces import Weapon
from wartable.doubles.options import Aim, Attack
from wartable.doubles.state import Unit
from wartable.errors import IllegalChoice


@dataclass(slots=True, eq=False)
class Line:
    """Some models' use of one weapon."""

    weapon: Weapon
    passenger: str
    models: list[int]
    profile: int
    target: str = ""
    """Empty while it is not used."""
    number: int = 0
    """As `Aim.number`."""


class Loadout:
    def __init__(self, reach: Reach, start: Attack | None) -> None:
        self.reach, weapons = reach, reach.battle.content.weapons
        self.lines = [
            Line(weapons[e.weapon], e.passenger, [*e.models], e.profile, e.target)
            for e in (start.aims if start else ())
        ]
        """In the order in which they are rolled."""
        for held in reach.held:
            (passenger, model), weapon = held.bearer, held.weapon
            alike = [e for e in self.lines if (e.weapon.id, e.passenger) == (weapon.id, passenger)]
            if not alike:
                line = Line(weapon, passenger, [model], reach.profiles(weapon)[0])
                self.lines += [line] if held.copies else []
            elif not any(model in each.models for each in alike):
                alike[0].models.append(model)
        self._newest_first = [*self.lines]
        """Where a model cannot follow two lines, it follows the one that was set last."""
        self.aims: dict[Line, Aim] = {}
        self._settle()

    @property
    def attack(self) -> Attack:
        unit, aims = self.reach.unit, tuple([self.aims[e] for e in self.lines if e in self.aims])
        return Attack(unit.id, aims, label=f"{unit.name}: attack")

    def targets(self, line: Line) -> list[Unit]:
        return [each for each in self.reach.targets if self._able(line, each)]

    def aim(self, line: Line, target: str) -> None:
        line.target = target
        self._touch(line)

    def set_profile(self, line: Line, profile: int) -> None:
        line.profile = profile
        self._touch(line)

    def put_first(self, line: Line) -> None:
        self.lines.sort(key=lambda each: each is not line)

    def siblings(self, line: Line) -> list[Line]:
        return [e for e in self.lines if (e.weapon, e.passenger) == (line.weapon, line.passenger)]

    def split(self, line: Line) -> Line | None:
        """One model, or else one of a model's guns or attacks, goes to a line of its own."""
        later = self.siblings(line)[self.siblings(line).index(line) + 1 :]
        if len(line.models) > 1:
            next_line = next((each for each in later if not each.number), None) or self._after(line)
            self.move(line.models[-1], next_line)
            return next_line
        own = [each for each in self.siblings(line) if each.models == line.models]
        if line.number or line not in self.aims:
            return None
        other = next((each for each in own if each.number), None)
        wanted = Aim(*self.aims[line][:5], other.number + 1 if other else 1)
        if not self._allows([wanted, self.aims[line]]):
            return None
        other = other or self._after(line)
        other.models, other.number = [*line.models], wanted.number
        self._touch(other)
        return other

    def move(self, model: int, to: Line) -> None:
        """A model that has the weapon follows this line alone with it."""
        for line in self.siblings(to):
            line.models = [each for each in line.models if each != model]
        to.models.append(model)
        self.lines = [each for each in self.lines if each.models]
        self._touch(to)

    def set_aside(self, model: int, line: Line) -> None:
        idle = next((e for e in self.siblings(line) if not e.target and e is not line), None)
        idle = idle or self._after(line)
        idle.target = ""
        self.move(model, idle)

    def _after(self, line: Line) -> Line:
        self.lines.insert(self.lines.index(line) + 1, new := replace(line, models=[], number=0))
        return new

    def _touch(self, line: Line) -> None:
        self._newest_first = [line, *(e for e in self._newest_first if e is not line and e.models)]
        self._settle()

    def _able(self, line: Line, target: Unit) -> list[int]:
        arms = (
            e for e in self.reach.arms(target) if (e.weapon, e.mode) == (line.weapon, line.profile)
        )
        bearers = {aiming.bearer(each) for each in arms}
        return [each for each in line.models if (line.passenger, each) in bearers]

    def _allows(self, aims: list[Aim]) -> bool:
        try:
            aiming.read(self.reach, aims, partial=True)
        except IllegalChoice:
            return False
        return True

    def _settle(self) -> None:
        self.aims = {}
        for line in (each for each in self._newest_first if each.target):
            able = self._able(line, self.reach.battle.unit[line.target])
            aim = Aim(line.weapon.id, line.profile, line.target, (), line.passenger, line.number)
            for more in (tuple(able), *[(each,) for each in able]) if able else ():
                wider = aim._replace(models=aim.models + more)
                if more[0] not in aim.models and self._allows([*self.aims.values(), wider]):
                    aim = wider
            if aim.models:
                self.aims[line] = aim
