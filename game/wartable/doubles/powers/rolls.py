"""Re-rolls, by abilities and by Command Re-roll, and Insane Bravery. No die is re-rolled twice."""

from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.options import ByHand, Use
from wartable.doubles.powers import effects, records, stratagems, windows
from wartable.doubles.powers.boons import Boon, Stat, Until
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Model, Unit, team_of
from wartable.engine.dice import D3, D6
from wartable.engine.events import Dice
from wartable.engine.options import Option, Pass
from wartable.engine.requests import Flow, Roll
from wartable.engine.words import counted, listed

COMMAND_REROLL, INSANE_BRAVERY = "core/command-re-roll", "core/insane-bravery"
FISHING = "re-roll-successes"
"""Stands for an ability in the window that offers to re-roll successes in search of criticals."""
ANY = 6
OPTIONAL = Stat.REROLL_ADVANCE, Stat.REROLL_CHARGE, Stat.REROLL_DAMAGE, Stat.REROLL_REANIMATION
"""The re-rolls that can make a roll worse, and so are asked about."""

_KEEP = Pass(label="Keep the roll")
_EACH_DIE = "hit", "wound", "save", "hazard"
_TOTALS = "charge", "leadership"
_NOT_BY_COMMAND = "leadership", "reanimation"
_STATS = {each.removeprefix("reroll-"): each for each in Stat if each.startswith("reroll-")}


class _Throw(NamedTuple):
    battle: Battle
    unit: Unit
    kind: str
    faces: list[int]
    need: int
    enough: int
    """The face, or for a charge or leadership roll the total, at which nobody would re-roll."""
    sides: int
    again: set[int]
    """The places of the dice that have been rolled again."""
    attack: Striking | None

    def ask(self, options: list[Use], decline: Pass = _KEEP) -> Flow[Option]:
        """`about` has what a player needs in order to mute the rolls that matter little."""
        profile = self.attack and self.attack.profile
        return windows.ask(
            *(self.battle, self.unit.seat, self.news, options, self.unit),
            decline=decline,
            roll=self.kind,
            faces=tuple(self.faces),
            need=self.need,
            damage=profile.damage.mean if profile else 0,
        )

    def under(self, face: int) -> list[int]:
        """The places of the dice that may still be re-rolled, the lowest first."""
        if self.kind in _TOTALS:
            return [] if self.again or sum(self.faces) >= face else [*range(len(self.faces))]
        low = [i for i, each in enumerate(self.faces) if each < face and i not in self.again]
        return sorted(low, key=self.faces.__getitem__)

    @property
    def news(self) -> str:
        if self.kind in _EACH_DIE:
            failed = sum(each < self.need for each in self.faces)
            rolls = counted(len(self.faces), f"{self.kind} roll")
            return f"{self.unit.name}: {failed} of {rolls} failed, needing {self.need}+."
        needing = f", needing {self.need}" * bool(self.need)
        return f"{self.unit.name} rolled {listed(map(str, self.faces))} for {self.kind}{needing}."


def rerolled(
    battle: Battle,
    unit: Unit,
    kind: str,
    faces: tuple[int, ...],
    *,
    need: int = 0,
    enough: int = 0,
    model: Model | None = None,
    attack: Striking | None = None,
    twin_linked: bool = False,
    critical: int = 0,
    sides: int = 6,
) -> Flow[tuple[int, ...]]:
    """The faces once they stand.

    `need` is the lowest face that succeeds, or for a charge or leadership the lowest total of any
    use. A roll of `enough` cannot be bettered. `critical` is given where criticals do more.
    """
    best = sides * len(faces) if kind in _TOTALS else sides
    if need > best or not faces or (kind == "save" and _saves_stand(battle, unit, attack)):
        return faces
    enough = min(best, max(need, enough) or best)
    throw = _Throw(battle, unit, kind, list(faces), need, enough, sides, set(), attack)
    while True:
        source, reach = allowance(battle, unit, kind, model, attack)
        if twin_linked and reach < ANY:
            source, reach = "", ANY
        if reach:
            yield from _by_ability(throw, source, reach, critical)
        if not (yield from _by_command(throw)):
            return tuple(throw.faces)


def allowance(
    battle: Battle, unit: Unit, kind: str, model: Model | None, attack: Striking | None
) -> tuple[str, int]:
    """The ability with the widest re-roll, and the highest face that it reaches; or 0."""
    found = effects.by_source(battle, unit, _STATS[kind], model, attack) if kind in _STATS else []
    if found and kind == "save" and _saves_stand(battle, unit, attack):
        return "", 0
    return max([(id_, each.amount) for id_, each in found], key=lambda e: e[1], default=("", 0))


def insane_bravery(battle: Battle, unit: Unit) -> Flow[bool]:
    """Whether the battle-shock roll that it is about to make is passed with no dice."""
    uses = records.find(battle, INSANE_BRAVERY, None, records.USED)
    if any(team_of(each.seat) == unit.team for each in uses):
        return False
    prompt, answer = f"{unit.name} must roll for battle-shock.", None
    while answer is None or isinstance(answer, ByHand):
        if not (option := _stratagem(battle, INSANE_BRAVERY, unit, "pass without rolling")):
            return False
        roll = Pass(label="Roll the dice")
        answer = yield from windows.ask(battle, unit.seat, prompt, [option], unit, decline=roll)
    if isinstance(answer, Use):
        words = f"{unit.name} passes without rolling"
        stratagems.play(battle, INSANE_BRAVERY, unit, words=words)
        effects.grant(battle, Boon(INSANE_BRAVERY, unit.seat, "", Until.BATTLE, (), records.USED))
    return isinstance(answer, Use)


def _by_ability(throw: _Throw, source: str, reach: int, critical: int) -> Flow[None]:
    """A re-roll that cannot make things worse is made without asking."""
    battle, unit, kind = throw.battle, throw.unit, throw.kind
    title, rule = (
        effects.credit(battle, source) if source else ("Twin-linked", "weapon.twin-linked")
    )
    if kind in _EACH_DIE:
        places = throw.under(min(throw.need, reach + 1))
        more = throw.under(critical) if reach >= ANY else []
        if len(more) > len(places):
            label = f"{title}: re-roll all {len(more)} that are not critical"
            fish, only = Use(FISHING, unit.id, label=label), Pass(label="Re-roll only failures")
            answer = yield from throw.ask([fish], only)
            places = more if answer == fish else places
        yield from _again(throw, places, title, rule)
    elif kind in _TOTALS and reach < ANY:
        ones = [each for each in throw.under(throw.enough) if throw.faces[each] <= reach]
        yield from _again(throw, ones, title, rule)
    elif places := throw.under(min(throw.enough, reach + 1) if reach < ANY else throw.enough):
        failed = sum(throw.faces) < throw.need or max(throw.faces[e] for e in places) == 1
        if not failed:
            options = _ways(throw, places, source, title)
            answer = yield from throw.ask(list(options))
            ones = [each for each in places if throw.faces[each] == 1 and kind not in _TOTALS]
            places = options[answer] if isinstance(answer, Use) else ones
        yield from _again(throw, places, title, rule)


def _ways(throw: _Throw, places: list[int], source: str, title: str) -> dict[Use, list[int]]:
    id_, faces = throw.unit.id, throw.faces
    if throw.kind in _TOTALS or len(places) == 1:
        return {Use(source, id_, label=f"{title}: re-roll it"): places}
    return {
        Use(source, id_, str(top), label=f"{title}: re-roll each {top} or less"): [
            each for each in places if faces[each] <= top
        ]
        for top in sorted({faces[each] for each in places} - {1})
    }


def _by_command(throw: _Throw) -> Flow[bool]:
    """Whether a rule was applied by hand instead, which may have given a re-roll."""
    battle, unit = throw.battle, throw.unit
    if throw.kind in _NOT_BY_COMMAND or not (places := throw.under(throw.enough)):
        return False
    whole = throw.kind in _TOTALS
    words = "re-roll both dice" if whole else f"re-roll the {throw.faces[places[0]]}"
    if not (option := _stratagem(battle, COMMAND_REROLL, unit, words)):
        return False
    answer = yield from throw.ask([option])
    if isinstance(answer, Use):
        rule = effects.rule_of(COMMAND_REROLL)
        stratagems.play(battle, COMMAND_REROLL, unit)
        name = battle.content.abilities[COMMAND_REROLL].name
        yield from _again(throw, places if whole else places[:1], name, rule)
    return isinstance(answer, ByHand)


def _stratagem(battle: Battle, id_: str, unit: Unit, words: str) -> Use | None:
    ability = battle.content.abilities.get(id_)
    if not ability or not battle.unit[unit.id].models or stratagems.why_not(battle, id_, unit):
        return None
    return Use(
        id_, unit.id, label=f"{ability.name}: {words} ({stratagems.cost(battle, id_, unit)}CP)"
    )


def _again(throw: _Throw, places: list[int], title: str, rule: str) -> Flow[None]:
    if not places:
        return
    battle, unit, kind, need = throw.battle, throw.unit, throw.kind, throw.need
    die, each_die = D3 if throw.sides == 3 else D6, kind in _EACH_DIE
    purpose = f"Re-roll: {unit.name}, {kind}{f', on {need}+' * bool(need)}"
    good = range(need, 7) if each_die else ()
    faces = yield Roll(unit.seat, die, len(places), None, purpose, battle.cite(rule), good)
    note = f"In place of {', '.join(str(throw.faces[each]) for each in places)}."
    for place, face in zip(places, faces, strict=True):
        throw.faces[place] = face
    throw.again.update(places)
    dice = Dice(die.name, faces, tuple(face in good for face in faces) if each_die else ())
    heading = f"{title}: {unit.name} re-rolls its {kind} roll"
    battle.note("re-roll", rule, unit.seat, heading, note, dice=dice, unit=unit.id, roll=kind)


def _saves_stand(battle: Battle, unit: Unit, attack: Striking | None) -> bool:
    """No save is re-rolled in a unit while a fragile invulnerable save holds."""
    return any(
        effects.total(battle, unit, Stat.FRAGILE_INVULNERABLE, model=each)
        and effects.invulnerable(battle, unit, each, attack)
        for each in {each.squad: each for each in unit.models}.values()
    )
