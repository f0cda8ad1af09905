"""What every ruleset promises, checked on seeded random games."""

import dataclasses
import json
import os
import pickle
import random
import subprocess
import sys

import pytest

import wartable
from wartable import bots, registry
from wartable.engine.options import Option
from wartable.fantasy.content import Army, Muster
from wartable.storage.reference import load_with_content

GARREKS_DECK = """
    last-gasp shattering-howl outrageous-fortune slickrock thrill-of-the-hunt divine-reward
    revel-in-death a-risky-prospect blood-offering khorne-calls
    preyskin-mask master-of-spoils grisly-trophy spiteful-lunge tight-defence vision-of-glory
    the-crown-of-the-dead ambusher draining-leech frenzy
""".split()  # noqa: SIM905


def army(faction, **sizes):
    units = tuple(Muster(id_.replace("_", "-"), size) for id_, size in sizes.items())
    return Army(faction, faction.title(), faction, units)


RIDERS = (
    army("kingdom", star_mage=1, march_riders=5),
    army("orcs", orc_ash_prophet=1, boss_on_wyvern=1),
)
BATTLE_LINES = (
    army("orcs", orc_ash_prophet=1, orc_shaman=1, orc_hunters=10, orc_slag_hurler=1),
    army("drowned", drowned_queen=1, fen_hag=1, reed_archers=10, kelpie_riders=5),
)
SET_UPS = {
    "underworlds": [
        {},
        {"setup": "full"},
        {"warbands": ["dread-pageant"] * 2},
        {"warbands": ["myaris-purifiers"] * 2, "setup": "full"},
        {"warbands": ["sepulchral-guard", "eyes-of-the-nine", "dread-pageant"], "setup": "full"},
        {"warbands": ["hrothgorns-mantrappers", "garreks-reavers", *["steelhearts-champions"] * 2]},
    ],
    "arena": [
        {"fighters": ["blue-horror", "bushwakka", "warden"], "lens": "wasting-nexus"},
        {
            "fighters": ["myari", "glissete", "severin", "garrek", "garrek", "hrothgorn"],
            "decks": [None, None, None, None, GARREKS_DECK, None],
            "setup": "full",
        },
    ],
    "underhive": [
        {"tiles": 4, "rounds": 3},
        {"tiles": 4, "rounds": 1, "battlefield": "book", "setup": "full", "measuring": "book"},
        {"scenario": "smash-and-grab", "rounds": 1, "setup": "full", "gangs": ["furnace-dogs"] * 2},
        {"scenario": "sneak-attack", "rounds": 2, "gangs": ["neon-vipers", "slag-kings"]},
        {"scenario": "rescue-mission", "tiles": 4, "rounds": 1, "setup": "full"},
    ],
    "fantasy": [
        {"armies": RIDERS, "rounds": 2, "setup": "full"},
        {"armies": BATTLE_LINES, "rounds": 3},
    ],
    "doubles": [
        {"rounds": 1, "setup": "full", "dispositions": ["disruption", "priority-assets"]},
        {"rounds": 2, "scorekeeper": True, "dispositions": ["purge-the-foe", "reconnaissance"]},
    ],
}
THINNING = {"underworlds": 1, "arena": 12, "underhive": 5, "fantasy": 12, "doubles": 20}
CROWD_THINNING = 25
LONGEST_GAME = 2000

every_set_up = pytest.mark.parametrize(
    ("ruleset", "keywords"),
    [(name, keywords) for name in registry.RULESETS for keywords in SET_UPS[name]],
)


def thinning(ruleset, keywords):
    """Where games are slower, the costly checks take only every so many games or decisions."""
    return CROWD_THINNING if len(keywords.get("warbands", ())) > 2 else THINNING[ruleset]


def decisions(ruleset, keywords, seed, bluff_safe=False):
    """Yields a random game at each decision, and once more when it is over."""
    game = wartable.new_game(ruleset, seed=seed, bluff_safe=bluff_safe, **keywords)
    chooser = random.Random(seed)
    for _ in range(LONGEST_GAME):
        yield game
        if game.over:
            return
        game.choose(chooser.choice(game.decision.options))
    pytest.fail(f"seed {seed} stalled")


def played_out(game, seed=0, earlier=()):
    """Given how many options each earlier decision had, it goes on as `decisions` does."""
    chooser = random.Random(seed)
    for count in earlier:
        chooser.choice(range(count))
    while not game.over:
        game.choose(chooser.choice(game.decision.options))
    return snapshot(game)


def snapshot(game, seats=None):
    view = game.view(range(len(game.sides)) if seats is None else seats)
    return view.state, view.decision, [event.text for event in view.log]


def mutable_parts(value):
    if isinstance(value, list | dict | set):
        yield id(value)
    if dataclasses.is_dataclass(value):
        if not value.__dataclass_params__.frozen:
            yield id(value)
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, list | tuple | set | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from mutable_parts(item)


@every_set_up
def test_random_games_end_and_cite_rules_that_exist(ruleset, keywords):
    cited = set()
    for seed in range(25 // thinning(ruleset, keywords)):
        for game in decisions(ruleset, keywords, seed, bluff_safe=seed % 2):
            cited.add((game.decision or game.result).rule)
        game.ruleset.check(game.state, game.content)
        assert set(game.result.winners) <= set(range(len(game.sides)))
        cited |= {event.rule for event in game.view().log}
    reference = load_with_content(ruleset)
    assert [rule for rule in cited if not reference.get(rule)] == []


@every_set_up
def test_every_option_is_legal_readable_and_has_a_json_form(ruleset, keywords):
    for game in decisions(ruleset, keywords, 1):
        options = game.decision.options if game.decision else ()
        assert len(set(options)) == len(options)
        assert all(option.label for option in options)
        for option in options[:: thinning(ruleset, keywords)]:
            game.fork(history=False).choose(json.loads(json.dumps(option.to_json())))


@every_set_up
def test_a_refused_choice_changes_nothing(ruleset, keywords):
    strays, reference = [Option(), None, {"type": "nonsense"}], load_with_content(ruleset)
    for game in decisions(ruleset, keywords, 2):
        before, record = snapshot(game), game.chapters
        offered = game.decision.options if game.decision else ()
        for stray in strays[:3] + strays[-40:]:
            try:
                game.legal(stray)
            except wartable.IllegalChoice as refusal:
                assert refusal.reason and reference.get(refusal.rule)
                with pytest.raises(wartable.IllegalChoice):
                    game.choose(stray)
            else:
                assert stray in offered or game.decision.free
        assert (snapshot(game), game.chapters) == (before, record)
        strays += offered[:: max(1, len(offered) // 6)]


@every_set_up
def test_forks_are_alike_and_share_nothing(ruleset, keywords):
    for number, game in enumerate(decisions(ruleset, keywords, 3)):
        fork, before = game.fork(), snapshot(game)
        assert snapshot(fork) == before
        assert not set(mutable_parts(fork.state)) & set(mutable_parts(game.state))
        if number % (10 * thinning(ruleset, keywords)) == 0:
            played_out(fork)
            assert snapshot(game) == before


@every_set_up
def test_a_save_at_any_decision_continues_alike(ruleset, keywords, tmp_path):
    path, loaded, offers = tmp_path / "game", {}, []
    for number, game in enumerate(decisions(ruleset, keywords, 4, bluff_safe=True)):
        offers.append(len(game.decision.options) if game.decision else 0)
        if number % ((7 if keywords else 2) * thinning(ruleset, keywords)) == 0:
            wartable.save(game, path)
            loaded[number] = twin = wartable.load(path)
            assert not twin.diverged
            assert snapshot(twin) == snapshot(game)
    end = snapshot(game)
    for number, twin in loaded.items():
        assert played_out(twin, 4, offers[:number]) == end


@every_set_up
def test_undo_returns_to_each_earlier_decision(ruleset, keywords):
    earlier = []
    for game in decisions(ruleset, keywords, 5, bluff_safe=True):
        earlier.append(snapshot(game))
    for expected in reversed(earlier[:-1]):
        game.undo()
        assert snapshot(game) == expected


@pytest.mark.parametrize("ruleset", registry.RULESETS)
def test_picking_what_chance_gave_plays_the_same_game(ruleset):
    keywords, reference = SET_UPS[ruleset][0], load_with_content(ruleset)
    *_, plain = decisions(ruleset, keywords, 9)
    game, chooser = wartable.new_game(ruleset, 9, pick_dice=True, **keywords), random.Random(9)
    rolls = 0
    while decision := game.decision:
        if decision.kind != "roll":
            game.choose(chooser.choice(decision.options))
            continue
        assert decision.free and decision.about["purpose"] and reference.get(decision.rule)
        assert all(game.legal(each.to_json()) == each for each in decision.options)
        chapter, entry = len(game.chapters) - 1, len(game.chapters[-1].tail)
        game.choose(decision.options[-1])
        game.undo()
        assert game.decision == decision
        rolls += 1
        faces = plain.chapters[chapter].tail[entry].answer if rolls % 2 else ()
        game.choose({"type": "roll", "faces": faces})
    assert rolls and game.state == plain.state


ELSEWHERE = """
import pickle, sys
from tests.test_conformance import decisions, played_out
logs = []
for arguments, forks in pickle.load(sys.stdin.buffer):
    *_, whole = decisions(*arguments)
    logs.append([played_out(whole)[2], *(played_out(*each)[2] for each in forks)])
pickle.dump(logs, sys.stdout.buffer)
"""


@pytest.mark.parametrize("ruleset", registry.RULESETS)
def test_another_process_plays_the_same_game(ruleset, request):
    sent, logs = [], []
    for keywords in (each for each in SET_UPS[ruleset] if "scorekeeper" not in each):
        arguments, forks, offers = (ruleset, keywords, 6, True), [], []
        for game in decisions(*arguments):
            if game.decision and game.decision.window and len(game.chapters[-1].tail) > 2:
                forks.append((game.fork(), 6, [*offers]))
            offers.append(len(game.decision.options) if game.decision else 0)
        forks = forks[:: thinning(ruleset, keywords) ** 2]
        assert forks
        sent.append((arguments, forks))
        logs.append([snapshot(game)[2]] * (1 + len(forks)))
    run = subprocess.run(
        [sys.executable, "-c", ELSEWHERE],
        input=pickle.dumps(sent),
        capture_output=True,
        check=True,
        cwd=request.config.rootpath,
        env={**os.environ, "PYTHONHASHSEED": "12345"},
    )
    assert pickle.loads(run.stdout) == logs


def with_other_secrets(game, seed):
    """The same public game, as the deciding seat knows it, with other hidden cards and dice."""
    record = game.imagine(seed).chapters
    return wartable.Game.resume(game.ruleset, game.content, record, seed, game.bluff_safe)


@every_set_up
def test_a_view_and_the_next_prompt_do_not_depend_on_others_secrets(ruleset, keywords):
    for number, game in enumerate(decisions(ruleset, keywords, 7, bluff_safe=True)):
        if game.over or number % thinning(ruleset, keywords):
            continue
        seat = game.decision.seat
        one, other = with_other_secrets(game, 1), with_other_secrets(game, 2)
        assert one.view(seat).state == game.view(seat).state
        assert snapshot(one, seat) == snapshot(other, seat)
        for option in game.decision.options[:: max(1, len(game.decision.options) // 4)]:
            twins = one.fork(), other.fork()
            for twin in twins:
                twin.seed = 0
                twin.choose(option)
            # A secret that is shown, such as a Surge being scored, does make a difference.
            if not any(_shown(twin, seat) for twin in twins):
                assert snapshot(twins[0], seat) == snapshot(twins[1], seat)


def _shown(game, seat):
    return any(event.reveals and event.seat != seat for event in game.view().log)


@pytest.mark.parametrize("name", bots.NAMES)
@pytest.mark.parametrize("ruleset", registry.RULESETS)
def test_a_bots_choice_does_not_depend_on_others_secrets(ruleset, name):
    for number, game in enumerate(decisions(ruleset, SET_UPS[ruleset][0], 8, bluff_safe=True)):
        if number % (20 if name == "hard" else 5) == 0 and not game.over:
            twins = with_other_secrets(game, 1), with_other_secrets(game, 2)
            first, second = (
                wartable.bot(name, seed=1, iterations=2).choose(twin) for twin in twins
            )
            assert first == second
            assert game.legal(first) == first
