import pytest

from tests.campaign.club import Club
from wartable.campaign.books import Recovery, Role, Task
from wartable.campaign.desk import Desk
from wartable.campaign.fighter_changes import Altered, Held, Rested
from wartable.campaign.options import AddCard, Advance, Issue
from wartable.campaign.outfitting import characteristics
from wartable.campaign.outfitting.advancements import ganger_advancement
from wartable.engine.requests import Roll
from wartable.underhive.options import Pick


def advancing(role, *changes, house="escher", reroll_height=False, **card):
    """The fighter is number 0."""
    club = Club(house, "goliath", reroll_height=reroll_height)
    club.hire(0, role, **{"xp": 30} | card)
    club.hire(0, "juve", xp=3)
    club.set(*changes)
    club.play(Task.ADVANCE, 0, club.meeting())
    return club


def row(name, *values):
    return pytest.param(name, *values, marks=pytest.mark.rule(f"campaign.advance.{name}"))


@pytest.mark.parametrize(
    ("name", "choice", "xp", "worth", "becomes"),
    [
        row("will-or-intelligence", "willpower", 3, 5, 9),
        row("will-or-intelligence", "intelligence", 3, 5, 8),
        row("leadership-or-cool", "leadership", 4, 10, 8),
        row("leadership-or-cool", "cool", 4, 10, 4),
        row("initiative", "initiative", 5, 10, 2),
        row("movement", "move", 5, 10, 6),
        row("ws-or-bs", "weapon_skill", 6, 20, 3),
        row("ws-or-bs", "ballistic_skill", 6, 20, 4),
        row("strength-or-toughness", "strength", 8, 30, 4),
        row("strength-or-toughness", "toughness", 8, 30, 4),
        row("wounds-or-attacks", "wounds", 12, 45, 2),
        row("wounds-or-attacks", "attacks", 12, 45, 2),
    ],
)
def test_a_characteristic_is_bought_at_its_printed_cost(name, choice, xp, worth, becomes):
    club = advancing("juve", house="goliath")
    club.choose(Advance(0, name, choice))
    juve = club.fighter(0)
    assert (juve.xp, juve.worth, getattr(juve.profile, choice)) == (30 - xp, 25 + worth, becomes)


@pytest.mark.parametrize(
    ("name", "choice", "dice", "xp", "worth", "skill", "closed"),
    [
        row("random-primary", "combat", [5], 6, 20, "step-aside", "cunning"),
        row("chosen-primary", "skill.parry", [], 9, 20, "parry", "skill.evade"),
        row("random-secondary", "ferocity", [3], 9, 35, "fearsome", "brawn"),
        row("random-any", "savant", [6], 15, 50, "savvy-trader", "cookery"),
    ],
)
def test_a_skill_is_bought_from_the_sets_of_its_row(name, choice, dice, xp, worth, skill, closed):
    club = advancing("specialist")
    assert club.refuses(Advance(0, name, closed)) == f"campaign.advance.{name}"
    club.choose(Advance(0, name, choice), dice=dice)
    fighter = club.fighter(0)
    assert (fighter.xp, fighter.worth, fighter.skills) == (30 - xp, 50 + worth, (f"skill.{skill}",))


@pytest.mark.rule("campaign.advance.buy", "campaign.advance.surcharge", "campaign.fighter.xp-spent")
def test_each_advancement_makes_the_next_dearer_and_raises_the_rating_at_once():
    club = advancing("champion", Rested(0, Recovery.RESTING), xp=24, advancements=1)
    club.choose(Advance(0, "movement", "move"))
    assert (club.fighter(0).xp, club.gang(0).rating) == (24 - 7, 95 + 10 + 20)
    club.choose(Advance(0, "movement", "move"))
    assert (club.fighter(0).xp, club.fighter(0).advancements) == (24 - 7 - 9, 3)
    assert club.refuses(Advance(0, "will-or-intelligence", "willpower")).endswith("surcharge")


@pytest.mark.rule("campaign.advance.surcharge")
def test_a_juve_pays_no_surcharge():
    club = advancing("juve", xp=5, advancements=4)
    club.choose(Advance(0, "movement", "move"))
    assert club.fighter(0).xp == 0


@pytest.mark.rule("campaign.advance.buy")
def test_captives_and_ordinary_gangers_buy_nothing():
    answer = Advance(0, "movement", "move")
    assert advancing("champion", Held(0, 1)).refuses(answer) == "campaign.advance.buy"
    assert advancing("ganger").refuses(answer) == "campaign.advance.ganger"


def test_a_gang_with_nothing_to_buy_is_not_asked():
    club = Club()
    club.hire(0, "leader", xp=4, advancements=1)
    club.hire(0, "ganger", "lasgun", "laspistol")
    club.play(Task.ADVANCE, 0, club.meeting())
    assert club.decision.kind == "hub"


@pytest.mark.rule("campaign.equipment.sets")
@pytest.mark.parametrize(("role", "xp"), [("leader", 9), ("leader", 0), ("champion", 0)])
def test_sets_can_be_arranged_before_any_battle_but_the_stash_is_shut(role, xp):
    club = Club()
    boss = club.hire(0, role, "lasgun", xp=xp)
    spare = club.give(0, "autogun")
    club.play(Task.ADVANCE, 0, club.meeting())
    club.choose(AddCard(boss))
    club.choose(Issue(0, boss, card=1))
    assert club.fighter(boss).sets == ((0,), (0,))
    assert club.refuses(Issue(spare, boss)) == "campaign.equipment.distribute"


@pytest.mark.rule("campaign.advance.promote-specialist", "campaign.advance.specialist")
def test_a_specialist_is_promoted_however_many_champions_there_are():
    club = advancing("specialist", advancements=2)
    for _ in range(2):
        club.hire(0, "champion", xp=30)
    club.play(Task.ADVANCE, 0, 0)
    assert club.refuses(Advance(2, "promote-specialist", "agility")).endswith("promote-specialist")
    club.choose(Advance(0, "promote-specialist", "agility"), dice=[6])
    fighter = club.fighter(0)
    assert (fighter.role, fighter.xp, fighter.worth) == (Role.CHAMPION, 30 - 12 - 4, 90)
    assert (fighter.skills, fighter.advancements) == (("skill.sprint",), 3)


@pytest.mark.rule("campaign.skill.leadership-access")
def test_leadership_is_primary_for_a_leader_and_secondary_for_a_champion():
    def rows(role):
        options = advancing(role).decision.options
        return [e.row for e in options if isinstance(e, Advance) and e.choice == "leadership"][1:]

    assert rows("leader") == ["random-primary", "random-any"]
    assert rows("champion") == ["random-secondary", "random-any"]
    assert rows("specialist") == ["random-any"]


@pytest.mark.rule("campaign.advance.best-targets", "campaign.advance.best-amounts")
def test_characteristics_stop_at_their_best():
    raised = Altered(0, "move", 2), Altered(0, "attacks", 1), Altered(0, "cool", -3)
    club = advancing("leader", *raised, Altered(0, "strength", 2), Altered(0, "strength", -1))
    for name, choice, rule in (
        ("initiative", "initiative", "best-targets"),
        ("leadership-or-cool", "cool", "best-targets"),
        ("movement", "move", "best-amounts"),
        ("wounds-or-attacks", "attacks", "best-amounts"),
    ):
        assert club.refuses(Advance(0, name, choice)) == f"campaign.advance.{rule}"
    club.choose(Advance(0, "strength-or-toughness", "strength"))
    assert club.fighter(0).profile.strength == 5


def test_characteristics_stop_at_their_worst():
    lowered = Altered(0, "ballistic_skill", 1), Altered(0, "cool", 3), Altered(0, "strength", -1)
    juve = advancing("juve", *lowered).fighter(0)
    for each in ("ballistic_skill", "cool", "strength"):
        assert characteristics.worsened(juve, each) is None
    assert characteristics.worsened(juve, "weapon_skill") == Altered(0, "weapon_skill", 1)
    assert characteristics.worsened(juve, "move") == Altered(0, "move", -1)


@pytest.mark.rule("campaign.skill.random")
def test_a_known_skill_is_rolled_again_and_both_rolls_are_shown():
    club = advancing("juve", skills=["dodge"])
    club.choose(Advance(0, "random-primary", "agility"), dice=[3, 1])
    assert club.fighter(0).skills == ("skill.dodge", "skill.catfall")
    assert [each.dice.faces for each in club.ledger if each.dice] == [(3,), (1,)]


@pytest.mark.rule("campaign.skill.table")
def test_the_last_skill_of_a_set_needs_no_roll_and_closes_the_set():
    club = advancing("juve", skills=["catfall", "clamber", "dodge", "mighty-leap", "spring-up"])
    club.choose(Advance(0, "random-primary", "agility"))
    assert club.fighter(0).skills[-1] == "skill.sprint"
    assert club.refuses(Advance(0, "random-primary", "agility")) == "campaign.skill.table"
    assert club.refuses(Advance(0, "chosen-primary", "skill.dodge")) == "campaign.skill.table"


@pytest.mark.rule("campaign.skill.reroll-height")
def test_a_skill_that_needs_height_may_be_rolled_again_or_kept():
    club = advancing("juve", reroll_height=True)
    labels = {str(each) for each in club.decision.options if "multi-level" in str(each)}
    assert len(labels) == 2
    club.choose(Advance(0, "random-primary", "agility"), dice=[1])
    club.choose(Pick("reroll"), dice=[2])
    club.choose(Pick("keep"))
    assert (club.fighter(0).skills, club.fighter(0).xp) == (("skill.clamber",), 24)


def rolled(faces, choice=None, *changes, xp=6):
    """A Goliath Ganger after its roll, and what it was offered."""
    club = Club("goliath")
    club.hire(0, "ganger", xp=xp)
    club.set(*changes)
    desk = Desk(club.lists, club.books, [])
    flow, answer, offered = ganger_advancement(desk, 0), None, []
    with pytest.raises(StopIteration):
        while True:
            request = flow.send(answer)
            answer = faces if isinstance(request, Roll) else Pick(choice)
            offered += [] if isinstance(request, Roll) else [e.what for e in request.offer()]
    return desk.books.fighters[0], offered


@pytest.mark.rule("campaign.advance.ganger", "campaign.advance.ganger-table")
@pytest.mark.parametrize(
    ("totals", "choices", "worth", "step"),
    [
        ((3, 4), ["weapon_skill", "ballistic_skill"], 20, -1),
        ((5, 6), ["strength", "toughness"], 30, 1),
        ((7,), ["move", "initiative"], 10, -1),
        ((8, 9), ["willpower", "intelligence"], 5, -1),
        ((10, 11), ["leadership", "cool"], 10, -1),
    ],
)
def test_a_ganger_rolls_and_its_owner_picks_one_of_two(totals, choices, worth, step):
    for total in totals:
        ganger, offered = rolled((total // 2, total - total // 2), choices[1], xp=8)
        assert offered == choices
        assert (ganger.xp, ganger.worth, ganger.advancements) == (0, 60 + worth, 1)
        assert getattr(ganger.profile, choices[1]) == getattr(ganger.original, choices[1]) + step


@pytest.mark.rule("campaign.advance.ganger")
def test_a_ganger_with_five_xp_does_not_roll():
    ganger, _ = rolled((1, 1), xp=5)
    assert (ganger.xp, ganger.role) == (5, Role.GANGER)


@pytest.mark.rule("campaign.advance.ganger-table", "campaign.advance.specialist")
@pytest.mark.parametrize("faces", [(1, 1), (6, 6)])
def test_a_two_or_a_twelve_makes_a_specialist_and_counts_as_an_advancement(faces):
    ganger, _ = rolled(faces)
    assert (ganger.role, ganger.worth, ganger.advancements) == (Role.SPECIALIST, 60, 1)


@pytest.mark.rule("campaign.advance.ganger-capped")
def test_a_roll_with_nothing_to_improve_counts_as_twelve():
    best = Altered(0, "weapon_skill", -2)
    assert rolled((1, 2), "ballistic_skill", best)[1] == ["ballistic_skill"]
    ganger, offered = rolled((1, 2), None, best, Altered(0, "ballistic_skill", -2))
    assert (ganger.role, ganger.worth, offered) == (Role.SPECIALIST, 60, [])
