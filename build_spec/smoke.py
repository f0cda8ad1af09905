"""Tries a built folder as a player would: `python3 -m build_spec.smoke [FOLDER]`.

It needs no display and no packages. The folder is copied elsewhere first, and its program runs
with an environment that is all but empty.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from build_spec.licences import FILE_NAME
from build_spec.project import FOLDER, ROOT, command_in, version

SEATS = {"underworlds": 2, "arena": 3, "underhive": 2, "fantasy": 2, "doubles": 2}
_EXAMPLES = ROOT / "saves" / "format-1"
_SYSTEM_VARIABLES = ("SYSTEMROOT", "TEMP", "TMP")
_PATIENCE_SECONDS = 600
_SECONDS_OPEN = 4


class Failure(Exception):
    pass


def expect(holds: object, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


class Trial:
    """One player, with a data folder of their own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.home = Path(mkdtemp(prefix="home é ", dir=folder.parent))

    def _start(self, *arguments: object) -> subprocess.Popen[str]:
        environment = {name: os.environ[name] for name in _SYSTEM_VARIABLES if name in os.environ}
        environment |= {"PATH": str(self.home), "WARTABLE_HOME": str(self.home)}
        environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        return subprocess.Popen(
            [str(each) for each in (command_in(self.folder), *arguments)],
            cwd=self.home,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        )

    def output(self, *arguments: object, code: int = 0) -> str:
        with self._start(*arguments) as process:
            try:
                printed, complaints = process.communicate(timeout=_PATIENCE_SECONDS)
            finally:
                process.kill()
        expect(process.returncode == code, f"exit code {process.returncode}\n{complaints}")
        expect("Traceback" not in complaints, complaints)
        return complaints if code else printed

    def prints(self, wanted: str, *arguments: object, code: int = 0) -> None:
        printed = self.output(*arguments, code=code)
        expect(wanted in printed, f'"{wanted}" is not in:\n{printed}')

    def opens(self, written: str, *arguments: object) -> None:
        """The window must write a file that matches `written`, and stay open without an error."""
        with self._start(*arguments) as process:
            deadline = time.monotonic() + _PATIENCE_SECONDS
            while process.poll() is None and time.monotonic() < deadline:
                if any(self.home.glob(written)) or any(self.home.glob("reports/*")):
                    break
                time.sleep(0.1)
            time.sleep(_SECONDS_OPEN)
            closed = process.poll() is not None
            process.kill()
            complaints = process.communicate(timeout=_PATIENCE_SECONDS)[1]
        for report in self.home.glob("reports/*"):
            raise Failure(report.read_text(encoding="utf-8"))
        expect(not closed, f"the window closed\n{complaints}")
        expect("Traceback" not in complaints, complaints)
        expect(any(self.home.glob(written)), f"it wrote no {written}")

    def plays(self, ruleset: str) -> None:
        self.opens("autosaves/*.wartable", "play", ruleset, "--vs", "hard")
        self.prints("OK", "check", *self.home.glob("autosaves/*.wartable"))

    def simulates(self, ruleset: str, bot: str = "random") -> None:
        bots = ",".join([bot, *["random"] * (SEATS[ruleset] - 1)])
        options = ("--games", 2, "--jobs", 2, "--iterations", 2, "--json")
        tally = json.loads(self.output("simulate", ruleset, "--bots", bots, *options))
        expect(tally["games"] == 2 and tally["decisions"], f"it played no games: {tally}")

    def has_licences(self) -> None:
        text = (self.folder / FILE_NAME).read_text(encoding="utf-8")
        for name in ("Python 3", "pyinstaller", "SDL", "GEOS", "PyTMX", "Powered by 40kdc-data"):
            expect(name in text, f"{FILE_NAME} lacks {name}")


def checks(trial: Callable[[], Trial]) -> Iterator[tuple[str, Callable[[], None]]]:
    maps = {each.parent: each for each in sorted(ROOT.glob("maps/*/*.tmx"))}.values()
    campaign, event = _EXAMPLES / "underhive-campaign", _EXAMPLES / "doubles-event"
    yield "version", partial(trial().prints, f"wartable {version()}\n", "--version")
    yield "licences", trial().has_licences
    yield "rules", partial(trial().prints, "underworlds.", "rules", "line", "of", "sight")
    yield "check", partial(trial().prints, "OK", "check", *_EXAMPLES.iterdir(), *maps)
    yield "refusal", partial(trial().prints, "no such file", "check", "none.toml", code=1)
    yield "deck", partial(trial().prints, "cards", "deck", "dread-pageant", "--as", "file")
    yield "hard bot", partial(trial().simulates, "underworlds", "hard")
    for ruleset in SEATS:
        yield f"odds {ruleset}", partial(trial().prints, "%", "odds", ruleset)
        yield f"simulate {ruleset}", partial(trial().simulates, ruleset)
        yield f"play {ruleset}", partial(trial().plays, ruleset)
    yield "campaign", partial(trial().opens, "campaigns/*/*.jsonl", campaign)
    yield "event", partial(trial().opens, "events/*/*.json", event)


def main() -> int:
    built = Path(sys.argv[1]) if sys.argv[1:] else FOLDER
    if not command_in(built).exists():
        sys.exit(f"There is no {command_in(built)}. Run `python3 run.py build` first.")
    failures = 0
    with TemporaryDirectory(ignore_cleanup_errors=True) as elsewhere:
        folder = shutil.copytree(built, Path(elsewhere, "Wartable é"), symlinks=True)
        for name, check in checks(partial(Trial, folder)):
            try:
                check()
            except (Failure, subprocess.TimeoutExpired) as failure:
                failures += 1
                print(
                    f"FAILED  {name}: {ascii(str(failure))[1:-1]}".replace("\\n", "\n"), flush=True
                )
            else:
                print(f"ok      {name}", flush=True)
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main())
