"""Set up the locked dependencies, then open Wartable (or `run.py test`, or `run.py build`)."""

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python would run
    sys.exit("Wartable needs Python 3.11 or newer.")

root = Path(__file__).resolve().parent
building = sys.argv[1:2] == ["build"]
# The build has an environment of its own, so that no development tool can end up in the app.
place = "build/venv" if building else ".venv"
groups = "--no-dev --group build --no-install-project" if building else ""
home = root / place
python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
stamp = home / "installed.lock"
wanted = bytes(root) + (root / "uv.lock").read_bytes() + (root / "pyproject.toml").read_bytes()

if not (python.exists() and stamp.exists() and stamp.read_bytes() == wanted):
    print(f"Installing Wartable's dependencies into {place} ...", file=sys.stderr)
    if not python.exists():
        venv.create(home, clear=True, symlinks=os.name != "nt")
    env = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(home), "VIRTUAL_ENV": str(home)}
    sync = f"uv sync --frozen --inexact --quiet {groups}".strip()
    for step in ("ensurepip", "pip install --quiet uv", sync):
        if subprocess.call([python, "-m", *step.split()], cwd=root, env=env, stdout=sys.stderr):
            sys.exit(f"Set-up stopped at `python -m {step}`; the cause is printed above.")
    stamp.write_bytes(wanted)

signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program below to answer.
if building:
    sys.exit(subprocess.call([python, "-m", "build_spec", *sys.argv[2:]], cwd=root))
if sys.argv[1:2] == ["test"]:
    os.environ["PYTHONUTF8"] = "1"  # The tests' own files are UTF-8 on Windows too.
    sys.exit(subprocess.call([python, "-m", "pytest", *sys.argv[2:]], cwd=root))
sys.exit(subprocess.call([python, "-m", "wartable_app", *sys.argv[1:]]))
