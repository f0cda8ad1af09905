"""Set up .venv with the locked dependencies, then open Wartable (or `run.py test`)."""

import os
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this script is what an older Python would run
    sys.exit("Wartable needs Python 3.11 or newer.")

root = Path(__file__).resolve().parent
home = root / ".venv"
python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
stamp = home / "installed.lock"
wanted = bytes(root) + (root / "uv.lock").read_bytes() + (root / "pyproject.toml").read_bytes()

if not (python.exists() and stamp.exists() and stamp.read_bytes() == wanted):
    print("Installing Wartable's dependencies into .venv ...", file=sys.stderr)
    if not python.exists():
        venv.create(home, clear=True, symlinks=os.name != "nt")
    env = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(home), "VIRTUAL_ENV": str(home)}
    for step in ("ensurepip", "pip install --quiet uv", "uv sync --frozen --inexact --quiet"):
        if subprocess.call([python, "-m", *step.split()], cwd=root, env=env, stdout=sys.stderr):
            sys.exit(f"Set-up stopped at `python -m {step}`; the cause is printed above.")
    stamp.write_bytes(wanted)

if sys.argv[1:2] == ["test"]:
    sys.exit(subprocess.call([python, "-m", "pytest", *sys.argv[2:]], cwd=root))
sys.exit(subprocess.call([python, "-m", "wartable_app", *sys.argv[1:]]))
