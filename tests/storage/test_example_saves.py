"""Every save that a release has written must open in all later ones."""

from pathlib import Path

import pytest

import wartable
from tests.storage.save_games import play, read_lines
from wartable import registry
from wartable.storage import migrations

FOLDER = Path(__file__).parents[2] / "saves"
EXAMPLES = sorted(FOLDER.glob("format-*/*.wartable"))


def test_every_format_and_every_ruleset_has_an_example():
    headers = [read_lines(path)[0] for path in EXAMPLES]
    assert {each["version"] for each in headers} == set(range(1, migrations.current_version() + 1))
    assert {each["ruleset"] for each in headers} == set(registry.RULESETS)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_an_example_opens_replays_and_plays_to_the_end(path):
    lines = read_lines(path)
    summary = lines[-1]["summary"]
    stored = [chapter for line in lines for chapter in line.get("chapters", ())]
    game = wartable.load(path)
    assert game.over == (summary["to_move"] is None)
    assert [side._asdict() for side in game.sides] == summary["sides"]
    titles = []
    for number, chapter in enumerate(stored):
        for seat in range(len(game.sides)):
            assert [event.title for event in game.view_back(number, seat).log] == titles
        titles += [event["title"] for event in chapter.get("events", ())]
    assert play(game).over
