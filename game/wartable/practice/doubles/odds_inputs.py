"""What the odds calculator asks about a Doubles battle."""

from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army
from wartable.doubles.lists import building, outfits
from wartable.doubles.powers.boons import Change, Stat
from wartable.practice.odds_form import Form
from wartable.storage.doubles import kdc
from wartable.storage.doubles import position_forces as forces
from wartable.storage.doubles.position_forces import Barracks, Troop
from wartable.storage.doubles.position_units import next_to_suffer, surviving

cite = Battle.cite
_ACTIONS = {"shoot": "Shoot", "fight": "Fight", "charge": "Charge", "shock": "Test battle-shock"}
_USUAL = {"shoot": "intercessor-squad", "shock": "intercessor-squad"}
_MELEE = "assault-intercessor-squad"
_MOVES = {"still": "Stayed within 3″", "moved": "Moved", "advance": "Advanced", "snap": "Overwatch"}
_NOBODY = "nobody"
_ATTACKING = {
    "hit": ("+1 to hit", Change(Stat.HIT)),
    "wound": ("+1 to wound", Change(Stat.WOUND)),
    "ap": ("AP better by 1", Change(Stat.AP)),
    "re-roll-hit-1": ("Re-roll hits of 1", Change(Stat.REROLL_HIT)),
    "re-roll-hits": ("Re-roll hits", Change(Stat.REROLL_HIT, 6)),
    "re-roll-wound-1": ("Re-roll wounds of 1", Change(Stat.REROLL_WOUND)),
    "re-roll-wounds": ("Re-roll wounds", Change(Stat.REROLL_WOUND, 6)),
}
_CHARGING = {
    "charge": ("+1 to charge", Change(Stat.CHARGE)),
    "re-roll-charge": ("Re-roll the charge", Change(Stat.REROLL_CHARGE, 6)),
}
_DEFENDING = {
    "hit": ("−1 to be hit", Change(Stat.TO_BE_HIT, -1)),
    "wound": ("−1 to be wounded", Change(Stat.TO_BE_WOUNDED, -1)),
    "ap": ("AP worse by 1", Change(Stat.AP_TAKEN, -1)),
    "damage": ("−1 Damage", Change(Stat.DAMAGE_TAKEN, -1)),
}
_TESTING = {
    "plus": ("+1 to the roll", Change(Stat.LEADERSHIP)),
    "minus": ("−1 to the roll", Change(Stat.LEADERSHIP, -1)),
    "re-roll": ("Re-roll a failure", Change(Stat.REROLL_LEADERSHIP, 6)),
}
Effects = dict[str, tuple[str, Change]]


class Party(NamedTuple):
    army: Army
    troop: Troop
    models: int
    damage: int = 0
    effects: tuple[tuple[str, Change], ...] = ()


class Inputs(NamedTuple):
    barracks: Barracks
    action: str
    attacker: Party
    target: Party | None = None
    weapons: tuple[str, ...] = ()
    able: int = 0
    """How many of the attacker's models can attack."""
    move: str = ""
    sparing: bool = False
    range: int = 0
    cover: bool = False


def ask(form: Form, content: Catalogue) -> Inputs:
    barracks = Barracks(content)
    form.group("Action")
    action = form.one_of("action", "Action", _ACTIONS)
    form.group("Unit" if action == "shock" else "Attacker")
    keys = "", "unit" if action == "shock" else "attacker"
    usual = "adeptus-astartes", _USUAL.get(action, _MELEE)
    own = {"shock": _TESTING, "charge": _CHARGING | _ATTACKING}.get(action, _ATTACKING)
    inputs = Inputs(barracks, action, _party(form, content, barracks, keys, usual, own))
    if action == "shock":
        return inputs
    inputs = _ask_attack(form, inputs)
    form.group("Target")
    usual = "necrons", "necron-warriors"
    target = _party(form, content, barracks, ("target-", "target"), usual, _DEFENDING)
    if action == "fight":
        return inputs._replace(target=target)
    form.group("Between them")
    gap, least, most = (12, 1, 48) if action == "shoot" else (7, 3, 12)
    gap = form.number("range", "Inches apart", gap, least, most, cite("move.measuring"))
    cover = action == "shoot" and form.switch("cover", "In cover", cite("attack.cover"))
    return inputs._replace(target=target, range=gap, cover=cover)


def _ask_attack(form: Form, inputs: Inputs) -> Inputs:
    shooting, party = inputs.action == "shoot", inputs.attacker
    carried = (id_ for squad in party.troop for model in squad.models for id_ in model.weapons)
    known = {
        weapon.id: weapon.name
        for weapon in (inputs.barracks.weapons[each] for each in carried)
        if any(bool(each.range) == shooting for each in weapon.profiles)
    }
    names = {name: name for name in known.values()}
    left = form.some_of("without", "Weapons left out", names) if len(names) > 1 else ()
    able, move = party.models, "charge"
    if able > 1:
        rule = cite("shooting.targets" if shooting else "fight.attacks")
        able -= form.number("idle", "Models out of reach", 0, 0, able - 1, rule)
    if shooting:
        move = form.one_of("move", "This turn", _MOVES, "moved")
    elif inputs.action == "fight":
        move *= form.switch("charged", "Charged this turn", cite("weapon.lance"))
    sparing = form.switch("sparing", "No Hazardous or One Shot", cite("weapon.hazardous"))
    weapons = tuple(id_ for id_, name in known.items() if name not in left)
    return inputs._replace(weapons=weapons, able=able, move=move, sparing=sparing)


def _party(
    form: Form,
    content: Catalogue,
    barracks: Barracks,
    keys: tuple[str, str],
    usual: tuple[str, str],
    effects: Effects,
) -> Party:
    prefix, key = keys
    sources = {id_: each.name for id_, each in kdc.factions().items()}
    sources |= {f"list:{id_}": f"List: {each.name}" for id_, each in content.armies.items()}
    source = form.one_of(f"{prefix}army", "Faction or list", sources, usual[0], afresh=True)
    if source.startswith("list:"):
        army = content.armies[source.removeprefix("list:")]
        troops = {str(place + 1): each for place, each in forces.troops_of(army).items()}
        names = {place: forces.name_of(each) for place, each in troops.items()}
        troop = troops[form.one_of(key, "Unit", names, afresh=True)]
    else:
        army = barracks.bare_army(source)
        troop = _standard(form, barracks, army, keys, usual[1])
    every, lost, damage = forces.recruited("", 0, "", troop).models, 0, 0
    if len(every) > 1:
        rule = cite("core.half-strength")
        lost = form.number(f"{prefix}lost", "Models lost", 0, 0, len(every) - 1, rule)
    hurt = next_to_suffer(surviving(every, len(every) - lost))
    if (wounds := troop[hurt.squad].models[hurt.kind].stats.wounds) > 1:
        rule = cite("attack.allocation")
        damage = form.number(f"{prefix}damage", "Wounds lost", 0, 0, wounds - 1, rule)
    chosen = form.some_of(f"{prefix}effects", "Effects", {k: e[0] for k, e in effects.items()})
    return Party(army, troop, len(every) - lost, damage, tuple(effects[each] for each in chosen))


def _standard(
    form: Form, barracks: Barracks, army: Army, keys: tuple[str, str], usual: str
) -> Troop:
    (prefix, key), codex = keys, forces.codex_of(army)
    names = {each.id: each.name for each in building.datasheets(codex)}
    sheet = codex.sheets[form.one_of(key, "Unit", names, usual, afresh=True)]
    size, *larger = outfits.sizes(sheet)
    if larger:
        size = form.number(f"{prefix}size", "Starting size", size, size, larger[-1])
    guard = barracks.squad(army, sheet.id, size)
    if known := {each.id: each.name for each in forces.leaders_for(codex, guard)}:
        leader = form.one_of(f"{prefix}leader", "Led by", {_NOBODY: "Nobody"} | known)
        if leader in known:
            return guard, barracks.squad(army, leader)
    return (guard,)
