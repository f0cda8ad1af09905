"""What to cast, on what, and what to dispel."""

from collections.abc import Sequence

import numpy as np

from wartable.bots.fantasy import sparring
from wartable.bots.fantasy.ground import Ground
from wartable.bots.fantasy.worth import WOUNDS, Stakes
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.engine.dice import two_dice
from wartable.fantasy import forecast
from wartable.fantasy.content import Spell
from wartable.fantasy.magic import targets
from wartable.fantasy.options import Cast, Dispel, Pick, Spot
from wartable.fantasy.pools import spell_pool
from wartable.fantasy.quest_tests import CENTRE
from wartable.fantasy.state import Phase, Unit
from wartable.geometry.massed.bases import compass, least_gaps, norms, places_of, points_of
from wartable.geometry.plane import Point

HARMLESS = 0.02
"""What a helpful spell is worth where it changes nothing that can be foreseen."""
AGAIN = 0.4
"""What a spell that repeats is worth in each of the next two rounds, against now."""
LEAP = 0.15
"""What a unit must gain by being carried off, for the risk of coming down badly."""
DISPEL = 0.5
_STRAYS = compass(6) * 3.5


class Sorcery:
    def __init__(self, stakes: Stakes) -> None:
        self._stakes, self._battle, self._survey = stakes, stakes.battle, stakes.survey
        self._fortunes: dict[tuple[str, str], float] = {}

    def casts(self, options: Sequence[Cast]) -> Verdicts:
        """Casting costs nothing, so it rates them only until one is worth trying.

        Spells that help a caster's other spells come first, and then attacks.
        """
        spells, found = self._battle.content.spells, Verdicts()
        ids = dict.fromkeys(each.spell for each in options)
        for id_ in sorted(ids, key=lambda e: (spells[e].target != "self", not spells[e].weapon)):
            found |= {each: self.cast(each) for each in options if each.spell == id_}
            if any(each.value > 0 for each in found.values()):
                break
        return found

    def cast(self, option: Cast) -> Verdict:
        caster, spell = self._battle.unit[option.unit], self._battle.content.spells[option.spell]
        value, reason = max(self.targets(caster, spell).values(), default=Verdict(-1.0))
        value += self._stakes.outlook.gain(caster.seat, "cast", self._battle.type(caster).keywords)
        return Verdict(value * two_dice(spell.casting_value), reason)

    def dispel(self, option: Dispel) -> Verdict:
        """Trying costs nothing either."""
        unit, name = self._battle.unit[option.unit], self._battle.content.spells[option.spell].name
        quest = self._stakes.outlook.gain(unit.seat, "dispel", self._battle.type(unit).keywords)
        return Verdict(forecast.DISPELS * (DISPEL + quest), f"to be rid of {name}, at no cost")

    def targets(self, caster: Unit, spell: Spell) -> Verdicts:
        """What it would be worth on each unit, or at each likely point, if it took effect."""
        battle = self._battle
        if spell.target != "point":
            units = targets.units_open(battle, caster, spell)
            return {Pick(each.id): self.on(caster, spell, each) for each in units}
        spots = targets.spots_open(battle, caster, spell)
        markers = self._towards_markers(caster, spell) if spell.carries else []
        return self.spots(caster, spell, [*spots, *markers])

    def spots(self, caster: Unit, spell: Spell, spots: Sequence[Spot]) -> Verdicts:
        if spell.carries:
            return self._leaps(caster, spots)
        return {each: self.at(caster, spell, each.at) for each in spots}

    def on(self, caster: Unit, spell: Spell, target: Unit) -> Verdict:
        stakes, battle, value = self._stakes, self._battle, 0.0
        if spell.weapon:
            pool = spell_pool(battle, caster, battle.content.weapons[spell.weapon], target)
            value += stakes.balance(caster.seat, forecast.tolls(battle, [pool]), "spell")
        if spell.heals:
            healed = sum(min(spell.heals, each.damage) for each in target.models)
            whole = self._survey.profile(target).full_health
            value += WOUNDS * stakes.worth(target) * healed / whole
        value += self._change(caster, spell, target)
        return Verdict(
            value, f"to {'help' if target.seat == caster.seat else 'harm'} {target.name}"
        )

    def at(self, caster: Unit, spell: Spell, at: Point) -> Verdict:
        stakes, battle, survey = self._stakes, self._battle, self._survey
        tolls = forecast.of_spell(battle, caster, spell, at=at).tolls
        values = {e: stakes.balance(caster.seat, {e: toll}, "spell") for e, toll in tolls.items()}
        if spell.singles_out and values:
            values = dict([max(values.items(), key=lambda each: each[1])])
        again = 1 + AGAIN * spell.repeats * min(2, survey.rounds_left)
        values = {id_: each * again for id_, each in values.items()}
        for unit in battle.on_table() if spell.modifiers else ():
            side = "friend" if unit.seat == caster.seat else "enemy"
            away = least_gaps(np.array([[*at, 0.0]]), survey.layout.bases[unit.id])[0]
            if spell.affects in ("any", side) and away <= spell.area:
                values[unit.id] = values.get(unit.id, 0.0) + self._change(caster, spell, unit)
        if not values:
            return Verdict(-HARMLESS, "though nobody is there")
        chief = battle.unit[max(values, key=values.__getitem__)]
        return Verdict(sum(values.values()), f"to catch {chief.name}")

    def _change(self, caster: Unit, spell: Spell, target: Unit) -> float:
        """What its modifiers do to the target's next attacks, and to those on it."""
        if not spell.modifiers:
            return 0.0
        gained = self._fortune(target, spell) - self._fortune(target, None)
        if target.shaken and target.seat != caster.seat:
            nerve = self._survey.profile(target).nerve
            after = nerve + sparring.total(spell.modifiers, "nerve")
            routed = two_dice(after) - two_dice(nerve)
            gained -= self._stakes.loss(target, sparring.Harm(1e-6, routed=routed), "spell")
        mixed = len({each.amount > 0 for each in spell.modifiers}) > 1
        return (gained if target.seat == caster.seat else -gained) + HARMLESS * (not mixed)

    def _fortune(self, unit: Unit, spell: Spell | None) -> float:
        key = unit.id, spell.id if spell else ""
        if key not in self._fortunes:
            survey = self._survey
            profile = sparring.profile_of(self._battle, unit, spell.modifiers) if spell else None
            ground = Ground(self._stakes, unit, profile)
            stride, eager = survey.stride(unit, ground.profile), float(not survey.spent(unit))
            terms = ground.fighting(ground.here, eager, stride)
            self._fortunes[key] = float(sum(each.total[0] for each in terms))
        return self._fortunes[key]

    def _towards_markers(self, caster: Unit, spell: Spell) -> list[Spot]:
        battle, middle = self._battle, self._survey.middles[caster.id]
        steps = places_of([*battle.battlefield.markers, CENTRE]) - middle
        steps *= np.minimum(1, spell.range / np.maximum(norms(steps), 1e-6))[:, None]
        own = (Spot(at, label="Towards a marker") for at in points_of(middle + steps))
        return [each for each in own if not targets.why_not_at(battle, caster, spell, each.at)]

    def _leaps(self, caster: Unit, spots: Sequence[Spot]) -> Verdicts:
        """Each by the mean of some places where the unit might come down."""
        ground, middle = Ground(self._stakes, caster), self._survey.middles[caster.id]
        landings = (places_of(each.at for each in spots)[:, None] + _STRAYS).reshape(-1, 2)
        eager = float(self._survey.to_come(caster.seat, Phase.CHARGE))
        eager *= not self._survey.spent(caster)
        values = ground.value(ground.here[0] + (landings - middle)[:, None], eager)
        gains = values.reshape(len(spots), -1).mean(axis=1) - ground.value(ground.here, eager)
        verdicts = (Verdict(each - LEAP, "to reach better ground") for each in gains.tolist())
        return dict(zip(spots, verdicts, strict=True))
