"""Sneak Attack: past the sentries, to defile a gang's relic."""

from wartable.engine.requests import Flow, Interlude
from wartable.geometry.plane import EPSILON, Disc
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.deployment import STANDOFF, set_up_gang, waiting
from wartable.underhive.scenarios.reinforcements import reinforce, reserves, still_to_come
from wartable.underhive.scenarios.relic import DEFILE, RelicsAtStake, is_defiled, place_relic
from wartable.underhive.scenarios.scoring import declare, is_standing, tally
from wartable.underhive.scenarios.sentries import Guarded, post_sentries
from wartable.underhive.scenarios.standard import Mark, sides
from wartable.underhive.scenarios.survey import Plan
from wartable.underhive.scenarios.zones import Limit, Zone
from wartable.underhive.terrain import Kind

_RULE = "scenario.sneak-attack"
_DEPLOYMENT = f"{_RULE}.deployment"
_RELIC_DEPTH, _ENTRY_DEPTH, _COMPANY = 6.0, 4.0, 4.0


@scenario("sneak-attack")
class SneakAttack(Guarded, RelicsAtStake):
    def worth(self, battle: Battle, seat: int) -> int:
        return battle.gang(seat).rating

    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        (attacker, defender), floor = sides(battle), battle.field.floor
        shrine = zones.rim_zone(floor, _DEPLOYMENT, _RELIC_DEPTH)
        yield from place_relic(battle, defender, shrine, Plan())
        self.score_relics(battle)
        goals = tuple([each.at for each in battle.field.all(Kind.RELIC)]) or (zones.middle(floor),)
        anywhere = yield from post_sentries(battle, _DEPLOYMENT, goals)

        entry = zones.rim_zone(floor, _DEPLOYMENT, _ENTRY_DEPTH)
        entry = entry._replace(
            where=f"{entry.where}, each within 4″ of another",
            spacing=lambda: _company(battle, attacker),
        )
        sentries = tuple([each.at for each in battle.on_table(defender)])
        yield from set_up_gang(battle, attacker, entry, Plan(goals + sentries, STANDOFF, sentries))
        return {attacker: entry, defender: anywhere}

    def locks_tactics(self, battle: Battle, seat: int) -> bool:
        return seat == battle.defender and not battle.state.mission.alarm

    def reinforce(self, battle: Battle) -> Interlude:
        return reinforce(battle, sides(battle)[1], as_sentries=not battle.state.mission.alarm)

    def progress(self, battle: Battle) -> int:
        arrivals = -len(reserves(battle, sides(battle)[1]))
        return arrivals - battle.state.mission.alarm - is_defiled(battle, battle.defender)

    def finish(self, battle: Battle) -> Interlude:
        attacker, defender = sides(battle)
        defiled = is_defiled(battle, defender)
        seat, fate = (attacker, "defiled") if defiled else (defender, "intact")
        name = battle.players[seat].name
        if is_standing(battle, seat):
            declare(battle, seat, f"{name} win: the relic is {fate}.", _RULE)
        else:
            reason = f"A draw: the relic is {fate}, but {name} have nobody left standing."
            declare(battle, None, reason, _RULE)
        return ()

    def score_relics(self, battle: Battle) -> None:
        attacker, defender = sides(battle)
        defiled = is_defiled(battle, defender)
        tally(battle, attacker, int(defiled), "Relic defiled", DEFILE)
        tally(battle, defender, int(not defiled), "Relic intact", DEFILE)

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        relic = "Relic intact: the defender's point. Defiling it takes both actions, within 1″"
        if is_defiled(battle, battle.defender):
            relic = "Relic defiled: the attacker's point"
        return [relic, *super().status(battle, seat), still_to_come(battle, sides(battle)[1])]

    def marks(self, battle: Battle, seat: int | None) -> list[Mark]:
        relics = [
            Mark(each.id, "Relic") for each in battle.field.all(Kind.RELIC) if not each.defiled
        ]
        return [*relics, *super().marks(battle, seat)]


def _company(battle: Battle, seat: int) -> tuple[Limit, ...]:
    """What the next attacker must do for every one of them to end up near another."""
    placed = battle.on_table(seat)
    bases = [battle.base(each) for each in placed]

    def others(base: Disc) -> Limit:
        rest = [each for each in bases if each != base]
        return zones.near(battle, rest, _COMPANY, "another of the crew")

    for fighter, base in zip(placed, bases, strict=True):
        if len(placed) == 1 or others(base).excess(base) > EPSILON:
            return (zones.near(battle, [base], _COMPANY, f"{fighter.name}, who is alone"),)
    if len(waiting(battle, seat)) > 1:
        return ()
    return (zones.near(battle, bases, _COMPANY, "another of the crew"),)
