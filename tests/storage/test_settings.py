import json

import pytest

from wartable.storage.settings import Settings, SettingsFile

HEAD = {"format": "wartable-settings", "version": 1}


def stored(home, content):
    home.mkdir()
    file = SettingsFile()
    file.path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    return file


def test_unknown_keys_and_another_windows_changes_survive(home):
    one, other = stored(home, HEAD | {"theme": ["dark"]}), SettingsFile()
    assert one.load() == other.load() == ""
    one.change(volume=0.2)
    other.change(full_screen=True)
    assert one.save() == other.save() == ""
    changes = {"theme": ["dark"], "volume": 0.2, "full_screen": True}
    assert json.loads(one.path.read_text()) == HEAD | changes


@pytest.mark.parametrize("content", ["", '{"volume": ', "[]", '{"volume": 1}', "[" * 5000])
def test_a_damaged_file_gives_defaults_and_is_kept(home, content):
    file = stored(home, content)
    assert str(file.path) in file.load()
    assert file.settings == Settings()
    file.change(volume=0)
    assert "settings-damaged-1.json" in file.save()
    assert (home / "settings-damaged-1.json").read_text() == content
    assert file.load() == ""
    assert file.settings.volume == 0


def test_a_newer_file_is_left_alone(home):
    newer = HEAD | {"version": 2, "volume": 0.1}
    file = stored(home, newer)
    assert "newer" in file.load()
    assert file.settings == Settings()
    file.change(volume=1)
    assert "until you quit" in file.save()
    assert json.loads(file.path.read_text()) == newer


def test_one_bad_value_spoils_no_other(home):
    file = stored(home, "\ufeff" + json.dumps(HEAD | {"volume": 11, "animation_speed": " Fast "}))
    assert "volume should be a number from 0 to 1" in file.load()
    assert file.settings == Settings(animation_speed="fast")


def test_a_folder_that_cannot_be_written_is_reported(home):
    home.write_text("a file where the folder should be")
    file = SettingsFile()
    assert file.load() == ""
    file.change(volume=0.1)
    assert "could not be saved" in file.save()
    assert file.settings.volume == 0.1
