"""Every campaign that a release has written must open in all later ones."""

from pathlib import Path

import pytest

from tests.storage.campaign.kept import answers
from tests.storage.save_games import play, read_lines
from wartable.campaign import audit, telling
from wartable.campaign.fighting.reading import report_of
from wartable.storage.campaign import migrations
from wartable.storage.campaign.files import CampaignFile

EXAMPLES = sorted((Path(__file__).parents[3] / "saves").glob("format-*/*/campaign.jsonl"))


def test_every_format_has_an_example():
    versions = {read_lines(path)[0]["version"] for path in EXAMPLES}
    assert versions == set(range(1, migrations.current_version() + 1))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.parents[1].name)
def test_an_example_opens_finishes_its_battle_and_plays_on_to_the_next_cycle(path):
    summary = read_lines(path)[-1]["summary"]
    with CampaignFile.open(path) as file:
        campaign = file.campaign
        assert telling.date(campaign.books) == summary["stage"]
        assert [each.name for each in campaign.books.gangs] == summary["gangs"]
        while campaign.decision.kind != "hub":
            next(answers(campaign))
        (meeting,) = (each for each in campaign.books.meetings if each.stage == "fighting")
        game = play(file.load_battle(meeting.id), 20)
        game.concede(0)
        campaign.choose(report_of(play(game), campaign.books, meeting, "screen"))
        while campaign.books.cycle == 1:
            next(answers(campaign))
        file.write()
    assert audit.faults(campaign.lists, campaign.books, campaign.ledger) == []
