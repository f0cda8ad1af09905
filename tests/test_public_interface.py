"""What docs/library.md makes public. We keep it for ever: add with care, and never take away."""

import inspect
import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

import wartable
from wartable import bots, registry
from wartable.campaign.arbitration import entrants
from wartable_app import cli

DOCS = Path(__file__).parents[1] / "docs"
FUNCTIONS = {
    "new_game": "ruleset, seed=None, *, bluff_safe=False, own_content=True, pick_dice=False, "
    "**keywords",
    "save": "game, path",
    "load": "path",
    "bot": "name, seed=None, *, seconds=None, iterations=None",
}
METHODS = {
    "choose": "answer",
    "view": "seat=None",
    "fork": "",
    "undo": "seat=None",
    "concede": "seat",
}
MEMBERS = {
    "game": "over result decision picks_dice diverged",
    "decision": "seat kind prompt options free rule about",
    "option": "to_json",
    "result": "winners drawn reason rule",
    "view": "log",
    "event": "text kind seat rule picked",
    "bot": "choose",
    "IllegalChoice": "rule reason",
    "BadFile": "path place cause",
}
KEYWORDS = {
    "underworlds": "warbands decks boards setup",
    "arena": "fighters decks board lens lens_effects setup",
    "underhive": "gangs scenario battlefield tiles setup measuring attacker rounds",
    "fantasy": "armies battlefield setup rounds",
    "doubles": "armies teams captains warlords dispositions primaries layout setup rounds "
    "scorekeeper real_cards",
}
ANSWERS = {
    "underworlds": """
        seat(seat) board(board) join(edge slide turned) hex(at) do-over(objectives power)
        deploy(fighter at) act(fighter action) draw() swap(card) route(to via)
        strike(weapon target) fighter(fighter) reroll(source face) symbol(symbol) play(card)
        use(card fighter name) alternative(name) card(card seat) score(card) discard(card)
        facing(direction) lay-board(corner turned)
    """,
    "arena": """
        seat(seat) board(board) join(edge slide turned) hex(at) do-over(objectives power)
        deploy(fighter at) act(fighter action) draw() swap(card) route(to via)
        strike(weapon target) fighter(fighter) reroll(source face) symbol(symbol) play(card)
        use(card fighter name) alternative(name) card(card seat) score(card) discard(card)
        facing(direction) lay-board(corner turned) glory(spent)
    """,
    "underhive": """
        activate(fighter) turn(facing) act(action target) charge(targets) reload(gun)
        shoot(gun target point second second_target action) strike(weapons facing)
        go(to facing via) put(at bearing what) lay-tile(tile column row turns)
        hang-door(at bearing terminals) pick(what) take(what) play(card)
    """,
    "fantasy": """
        pick(what) order(unit order) formation(unit places facing) cast(unit spell)
        dispel(unit caster spell) spot(at) attack(unit aims) charge(unit target)
        casualties(models)
    """,
    "doubles": """
        pick(what) defer() stow(unit transport) order(unit order flying)
        formation(unit places facing) attack(unit aims) casualties(models) act(unit action place)
        use(ability unit detail) by-hand(source what unit amount until detail) tally(answers)
    """,
}
"""Each `type`, with its fields."""
FLAGS = {
    "": "--version",
    "play": "--vs --seats --seed --deck",
    "simulate": "--games --bots --seed --jobs --iterations --deck --json",
    "odds": "--versus --list --json",
    "check": "",
    "deck": "--as --ruleset --for --save",
    "rules": "",
}


def parameters(function, keywords=True):
    every = inspect.signature(function).parameters.values()
    kept = [e.replace(annotation=e.empty) for e in every if keywords or e.kind != e.KEYWORD_ONLY]
    return str(inspect.Signature(kept))[1:-1]


def printed(capsys, command):
    assert cli.main(command.split()) == 0
    return json.loads(capsys.readouterr().out)


@pytest.fixture(scope="module")
def page():
    return (DOCS / "library.md").read_text("utf-8")


def test_the_exports_and_their_signatures(page):
    assert {*wartable.__all__} == {*FUNCTIONS, "Game", "IllegalChoice", "BadFile"}
    for name, wanted in FUNCTIONS.items():
        assert parameters(getattr(wartable, name)) == wanted
        assert f"`{name}({wanted})`" in page


def test_the_names_of_the_rulesets_and_the_bots():
    assert tuple(KEYWORDS) == registry.RULESETS
    assert bots.NAMES == entrants.BOTS == ("random", "easy", "standard", "hard")


def test_a_game_and_what_it_hands_out(page):
    game = wartable.new_game("underworlds", 1)
    for name, wanted in METHODS.items():
        assert parameters(getattr(game, name), keywords=False) == wanted
        assert f"`{name}({wanted})`" in page
    decision = game.decision
    game.concede(0)
    things = {
        "game": game,
        "decision": decision,
        "option": decision.options[0],
        "result": game.result,
        "view": game.view(0),
        "event": game.view(0).log[0],
        "bot": wartable.bot("random"),
        "IllegalChoice": wartable.IllegalChoice("a rule", "a reason"),
        "BadFile": wartable.BadFile("a path", "a cause"),
    }
    for kind, names in MEMBERS.items():
        for name in names.split():
            assert hasattr(things[kind], name)
            assert re.search(rf"[`.]{name}[`(]", page)


@pytest.mark.parametrize("ruleset", KEYWORDS)
def test_a_rulesets_keywords(ruleset, page):
    wanted = {*KEYWORDS[ruleset].split()}
    with pytest.raises(TypeError) as refusal:
        wartable.new_game(ruleset, nonsense=1)
    taken = re.search(r"takes (.*)[,;] not", str(refusal.value))[1]
    assert {*re.split(r", | and ", taken)} == wanted
    table = page.partition(f'| Keyword for `"{ruleset}"`')[2].partition("\n\n")[0]
    assert {*re.findall(r"^\| `(\w+)`", table, re.M)} == wanted


@pytest.mark.parametrize("ruleset", KEYWORDS)
def test_the_json_form_of_a_rulesets_answers(ruleset):
    found = {
        each.type: " ".join(field.name for field in fields(each) if field.compare)
        for each in registry.ruleset(ruleset).option_types
    }
    assert found == dict(re.findall(r"([\w-]+)\((.*?)\)", ANSWERS[ruleset]))


def test_the_commands_and_their_flags():
    parser, page = cli._parser(), (DOCS / "command-line.md").read_text("utf-8")
    (commands,) = (each.choices for each in parser._actions if each.dest == "command")
    found = {
        name: {flag for action in each._actions for flag in action.option_strings}
        for name, each in {"": parser, **commands}.items()
    }
    assert found == {name: {"-h", "--help", *flags.split()} for name, flags in FLAGS.items()}
    assert [each for flags in FLAGS.values() for each in flags.split() if each not in page] == []


def test_the_keys_of_the_commands_json(capsys):
    tally = printed(capsys, "simulate underworlds --games 1 --bots random,random --json")
    assert [*tally] == ["games", "wins", "draws", "decisions", "seconds"]
    odds = printed(capsys, "odds underworlds --json")
    assert [*odds] == ["ruleset", "choices"]
    (choice,) = odds["choices"]
    assert [*choice] == ["settings", "outcomes", "figures", "steps", "left_out"]
    assert [*choice["steps"][0]] == ["text", "rule"]
    settings = printed(capsys, "odds underworlds --list --json")
    assert [*settings["attacker"]] == ["title", "value", "takes"]
