"""The cards above the log that give the odds of an attack, a charge, a combat or a spell."""

from collections.abc import Mapping, Sequence
from math import inf

from wartable.engine.words import counted, inches, signed
from wartable.fantasy import combat, forecast, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Spell
from wartable.fantasy.forecast import Casting, Melee, Onset, Toll
from wartable.fantasy.pools import Pool, Test, block_test
from wartable.fantasy.state import Unit
from wartable_app.art import palette, panels, text
from wartable_app.tables.fantasy.figures import Regiments
from wartable_app.tables.massed.odds import NAME, WORTH_TELLING, Spread, card, figure
from wartable_app.tables.parts import chance_bar, percent
from wartable_app.widgets import Divider, Panel, Text, Widget

__all__ = ["card", "figure"]


def harm(toll: Toll, unit: Unit) -> str:
    """The mean, in a word or two."""
    return f"{toll.mean:.1f} slain" if unit.size > 1 else f"{toll.damage:.1f} damage"


def brief(toll: Toll, unit: Unit) -> str:
    """What it would lose of the strength on its plate."""
    return f"−{toll.mean if unit.size > 1 else toll.damage:.1f}".replace("−0.0", "≈0")


def _why(test: Test) -> str:
    parts = [f"{test.target}+", test.modifier.working] if test.modifier.effects else []
    again = min(test.reroll, test.need - 1)
    parts += [f"re-roll {'1s' if again == 1 else f'1–{again}'}"] * bool(again)
    return ", ".join(parts)


def _pool(battle: Battle, pool: Pool, *, name_target: bool) -> Widget:
    target = battle.unit[pool.target]
    block = block_test(battle, pool, target)
    one, many = ("template", "templates") if pool.weapon.blast else ("die", "dice")
    dice = f"{pool.attacks_text} {many}" if pool.attacks_roll else counted(pool.attacks, one, many)
    about = f"Damage {pool.damage_text}" + f", at {target.name}" * name_target
    return Panel(
        figure(pool.weapon.name, dice, palette.GOLD, about),
        figure("Hits on", f"{pool.test.need}+", why=_why(pool.test)),
        figure("Blocked on", f"{block.need}+", why=_why(block)),
        look=panels.INSET,
        padding=(8, 3),
        gap=0,
    )


def _tolls(
    battle: Battle, seat: int, tolls: Mapping[str, Toll], aimed: Sequence[str]
) -> list[Widget]:
    rows: list[Widget] = []
    for id_, toll in tolls.items():
        unit = battle.unit[id_]
        if id_ in aimed and len(aimed) == 1:
            left = Regiments(battle).strength(unit)[0]
            rows.append(figure("Expect", harm(toll, unit), palette.GOLD, f"of {left}"))
            rows += [Spread(toll.slain)] if len(unit.models) > 1 else []
            if toll.slain[-1] >= WORTH_TELLING:
                rows.append(chance_bar("Destroyed", "", toll.slain[-1], palette.GOLD))
        elif id_ in aimed or toll.damage >= 0.05:
            if unit.seat == seat:
                rows.append(
                    figure("Friendly fire", harm(toll, unit), palette.DANGER_TEXT, unit.name)
                )
            else:
                rows.append(figure(unit.name, harm(toll, unit), palette.GOLD))
    return rows


def _mishaps(battle: Battle, pools: Sequence[Pool]) -> list[Widget]:
    risks = dict.fromkeys((each.friend, each.test.mishap) for each in pools if each.friend)
    style = text.SMALL.coloured(palette.DANGER_TEXT)
    return [
        Text(f"Each {'1 or 2' if faces > 1 else '1'} hits {battle.unit[id_].name} instead.", style)
        for id_, faces in risks
    ]


def attack(
    battle: Battle, verb: str, pools: Sequence[Pool], tolls: Mapping[str, Toll], rule: str
) -> Widget:
    unit, aimed = battle.unit[pools[0].attacker], [*dict.fromkeys(e.target for e in pools)]
    able = len({model for each in pools for model in each.models})
    subtitle = f"{able} of {counted(len(unit.models), 'model')} can attack"
    if len(aimed) == 1 and pools[0].how == "ranged":
        subtitle += f", at {inches(battle.layout.gap(unit.id, aimed[0]))}"
    return card(
        verb if len(aimed) == 1 else "Two targets",
        battle.unit[aimed[0]] if len(aimed) == 1 else None,
        subtitle,
        *_tolls(battle, unit.seat, tolls, aimed),
        *_mishaps(battle, pools),
        *(_pool(battle, each, name_target=len(aimed) > 1) for each in pools),
        rule=rule,
    )


def _initiative(battle: Battle, unit: Unit, *, charging: bool | None = None) -> Widget:
    stat = stats.initiative(battle, unit, charging=charging)
    if not combat.can_fight(battle, unit):
        return figure(unit.name, "–", why="routed" if unit.routed else "cannot strike again")
    return figure(unit.name, f"Init. {stat.value}", palette.side(unit.seat), stat.working)


def _exchange(unit: Unit, target: Unit, melee: Melee) -> list[Widget]:
    return [
        figure("Deals", harm(melee.dealt, target), palette.GOLD),
        figure("Takes", harm(melee.taken, unit), palette.DANGER_TEXT),
    ]


def charge(battle: Battle, unit: Unit, target: Unit, onset: Onset) -> Widget:
    bonus, rule = stats.charge_bonus(battle, unit), "fantasy.charge.roll"
    subtitle = f"{inches(battle.layout.gap(unit.id, target.id))} away"
    subtitle += f", {signed(bonus.value)} to the roll ({bonus.working})" * bool(bonus.effects)
    if onset.need == inf or onset.melee is None:
        words = "No roll can get there: the way is too long, or blocked."
        return card("Charge", target, subtitle, Text(words, text.NOTE), rule=rule)
    shots = harm(onset.overwatch, unit) if onset.overwatch else "none"
    first = onset.melee.first
    order = f"Strikes first: {battle.unit[first].name}" if first else "Both strike together"
    return card(
        *("Charge", target, subtitle),
        chance_bar(f"Needs {onset.need:g}+", "on two dice", onset.chance, palette.GOLD),
        figure("Overwatch", shots, palette.DANGER_TEXT if onset.overwatch else palette.MUTED),
        Divider(),
        Text(order, NAME),
        _initiative(battle, unit, charging=True),
        _initiative(battle, target),
        *_exchange(unit, target, onset.melee),
        rule=rule,
    )


def fight(battle: Battle, units: Sequence[Unit]) -> Widget:
    """One combat, whose first unit is the active player's."""
    unit, foe = units[0], battle.foes(units[0])[0]
    ranked = sorted(units, key=lambda each: -stats.initiative(battle, each).value)
    return card(
        *("Combat with", foe, "The highest Initiative strikes first."),
        *(_initiative(battle, each) for each in ranked),
        Divider(),
        Text(f"{unit.name} against {foe.name} alone:", text.SMALL) if len(units) > 2 else None,
        *_exchange(unit, foe, forecast.of_melee(battle, unit, foe)),
        rule="fantasy.combat.initiative",
    )


def spell(
    battle: Battle, caster: Unit, cast: Spell, casting: Casting, pools: Sequence[Pool]
) -> Widget:
    """`pools` are for a spell that attacks one unit."""
    opposed = casting.stands < casting.cast
    return card(
        *(cast.name, None, ""),
        chance_bar(f"Cast on {cast.casting_value}+", "", casting.cast, palette.VIOLET),
        figure("Not dispelled either", percent(casting.stands), palette.VIOLET)
        if opposed
        else None,
        *_tolls(battle, caster.seat, casting.tolls, [each.target for each in pools]),
        *_mishaps(battle, pools),
        *(_pool(battle, each, name_target=False) for each in pools),
        Text(cast.text, text.SMALL),
        rule="fantasy.magic.cast",
    )


def template(seat: int, radius: float, caught: Sequence[tuple[Unit, int]]) -> Widget:
    rows = [
        figure(
            unit.name,
            counted(count, "model"),
            palette.DANGER_TEXT if unit.seat == seat else palette.GOLD,
            "friends" * (unit.seat == seat),
        )
        for unit, count in caught
    ]
    words = f"On a hit, each base within {inches(radius)} is hit. On a miss it disperses D6″."
    return card("Template", None, words, *rows, rule="fantasy.weapon.template")


def morale(battle: Battle, units: Sequence[Unit]) -> Widget:
    rows = [
        chance_bar(
            each.name,
            f"Nerve {stats.nerve(battle, each).value}",
            forecast.routs(battle, each),
            palette.DANGER_TEXT,
        )
        for each in units
    ]
    words = "The chance of failing: two dice come to its Nerve or more."
    return card("Morale", None, words, *rows, rule="fantasy.morale.test")
