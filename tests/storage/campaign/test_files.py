import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from benchmarks.invented import invented_report
from tests.storage.campaign.kept import answers, fighting, fresh, standing, stored
from tests.storage.save_games import read_lines, write_lines
from tests.storage.test_autosave import disk_full_at, posix_only
from wartable import BadFile
from wartable.campaign.options import Hire
from wartable.campaign.report import BY_BOTS
from wartable.storage import folders
from wartable.storage.campaign import files, lines, migrations, shelf, writer
from wartable.storage.campaign.files import CampaignFile, InUse
from wartable.storage.campaign.reader import read


def test_each_answer_appends_a_line_and_the_file_resumes_at_that_decision():
    campaign = fighting()
    with CampaignFile.create(campaign) as file:
        for number, _ in enumerate(answers(campaign)):
            before = file.path.read_bytes()
            file.write()
            file.write()
            after = file.path.read_bytes()
            assert after.startswith(before)
            assert after[len(before) :].count(b"\n") == 1
            if number % 3 == 0:
                again = read(file.path).campaign
                assert not again.diverged
                assert standing(again) == standing(campaign)
            if campaign.decision.kind == "hub":
                break
    assert campaign.books.meetings[0].stage == "done"


def test_reopening_changes_neither_the_file_nor_the_dice_to_come():
    unbroken, path = fighting(), stored(fighting())
    before = path.read_bytes()
    with CampaignFile.open(path.parent) as file:
        file.write()
        assert (path.read_bytes(), file.notice) == (before, "")
        for _ in zip(range(12), answers(unbroken), answers(file.campaign), strict=False):
            file.write()
    assert standing(read(path).campaign) == standing(unbroken)


def test_an_undo_keeps_fewer_entries():
    campaign = fresh()
    with CampaignFile.create(campaign) as file:
        entries = len(campaign.ledger)
        for change in (lambda: campaign.choose(Hire("leader")), campaign.undo):
            change()
            file.write()
    assert read_lines(file.path)[-1]["keep"] == [entries, 0]
    assert read(file.path).campaign.books.gangs[0].credits == 1000


def test_picking_the_dice_is_remembered():
    campaign = fresh()
    with CampaignFile.create(campaign) as file:
        campaign.picks_dice = True
        file.write()
    assert read(file.path).campaign.picks_dice


def test_a_torn_last_line_is_dropped_and_written_over():
    campaign = fresh()
    with CampaignFile.create(campaign) as file:
        campaign.choose(Hire("leader"))
        file.write()
    file.path.write_bytes(file.path.read_bytes()[:-30])
    assert shelf.list_campaigns()[0].problem is None
    with CampaignFile.open(file.path) as file:
        assert not file.campaign.books.fighters
        file.campaign.choose(Hire("juve"))
        file.write()
    assert [each.role for each in read(file.path).campaign.books.fighters] == ["juve"]


@pytest.mark.parametrize(
    "edited",
    [
        lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.rstrip().encode(),
    ],
    ids=["mark-and-crlf", "utf-16", "no-last-line-ending"],
)
def test_a_file_that_an_editor_has_saved_lists_and_plays_on(edited):
    path = stored(fresh())
    path.write_bytes(edited(path.read_text()))
    assert shelf.list_campaigns()[0].name == "Irontree"
    with CampaignFile.open(path) as file:
        file.campaign.choose(Hire("leader"))
        file.write()
    assert standing(read(path).campaign) == standing(file.campaign)


@posix_only
def test_after_a_full_disk_the_next_write_catches_up():
    campaign = fresh()
    with CampaignFile.create(campaign) as file:
        campaign.choose(Hire("leader"))
        with disk_full_at(file.path.stat().st_size + 20), pytest.raises(OSError, match="jsonl"):
            file.write()
        assert not read(file.path).campaign.books.fighters
        campaign.choose(Hire("ganger"))
        file.write()
    assert standing(read(file.path).campaign) == standing(campaign)


@posix_only
def test_a_file_that_is_deleted_or_replaced_while_open_is_written_again():
    with CampaignFile.create(campaign := fresh()) as file:
        file.write()
        file.path.unlink()
        file.write()
        assert standing(read(file.path).campaign) == standing(campaign)
        file.path.write_text("Mine")
        file.write()
    assert standing(read(file.path).campaign) == standing(campaign)
    assert (file.folder / "campaign-replaced-1.jsonl").read_text() == "Mine"


def test_a_second_window_can_neither_open_nor_delete_it_until_the_first_closes():
    with CampaignFile.create(fresh()) as file:
        assert shelf.list_campaigns()[0].in_use
        with pytest.raises(InUse, match="another window"):
            CampaignFile.open(file.path)
        with pytest.raises(OSError, match="open in a window"):
            shelf.delete_campaign(file.path)
    CampaignFile.open(file.path).close()
    shelf.delete_campaign(file.path)
    assert not file.folder.exists()


def test_a_campaign_from_elsewhere_goes_on_in_a_copy_and_is_never_deleted(tmp_path):
    with CampaignFile.create(fighting()) as file:
        file.keep_draft(0, {"winner": 1})
    theirs = shutil.move(file.folder, tmp_path / "From a friend") / "campaign.jsonl"
    before = theirs.read_bytes()
    with CampaignFile.open(theirs) as file:
        assert file.folder.parent == folders.campaigns()
        assert "copy" in file.notice
        assert file.draft(0) == {"winner": 1}
        next(answers(file.campaign))
        file.write()
    with pytest.raises(OSError, match="no such campaign"):
        shelf.delete_campaign(theirs)
    assert theirs.read_bytes() == before


def test_any_name_gets_a_folder_of_its_own_and_is_listed_as_typed():
    names = ["../Café: 1/2", "CON", "Rust", "rust", "..."]
    paths = [stored(fresh(name)) for name in names]
    assert {each.parent.parent for each in paths} == {folders.campaigns()}
    assert len({str(each).casefold() for each in paths}) == len(names)
    assert {each.name for each in shelf.list_campaigns()} == {*names}


def test_the_list_reads_only_the_first_and_last_lines_and_names_a_problem():
    good, bad = stored(fighting()), stored(fresh("Spoilt"))
    first, _, *rest = good.read_text().splitlines(keepends=True)
    good.write_bytes(first.encode() + b"\xff not text\n" + "".join(rest).encode())
    bad.write_text("")
    infos = {each.name: each for each in shelf.list_campaigns()}
    assert infos["Irontree"].stage == "Turf War 1, Cycle 1 of 4"
    assert infos["Irontree"].gangs == ("Orchids", "Girders")
    assert infos["Spoilt"].problem == "the file is empty"


def test_listing_loads_no_rules():
    code = (
        "import sys; from wartable.storage.campaign.shelf import list_campaigns; list_campaigns();"
        "sys.exit('wartable.underhive' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_a_step_that_now_plays_differently_resumes_where_they_agree_and_keeps_the_original():
    campaign = fresh()
    campaign.choose(Hire("leader"))
    campaign.choose(Hire("ganger"))
    path = stored(campaign)
    old = read_lines(path)
    old[-1]["replies"][1][2]["recruit"] = "ogryn"
    write_lines(path, old)
    with CampaignFile.open(path) as file:
        assert "differently" in file.notice
        assert [each.role for each in file.campaign.books.fighters] == ["leader"]
        file.write()
    assert read_lines(path.with_name("campaign-original-1.jsonl")) == old
    again = read(path).campaign
    assert not again.diverged
    assert standing(again) == standing(file.campaign)


def test_an_older_format_is_migrated_and_its_original_kept(monkeypatch):
    path = stored(fresh())
    before = path.read_bytes()

    def cheaper_lasguns(document):
        document["lists"]["houses"]["escher"]["prices"]["lasgun"] = 1

    monkeypatch.setitem(migrations.STEPS, migrations.current_version(), cheaper_lasguns)
    with CampaignFile.open(path) as file:
        assert path.read_bytes() == before
        file.write()
    assert read_lines(path)[0]["version"] == migrations.current_version()
    assert read(path).campaign.lists.houses["escher"].prices["lasgun"] == 1
    assert path.with_name("campaign-original-1.jsonl").read_bytes() == before


def test_past_its_limit_a_file_is_neither_written_nor_read(monkeypatch):
    with CampaignFile.create(campaign := fresh()) as file:
        monkeypatch.setattr(writer, "MAX_ENTRIES", len(campaign.ledger))
        campaign.choose(Hire("leader"))
        with pytest.raises(OSError, match="too long"):
            file.write()
    monkeypatch.setattr(lines, "MAX_ENTRIES", 2)
    with pytest.raises(BadFile, match="more than 2 entries"):
        read(file.path)


def test_a_form_is_kept_until_its_report_is_in():
    path = stored(fighting())
    with CampaignFile.open(path) as file:
        assert file.draft(0) is None
        file.keep_draft(0, {"crew": [1, 2], "note": "é"})
    with CampaignFile.open(path) as file:
        assert file.draft(0) == {"crew": [1, 2], "note": "é"}
        next(answers(file.campaign))
        file.write()
        assert file.draft(0) is None


def test_a_damaged_form_is_set_aside():
    with CampaignFile.create(fighting()) as file:
        file.keep_draft(0, [])
        (file.folder / "drafts" / "0.json").write_text(json.dumps({"format": "other"}))
        assert file.draft(0) is None
    assert [each.name for each in (file.folder / "drafts").iterdir()] == ["0-damaged-1.json"]


def test_battles_on_screen_stay_and_only_the_newest_by_bots_do(monkeypatch):
    monkeypatch.setattr(files, "BOT_BATTLES_KEPT", 1)
    ways = ["screen", BY_BOTS, BY_BOTS]
    with CampaignFile.create(campaign := fighting()) as file:
        file.battle_path(0).parent.mkdir()
        for meeting, way in enumerate(ways):
            while (
                campaign.decision.kind != "hub" or campaign.books.meetings[-1].stage != "fighting"
            ):
                next(answers(campaign))
            file.battle_path(meeting).touch()
            report = invented_report(campaign, campaign.books.meetings[meeting])
            campaign.choose(replace(report, way=way))
            file.write()
        assert [file.battle_path(each).exists() for each in range(3)] == [True, False, True]
