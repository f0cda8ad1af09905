import json
import os
import signal
import subprocess
import sys
from importlib import metadata

import pytest

import wartable
from tests.storage.save_games import played, read_lines, write_lines
from wartable.storage import folders, shelf
from wartable.storage.reference import load_reference
from wartable_app.app import App
from wartable_app.cli import main

COMMAND = [sys.executable, "-m", "wartable_app"]
SIMULATE = ["simulate", "underworlds", "--bots", "random,random", "--games"]
BOARD = folders.MAPS / "underworlds" / "wyrmgrave.tmx"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.fixture
def command(capsys):
    def run(*arguments):
        try:
            code = main([str(each) for each in arguments])
        except SystemExit as stop:
            code = stop.code
        printed = capsys.readouterr()
        return code, printed.out, printed.err

    return run


@pytest.fixture
def opened(monkeypatch):
    """The name of the screen on top when each run of the app drew its first frame."""
    screens = []

    def one_frame(app):
        app.step(0.01)
        screens.append(type(app.top).__name__)
        app.close()

    monkeypatch.setattr(App, "run", one_frame)
    return screens


def in_process(*arguments, flags=(), unset=(), **settings):
    hidden = ("PYGAME_HIDE_SUPPORT_PROMPT", *unset)
    env = {key: value for key, value in os.environ.items() if key not in hidden} | settings
    line = [sys.executable, *flags, *COMMAND[1:], *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, env=env, timeout=60)


def test_version_and_help(command):
    assert command("--version") == (0, f"wartable {metadata.version('wartable')}\n", "")
    code, out, _ = command("--help")
    assert code == 0
    assert all(word in out for word in ("FILE", "play", "simulate", "check", "rules"))
    assert "--games" in command("help", "simulate")[1]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("simulat", 2, 'did you mean "simulate"?'),
        ("--fast", 2, "--fast"),
        ("gone.wartable", 1, "gone.wartable: there is no such file"),
        ("a.wartable b.wartable", 2, "b.wartable"),
        ("check", 2, "FILE"),
        ("play underwolds", 2, 'did you mean "underworlds"?'),
        ("play underworlds --vs grandmaster", 2, "the choices are random"),
        ("play underworlds --seed 1.5", 2, "not a whole number"),
        ("simulate underworlds --games 0 --bots random,random", 2, "1 or more"),
        ("simulate underworlds --games 1 --bots random", 2, "takes 2 to 4 bots"),
        ("rules xyzzyq", 1, "try fewer words"),
        ("rules ???", 1, "no rule matches"),
    ],
)
def test_a_mistake_gets_one_line(command, arguments, code, words):
    result, out, err = command(*arguments.split())
    assert (result, out, err.count("\n")) == (code, "", 1)
    assert words in err


def test_simulate_prints_only_the_result_and_repeats_it_for_a_seed(command):
    code, out, err = command(*SIMULATE, 4, "--seed", 3, "--json")
    result = json.loads(out)
    assert code == 0
    assert list(result) == ["games", "wins", "draws", "decisions", "seconds"]
    assert sum(result["wins"]) + result["draws"] == result["games"] == 4
    assert "4 of 4" in err
    _, table, _ = command(
        "Simulate", "UNDERWORLDS", "--bots", "Random, random", "--games=4", "--seed=3"
    )
    rows = [line.split() for line in table.splitlines()]
    assert [int(row[1]) for row in rows[1:4]] == [*result["wins"], result["draws"]]
    assert f"{result['decisions']:,} decisions" in table


def test_simulate_gives_the_hard_bot_its_iterations(command, monkeypatch):
    asked = set()

    def quick_stand_in(name, seed, iterations):
        asked.add((name, iterations))
        return wartable.bot("random", seed)

    monkeypatch.setattr("wartable.bots.simulate.make", quick_stand_in)
    arguments = "simulate", "underworlds", "--bots", "hard,hard", "--games", 1, "--jobs", 1
    assert command(*arguments, "--iterations", 7)[0] == 0
    assert asked == {("hard", 7)}
    code, _, err = command(*arguments, "--iterations", 0)
    assert code == 2
    assert "1 or more" in err


def test_a_faulty_content_file_stops_a_simulation_but_not_a_game(command, home, opened):
    file = home / "content" / "underworlds" / "mine.toml"
    file.parent.mkdir(parents=True)
    file.write_text('[[fighter]]\nid = "myari"\nwonds = 3\n')
    code, out, err = command(*SIMULATE, 1)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert f'{file}: fighter "myari": unknown key "wonds"' in err
    assert command("play", "underworlds") == (0, "", "")
    assert len(opened) == 1


def test_check_gives_a_line_for_each_file_and_goes_on_after_a_bad_one(command, tmp_path):
    save, cut, content, other = (tmp_path / name for name in ("s.toml", "cut", "c.TOML", "o.txt"))
    wartable.save(played(), save)
    cut.write_bytes(save.read_bytes()[:3000])
    content.write_text('[[fighter]]\nid = "myari"\nwounds = 3\n')
    other.write_text("Bring crisps")
    assert command("check", save, BOARD, content)[::2] == (0, "")
    code, out, err = command(
        "check", cut, save, other, BOARD, tmp_path / "a\x1b[2J\nb.tmx", content
    )
    assert code == 1
    good, bad = out.splitlines(), err.splitlines()
    assert good[0].startswith(f"{save}: OK, a saved game of Underworlds (finished")
    assert good[1] == f"{BOARD}: OK, the board Wyrmgrave"
    assert "1 fighter," in good[2]
    assert bad[0].startswith(f"{cut}: line 2: the save is cut short")
    assert bad[1].startswith(f"{other}: this is not a Wartable save")
    assert "a\\x1b[2J\\nb.tmx" in bad[2]


def test_check_reports_a_save_that_diverges(command, tmp_path):
    game, path = played(20), tmp_path / "old"
    game.remark("Hm")
    wartable.save(game, path)
    lines = read_lines(path)
    lines[-2]["chapters"][0]["events"][-1]["kind"] = "from older rules"
    write_lines(path, lines)
    code, _, err = command("check", path)
    assert code == 1
    assert "differently" in err


def test_rules_lists_looks_up_and_searches(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    reference = load_reference()
    listed = [line.split(maxsplit=1) for line in command("rules")[1].splitlines()]
    assert listed == [[entry.id, entry.title] for entry in reference.entries]
    entry = reference.get("underworlds.combat.trapped")
    code, out, _ = command("rules", "Underworlds.Combat.Trapped")
    assert code == 0
    assert " ".join(entry.text.split()) in " ".join(out.split())
    assert entry.edition in out
    assert max(map(len, out.splitlines())) < 60
    assert command("rules", "trapped")[1].startswith(out)


@pytest.mark.parametrize("arguments", [[*SIMULATE, 1], ["check", BOARD], ["rules", "guard"]])
def test_commands_without_a_window_never_load_pygame(arguments):
    done = in_process(*arguments, flags=["-v"])
    assert done.returncode == 0
    assert "import 'wartable_app.cli'" in done.stderr
    assert "import 'pygame" not in done.stderr
    assert "pygame" not in done.stdout


def test_an_ascii_terminal_gets_plain_letters():
    done = in_process("rules", "“zéèqq”−李", PYTHONIOENCODING="ascii")
    assert done.returncode == 1
    assert '"zeeqq"-?' in done.stderr


def test_no_display_is_a_clear_failure_with_no_banner():
    done = in_process(SDL_VIDEODRIVER="none-such")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("wartable: cannot open a window")


def test_a_fall_back_to_an_unseen_display_is_refused(command, monkeypatch, opened):
    monkeypatch.setattr("pygame.display.get_driver", lambda: "offscreen")
    code, _, err = command()
    assert (code, opened) == (1, [])
    assert "there is no display" in err


@posix_only
def test_a_closed_pipe_ends_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, "rules"], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_stops_a_simulation_with_one_line(jobs):
    with subprocess.Popen(
        [*COMMAND, *SIMULATE, "300", "--jobs", jobs],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stderr.readline().startswith("Played")
        os.killpg(process.pid, signal.SIGINT)
        rest = [line for line in process.stderr if not line.startswith("Played")]
    assert (process.returncode, rest) == (130, ["wartable: interrupted\n"])


def test_the_app_opens_on_the_menu_a_new_game_or_a_save(command, opened, tmp_path):
    assert command() == (0, "", "")
    assert command("play", "underworlds", "--vs", "random", "--seed", 7) == (0, "", "")
    assert wartable.load(shelf.list_saves()[0].path).seed == 7
    wartable.save(played(), tmp_path / "finished")
    assert command(tmp_path / "finished") == (0, "", "")
    assert opened == ["MenuScreen", "TableScreen", "ReplayScreen"]
