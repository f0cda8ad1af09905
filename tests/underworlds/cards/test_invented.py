"""Whatever a file holds, it is either refused with a BadFile or can be played to the end."""

from random import Random

import pytest

import wartable
from tests.underworlds.cards.inventor import Inventor, file_text
from wartable.storage.underworlds import check_file, own_folder
from wartable.underworlds import sheets

MOST_DECISIONS = 20_000
JUNK = [
    -1,
    0,
    1.5,
    10**18,
    True,
    "",
    "x",
    "[",
    "7",
    [],
    [[]],
    ["x"],
    [1],
    [{}],
    {},
    {"x": {}},
    {"add": 1},
    {"name": 1},
    {"staff": {"name": 1}},
]


def write(content):
    own_folder().mkdir(parents=True, exist_ok=True)
    path = own_folder() / "invented.toml"
    path.write_text(file_text(**content), "utf-8")
    return path


def play_out(seed):
    game, random = wartable.new_game("underworlds", seed=seed), Random(seed)
    for number in range(MOST_DECISIONS):
        if game.over:
            break
        if number % 25 == 0:
            read_the_table(sheets.battle_of(game.view(0)))
        game.choose(random.choice(game.decision.options))
    return game


def read_the_table(battle):
    for fighter in battle.fighters:
        sheets.fighter_sheet(battle, fighter)
    for card in battle.players[0].objectives:
        sheets.objective_progress(battle, 0, battle.content.cards[card])


@pytest.mark.parametrize("seed", range(20))
def test_a_game_with_invented_cards_ends(seed):
    inventor = Inventor(Random(seed))
    while True:
        try:
            check_file(write(inventor.content()))
            break
        except wartable.BadFile as fault:
            assert "in a row" in fault.cause or "at most 300" in fault.cause
    assert play_out(seed).over


def on(moment, *steps):
    return {"triggers": [{"on": moment, "do": list(steps)}]}


def for_all(*steps):
    return {"each": "[any]", "do": list(steps)}


RUNAWAYS = {
    "an action that makes an action": {
        "actions": [{"name": "Go", "do": ["self makes any action"]}]
    },
    "choosing sets off more choosing": on("being chosen", for_all("choose [it]")),
    "a counter comes and goes": on(
        "a counter being removed", *["give self aetherquartz", "remove aetherquartz from self"] * 4
    ),
    "doubled dice": {"modifiers": [{"gives": "double dice", "who": "[any]"}] * 40},
    "doubled move": {"modifiers": [{"gives": "double move", "who": "[any]"}] * 40},
    "modifiers that read each other": {
        "modifiers": [{"gives": "+1 move", "who": "[faster than all others]"}] * 12
    },
    "no wounds at all": {"modifiers": [{"gives": "set wounds to 0", "who": "[any]"}]},
}


@pytest.mark.parametrize("name", RUNAWAYS)
def test_a_game_with_a_runaway_ability_ends(name):
    write({"fighter": [{"id": "myari", **RUNAWAYS[name]}]})
    assert play_out(0).over


def slots(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def mangled(random):
    inventor = Inventor(random)
    edits = {"attacks": {"Staff": {"dice": 2}}, "inspired": {"attacks": {"Staff": {"range": 1}}}}
    content = {
        "card": [inventor.card("a", random.choice(["surge", "ploy", "spell", "upgrade"]))],
        "fighter": [{"id": "myari", "move": 4, "keywords": ["hunter"], **edits}],
        "warband": [{"id": "dread-pageant", "power": {"add": [], "remove": []}}],
    }
    parent, key = random.choice(list(slots(content)))
    if random.random() < 0.2 and isinstance(parent, dict):
        key = random.choice(
            ["attacks", "inspired", "do", "either", "number", "up_to", "type", "on"]
        )
    parent[key] = random.choice(JUNK)
    return content


def test_a_mangled_file_is_read_or_refused_by_name():
    refused = 0
    for seed in range(60):
        path = write(mangled(Random(seed)))
        try:
            check_file(path)
        except wartable.BadFile as fault:
            assert fault.path == path, seed
            refused += 1
    assert refused > 30
