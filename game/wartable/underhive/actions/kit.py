"""The actions that wargear, leadership and tactics cards grant."""

from wartable.engine.requests import Flow, Interlude
from wartable.underhive import movement, nerve, pieces, recovery
from wartable.underhive.actions.registry import ACTIVE, Action, Cost, register, under_way
from wartable.underhive.battle import Battle
from wartable.underhive.checks import check
from wartable.underhive.measuring import friends_within
from wartable.underhive.options import Act
from wartable.underhive.state import Activation, Boon, Fighter, Until
from wartable.underhive.status import Status, foes
from wartable.underhive.terrain import NAMES, Kind

STIMMS, STIMM_BONUS = "wargear.stimm-slug", 2
RALLY_RANGE, ORDER_RANGE, TRAP_RANGE = 8.0, 12.0, 1.0


def _stimms(battle: Battle, fighter: Fighter) -> list[Act]:
    fresh = not under_way(battle).taken and all(each.rule != STIMMS for each in fighter.boons)
    return [Act("stimms", label="Use the stimm-slug stash")] * fresh


def _take_stimms(battle: Battle, fighter: Fighter, act: Act | None = None) -> Interlude:
    fighter.boons += tuple(
        Boon(what, STIMM_BONUS, Until.ROUND, "Stimm-slugs", STIMMS)
        for what in ("move", "strength", "toughness")
    )
    title, note = f"{fighter.name} takes stimms", "+2 Move, Strength and Toughness this round."
    battle.note("effect", STIMMS, fighter.seat, title, note, fighter=fighter.id)
    recovery.shed_flesh_wound(battle, fighter, STIMMS)
    return ()


def offer_stimms(battle: Battle, fighter: Fighter) -> Flow[None]:
    """For a fighter that will get no menu of actions."""
    if battle.has(fighter, STIMMS) and (offered := _stimms(battle, fighter)):
        prompt = f"{fighter.name} may use its stimm-slug stash."
        if (yield from battle.wants(fighter, "stimms", STIMMS, prompt, offered[0].label)):
            _take_stimms(battle, fighter)


def _synthesize(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    rule = "action.synthesize-poison"
    if not foes(battle, fighter) or (yield from check(battle, fighter, "cool", "the poison", rule)):
        under_way(battle).poisoned = True
        title = f"{fighter.name} synthesizes poison"
        battle.note("effect", rule, fighter.seat, title, fighter=fighter.id)


def _broken_friends(battle: Battle, fighter: Fighter) -> list[Fighter]:
    return [each for each in friends_within(battle, fighter, RALLY_RANGE) if each.broken]


def _rally(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    for each in _broken_friends(battle, fighter):
        if (yield from check(battle, each, "cool", f"rallied by {fighter.name}", "action.rally")):
            nerve.rally(battle, each, "action.rally")


def _orders(battle: Battle, fighter: Fighter) -> list[Act]:
    near = [] if under_way(battle).ordered else friends_within(battle, fighter, ORDER_RANGE)
    able = [each for each in near if not each.broken and not each.burning]
    return [Act("order", each.id, label=f"Order {each.name}") for each in able]


def _order(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    from wartable.underhive.activation import take_actions  # An activation within an action.

    friend, own = battle.fighter[act.target], under_way(battle)
    title = f"{fighter.name} orders {friend.name}"
    battle.note("activate", "action.order", fighter.seat, title, fighter=friend.id)
    battle.state.activation = Activation(friend.id, ordered=True)
    yield from take_actions(battle, friend, battle.state.activation)
    battle.state.activation = own


def _traps(battle: Battle, fighter: Fighter) -> list[Act]:
    return [
        Act("set-trap", kind, label=f"Set the {NAMES[Kind(kind)]}")
        for kind in dict.fromkeys(fighter.traps)
        if pieces.places_beside(battle, fighter, Kind(kind), TRAP_RANGE)
    ]


def _set_trap(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    index = fighter.traps.index(act.target)
    fighter.traps = fighter.traps[:index] + fighter.traps[index + 1 :]
    kind = Kind(act.target)
    yield from movement.plant_and_withdraw(battle, fighter, kind, TRAP_RANGE, "tactics.set-trap")


register(
    Action(
        "stimms",
        "Stimm-slugs",
        Cost.FREE,
        tuple(Status),
        _take_stimms,
        _stimms,
        detail="+2 M, S and T",
        perk=STIMMS,
        cites=STIMMS,
    )
)
register(
    Action(
        "synthesize-poison",
        "Synthesize Poison",
        Cost.BASIC,
        (Status.ACTIVE, Status.ENGAGED),
        _synthesize,
        detail="Gas and Toxin: −1 T",
        perk="wargear.chem-synth",
    )
)
register(
    Action(
        "rally",
        "Rally",
        Cost.BASIC,
        ACTIVE,
        _rally,
        lambda battle, fighter: (
            [Act("rally", label="Rally")] * bool(_broken_friends(battle, fighter))
        ),
        "No Broken friend is within 8″.",
        "Broken friends within 8″",
        "skill.rally",
    )
)
register(
    Action(
        "order",
        "Order",
        Cost.DOUBLE,
        ACTIVE,
        _order,
        _orders,
        "No friend within 12″ can take an order.",
        "A friend acts now",
        "skill.overseer",
    )
)
register(
    Action("set-trap", "Set Trap", Cost.DOUBLE, ACTIVE, _set_trap, _traps, cites="tactics.set-trap")
)
