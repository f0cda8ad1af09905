"""Which skills a fighter can come by, and learning one at random."""

from collections.abc import Iterable

from wartable.campaign.books import Books, Member, Role
from wartable.campaign.content import Access, Lists
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Advanced, Learned
from wartable.campaign.outfitting.wording import needs_height, ware_label, ware_name
from wartable.engine.requests import Flow

LEADERSHIP = "leadership"


def access(lists: Lists, books: Books, fighter: int, role: Role | None = None) -> Access:
    """Its skill sets, or those that it would have in another role."""
    member = books.fighters[fighter]
    role = role or member.role
    listed = lists.houses[books.gangs[member.gang].house].access.get(role, Access((), ()))
    if role is Role.LEADER and LEADERSHIP not in listed.primary:
        return Access((*listed.primary, LEADERSHIP), listed.secondary)
    if role is Role.CHAMPION and LEADERSHIP not in (*listed.primary, *listed.secondary):
        return Access(listed.primary, (*listed.secondary, LEADERSHIP))
    return listed


def unknown(lists: Lists, fighter: Member, skill_set: str) -> list[str]:
    return [each for each in lists.skills[skill_set] if each not in fighter.skills]


def labelled(lists: Lists, sets: Iterable[str]) -> dict[str, str]:
    """The skills of these sets, each with its label."""
    return {
        skill: f"{each.capitalize()}: {ware_label(lists, skill)}"
        for each in sets
        for skill in lists.skills[each]
    }


def starting_skills(lists: Lists, books: Books, fighter: int) -> dict[str, str]:
    """The choices of a new Leader or Champion, each with its label. Others have none."""
    if books.fighters[fighter].role not in (Role.LEADER, Role.CHAMPION):
        return {}
    return labelled(lists, access(lists, books, fighter).primary)


def start_with(desk: Desk, fighter: Member, skill: str) -> None:
    """It replaces any that was chosen before."""
    dropped = [Learned(fighter.id, each, False) for each in fighter.skills]
    counted = [] if dropped else [Advanced(fighter.id, 0)]
    cause = f"{fighter.name} starts with {ware_name(desk.lists, skill)}"
    changes = *dropped, Learned(fighter.id, skill), *counted
    note = "It counts as an Advancement, and adds no value."
    desk.post(fighter.gang, "fighter.starting-advancement", cause, *changes, note=note)


def learn_at_random(desk: Desk, fighter: Member, skill_set: str) -> Flow[None]:
    """The set must have a skill that it lacks."""
    lists, gang, title = desk.lists, fighter.gang, skill_set.capitalize()
    lacking = unknown(lists, fighter, skill_set)

    def post(
        rule: str, cause: str, note: str, faces: tuple[int, ...] = (), skill: str = ""
    ) -> None:
        changes = [Learned(fighter.id, skill)] if skill else []
        desk.post(gang, rule, cause, *changes, note=note, faces=faces, about=[fighter.id])

    if len(lacking) == 1:
        cause = f"{fighter.name} learns {ware_name(lists, lacking[0])}"
        post("skill.random", cause, f"It is the only {title} skill left.", skill=lacking[0])
        return
    while True:
        faces = yield from desk.roll(gang, "skill.random", f"{title} skill for {fighter.name}")
        skill = lists.skills[skill_set][faces[0] - 1]
        name = ware_name(lists, skill)
        note, learns = f"{title} {faces[0]} is {name}.", f"{fighter.name} learns {name}"
        if skill not in lacking:
            post("skill.random", f"{fighter.name} already has {name}, so rolls again", note, faces)
            continue
        useful = any(not needs_height(lists, each) for each in lacking)
        if not (desk.books.reroll_height and needs_height(lists, skill) and useful):
            post("skill.random", learns, note, faces, skill)
            return
        rule = "skill.reroll-height"
        post("skill.random", f"{fighter.name} rolls {name}", note, faces)
        prompt = f"{name} does nothing on a flat table. Should {fighter.name} keep it?"
        choices = {"reroll": "Roll again (house rule)", "keep": f"Keep {ware_label(lists, skill)}"}
        about = {"fighter": fighter.id, "skill": skill}
        if (yield from desk.pick(gang, "reroll-height", rule, prompt, choices, **about)) == "keep":
            post(rule, learns, "", skill=skill)
            return
        post(rule, f"{fighter.name} passes over {name}, and rolls again", "A house rule.")
