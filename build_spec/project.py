"""What the build needs to know about Wartable itself."""

import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "game"
WORK = ROOT / "build" / "work"
FOLDER = ROOT / "dist" / "Wartable"
NAME = "Wartable"

PROGRAMS = {"win32": {"wartable-cli": True, "Wartable": False}, "darwin": {"wartable": False}}.get(
    sys.platform, {"wartable": True}
)
"""Each executable, and whether it has a console. On Windows, one without cannot print."""


def version() -> str:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    return str(settings["project"]["version"])


def command_in(folder: Path) -> Path:
    """The executable of a built folder that serves as the `wartable` command."""
    places = {"win32": "wartable-cli.exe", "darwin": f"{NAME}.app/Contents/MacOS/wartable"}
    return folder / places.get(sys.platform, "wartable")
