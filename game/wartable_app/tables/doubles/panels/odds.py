"""The card above the log that gives the odds of an attack."""

from wartable.doubles import shock
from wartable.doubles.battle import Battle
from wartable.doubles.combat.forecast import Batch, Forecast, Toll
from wartable.doubles.combat.terms import NEVER, Test
from wartable.doubles.ground.survey import survey
from wartable.doubles.state import Unit
from wartable.engine.words import counted, inches, listed
from wartable_app.art import palette, panels, text
from wartable_app.tables.doubles import livery
from wartable_app.tables.massed.odds import WORTH_TELLING, Spread, card, figure
from wartable_app.tables.parts import chance_bar
from wartable_app.widgets import Panel, Text, Widget


def brief(toll: Toll, unit: Unit) -> str:
    """What it would lose of the strength on its plate."""
    return f"−{toll.mean if unit.strength > 1 else toll.damage:.1f}".replace("−0.0", "≈0")


def _harm(toll: Toll, unit: Unit) -> str:
    return f"{toll.mean:.1f} slain" if unit.strength > 1 else f"{toll.damage:.1f} damage"


def _step(name: str, test: Test) -> Widget:
    need = "none" if test.need >= NEVER else f"{test.need}+" if test.need else "always"
    again = min(test.reroll, test.need - 1)
    reroll = f"re-roll {'1s' if again == 1 else 'failures'}" * (again > 0)
    return figure(name, need, why=", ".join(filter(None, (test.working, reroll))) * bool(test.need))


def _batch(batch: Batch, *, name_target: bool) -> Widget:
    pool, means, blow = batch.pool, batch.means, batch.pool.blow
    facts = [f"AP {blow.ap}".replace("-", "−"), f"Damage {blow.damage}"]
    facts += [f"Sustained Hits {blow.sustained}"] * bool(blow.sustained.mean)
    facts += ["Lethal Hits"] * blow.lethal + ["Devastating Wounds"] * blow.devastating
    facts += ["Precision"] * blow.precision + [f"at {pool.attack.target.name}"] * name_target
    return Panel(
        figure(
            listed(pool.names),
            f"{batch.dice} {'die' if batch.dice == '1' else 'dice'}",
            palette.GOLD,
        ),
        Text(", ".join(facts), text.SMALL),
        _step("Hit", means.hit),
        _step("Wound", means.wound),
        _step("Save", means.save),
        look=panels.INSET,
        padding=(8, 3),
        gap=0,
    )


def _toll(battle: Battle, toll: Toll, unit: Unit) -> list[Widget]:
    left = f"of {shock.strength(battle, unit)[0]}"
    left += f"; {toll.damage:.1f} damage" * (toll.damage - toll.mean > 0.05 and unit.strength > 1)
    rows = [figure("Expect", _harm(toll, unit), palette.GOLD, left)]
    rows += [Spread(toll.slain)] if len(unit.models) > 1 else []
    if toll.destroyed >= WORTH_TELLING:
        rows.append(chance_bar("Destroyed", "", toll.destroyed, palette.GOLD))
    return rows


def attack(battle: Battle, verb: str, unit: Unit, forecast: Forecast, rule: str) -> Widget:
    tolls = [(toll, battle.unit[id_]) for id_, toll in forecast.tolls.items()]
    target = tolls[0][1] if len(tolls) == 1 else None
    able = len({model.id for each in forecast.batches for model in each.pool.models})
    subtitle = f"{able} of {counted(len(unit.models), 'model')} can attack"
    if target and battle.unit[unit.id] is unit and not forecast.batches[0].pool.attack.melee:
        subtitle += f", at {inches(survey(battle).gap(unit, target))}"
    rows = (
        _toll(battle, *tolls[0])
        if target
        else [figure(e.name, _harm(t, e), palette.GOLD) for t, e in tolls]
    )
    if forecast.hazards:
        rolls = counted(forecast.hazards, "roll")
        rows.append(
            figure("Hazardous", f"{forecast.backlash:.1f} wounds", palette.DANGER_TEXT, rolls)
        )
    return card(
        verb if target else counted(len(tolls), "target"),
        target,
        subtitle,
        *rows,
        *(_batch(each, name_target=not target) for each in forecast.batches),
        rule=rule,
        livery=livery(target.seat) if target else None,
    )
