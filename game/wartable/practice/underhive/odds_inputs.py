"""What can be set for an Underhive attack."""

from dataclasses import dataclass, replace

from wartable.practice.odds_form import Form, plain
from wartable.practice.underhive.editor_fields import perks_on_offer
from wartable.underhive.content import Arm, Catalogue, FighterCard, Mode, Weapon
from wartable.underhive.sight import Cover

_SHOOTING, _FIGHTING = ("ballistic_skill", "strength"), ("weapon_skill", "strength", "attacks")
_ENDURING = ("toughness", "wounds", "initiative")


@dataclass
class Inputs:
    attacker: FighterCard
    target: FighterCard
    modes: tuple[str, ...]
    """The profile used of each of the attacker's arms."""
    melee: bool
    wounds: int
    flesh_wounds: int
    distance: int = 0
    cover: Cover = Cover.OPEN
    aiming: bool = False
    prone: bool = False
    charging: bool = False
    from_behind: bool = False
    assists: int = 0
    """The attacker's friends that are Engaged with the target."""
    interference: int = 0


def ask(form: Form, content: Catalogue) -> Inputs:
    form.group("Attacker")
    attacks = {"shoot": "Shooting", "fight": "Close combat"}
    melee = form.one_of("attack", "Attack", attacks) == "fight"
    attacker, modes = _armed(form, content, _fighter(form, content, "attacker"), melee)
    attacker = _adjusted(form, content, attacker, "gear", _FIGHTING if melee else _SHOOTING)
    form.group("Target")
    target = _adjusted(form, content, _fighter(form, content, "target"), "target-gear", _ENDURING)
    if melee:
        weapons = {id_: each.name for id_, each in content.weapons.items()}
        own = tuple(each.weapon for each in target.arms)
        held = form.some_of("target-weapons", "Weapons", weapons, own)
        # A pair of swords is two parries.
        arms = [Arm(each) for each in held for _ in range(max(1, own.count(each)))]
        target = replace(target, arms=tuple(arms))
    most = target.profile
    wounds = form.number("wounds-left", "Wounds left", most.wounds, 0, most.wounds)
    flesh = form.number("flesh-wounds", "Flesh Wounds", 0, 0, most.toughness - 1)
    found = Inputs(attacker, target, modes, melee, wounds, flesh)
    form.group("Position")
    found.from_behind = form.switch("behind", "From behind the target")
    if melee:
        found.charging = form.switch("charging", "Charging", "underhive.melee.charge-bonus")
        found.assists = form.number("assists", "Assists", 0, 0, 2, "underhive.melee.assist")
        rule = "underhive.melee.interference"
        found.interference = form.number("interference", "Interference", 0, 0, 2, rule)
        return found
    found.distance = form.number("range", "Range in inches", 8, 1, 60, "underhive.shooting.range")
    covers = {each.name.lower(): each.title for each in Cover}
    found.cover = Cover[form.one_of("cover", "Cover", covers).upper()]
    found.aiming = form.switch("aiming", "Aiming", "underhive.action.aim")
    states = {"standing": "Standing", "prone": "Prone", "engaged": "Engaged"}
    state = form.one_of("status", "The target is", states)
    found.prone, found.assists = state == "prone", int(state == "engaged")
    return found


def _fighter(form: Form, content: Catalogue, role: str) -> FighterCard:
    cards = {}
    for house in content.houses.values():
        for each in house.recruits:
            name = f"{house.name} {each.rank}"
            card = FighterCard(name, each.rank, each.profile, house.base, (), (house.armour,))
            cards[f"{house.id}-{each.rank}"] = card
    house = [*content.houses.values()][:2][0 if role == "attacker" else -1]  # Shipped ones.
    usual = f"{house.id}-{house.recruits[-1].rank}"
    names = {id_: each.name for id_, each in cards.items()}
    for gang in reversed(content.gangs.values()):  # The player's own come last, and matter most.
        for number, card in enumerate(gang.fighters, 1):
            id_ = f"{plain(gang.id) or gang.id}/{plain(card.name) or number}"
            id_ += f"-{number}" * (id_ in cards)
            cards[id_], names[id_] = card, f"{card.name} ({gang.name})"
    return cards[form.one_of(role, "Fighter", names, usual, afresh=True)]


def _adjusted(
    form: Form, content: Catalogue, card: FighterCard, key: str, shown: tuple[str, ...]
) -> FighterCard:
    offered = (content.perks[each] for each in perks_on_offer(content, card))
    perks = {each.id: each.name for each in offered if not each.fits}
    chosen = form.some_of(key, "Skills and gear", perks, card.perks)
    stats = {}
    for stat in shown:
        low, unit = (2, "+") if stat.endswith(("skill", "initiative")) else (1, "")
        usual, title = getattr(card.profile, stat), stat.replace("_", " ").title()
        low, high = min(low, usual), max(6, usual)
        stats[stat] = form.number(plain(stat), title, usual, low, high, unit=unit)
    return replace(card, perks=chosen, profile=card.profile._replace(**stats))


def profiles(content: Catalogue) -> dict[str, tuple[Weapon, Mode]]:
    """A weapon's first profile goes by the weapon's own id."""
    return {
        f"{weapon.id}/{mode.id}" if index else weapon.id: (weapon, mode)
        for weapon in content.weapons.values()
        for index, mode in enumerate(weapon.modes)
    }


def _suits(mode: Mode, melee: bool) -> bool:
    if melee:
        return "melee" in mode.traits or "pistol" in mode.traits
    return "melee" not in mode.traits or "versatile" in mode.traits


def _armed(
    form: Form, content: Catalogue, card: FighterCard, melee: bool
) -> tuple[FighterCard, tuple[str, ...]]:
    known = {id_: each for id_, each in profiles(content).items() if _suits(each[1], melee)}
    names = {id_: f"{w.name} ({m.name})" if m.name else w.name for id_, (w, m) in known.items()}
    carried = [each.weapon for each in card.arms if each.weapon in known]
    if melee:
        carried.sort(key=lambda each: "pistol" in known[each][1].traits)
        first = form.one_of("weapon", "Weapon", {"none": "Unarmed"} | names, (*carried, "")[0])
        paired = first in carried[:1] and "unwieldy" not in known[first][1].traits
        others, usual = names, carried[1] if paired and carried[1:] else ""
    else:
        carried.sort(key=lambda each: "melee" in known[each][1].traits)
        first = form.one_of("weapon", "Weapon", names, (*carried, "lasgun")[0])
        pistols = {id_: name for id_, name in names.items() if "pistol" in known[id_][1].traits}
        others, usual = pistols if first in pistols else {}, ""
    second = "none"
    if others:
        second = form.one_of("second-weapon", "Second weapon", {"none": "None"} | others, usual)
    used = [known[each] for each in (first, second) if each != "none"]
    arms = [Arm(weapon.id, ammunition=(mode.id,) * mode.extra) for weapon, mode in used]
    if arms and (
        fitting := {i: e.name for i, e in content.perks.items() if used[0][0].kind in e.fits}
    ):
        own = next((e.attachments for e in card.arms if e.weapon == arms[0].weapon), ())
        arms[0] = replace(
            arms[0], attachments=form.some_of("attachments", "Attachments", fitting, own)
        )
    return replace(card, arms=tuple(arms)), tuple(mode.id for _, mode in used)
