"""Builds dist/Wartable. `python3 run.py build` runs this in an environment of its own."""

import os
import shutil
import subprocess
import sys
import time

from build_spec import identity, licences
from build_spec.project import FOLDER, NAME, PROGRAMS, ROOT, SOURCE, WORK, version


def prepare() -> None:
    for folder in (WORK, FOLDER):
        if folder.exists():
            shutil.rmtree(folder)
    WORK.mkdir(parents=True)
    identity.write_icons(WORK)
    (WORK / "METADATA").write_text(identity.package_metadata(version()), encoding="utf-8")
    for name in PROGRAMS:
        resource = identity.windows_resource(version(), name)
        (WORK / f"{name}-version.txt").write_text(resource, encoding="utf-8")


def freeze() -> None:
    spec = ROOT / "build_spec" / "wartable.spec"
    options = ["--log-level=WARN", f"--workpath={WORK}", f"--distpath={WORK / 'frozen'}"]
    if subprocess.call([sys.executable, "-m", "PyInstaller", *options, spec], cwd=ROOT):
        sys.exit("The build stopped; the cause is printed above.")


def assemble() -> None:
    if sys.platform == "darwin":
        FOLDER.mkdir(parents=True)
        shutil.move(WORK / "frozen" / f"{NAME}.app", FOLDER)
    else:
        FOLDER.parent.mkdir(exist_ok=True)
        shutil.move(WORK / "frozen" / NAME, FOLDER)
    for name in (licences.FILE_NAME, "wartable.png"):
        shutil.copy(WORK / name, FOLDER)
    shutil.copytree(ROOT / "docs", FOLDER / "docs")


def main() -> None:
    if sys.argv[1:]:
        sys.exit("The build takes no arguments. See docs/building.md.")
    began = time.monotonic()
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    sys.path.insert(0, str(SOURCE))
    print(f"Building {NAME} {version()} ...", flush=True)
    prepare()
    freeze()
    assemble()
    megabytes = sum(each.lstat().st_size for each in FOLDER.rglob("*")) / 1e6
    print(f"Built {FOLDER}: {megabytes:.0f} MB in {time.monotonic() - began:.0f} s")


if __name__ == "__main__":
    main()
