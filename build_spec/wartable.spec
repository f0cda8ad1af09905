"""PyInstaller's recipe. `python3 run.py build` prepares the files in WORK, then runs it."""

import sys

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE

from build_spec import contents, identity, licences
from build_spec.project import NAME, PROGRAMS, ROOT, SOURCE, WORK, version

found = Analysis(
    [str(ROOT / "build_spec" / "launch.py")],
    pathex=[str(SOURCE)],
    hiddenimports=contents.hidden_imports(),
    datas=[*contents.data(), (str(WORK / "METADATA"), f"wartable-{version()}.dist-info")],
    excludes=list(contents.LEFT_OUT),
    module_collection_mode=dict.fromkeys(contents.REPLACEABLE, "py"),
)
contents.require_modules({name for name, _, _ in found.pure})
binaries = [each for each in found.binaries if contents.is_wanted(each[0])]
datas = [each for each in found.datas if contents.is_wanted(each[0])]

notices = WORK / licences.FILE_NAME
bundled = [*found.scripts, *found.pure, *binaries, *datas]
notices.write_text(licences.document(licences.gather(bundled)), encoding="utf-8")
datas.append((f"{contents.SHIPPED}/{notices.name}", str(notices), "DATA"))

archive = PYZ(found.pure)
windows = sys.platform == "win32"
programs = [
    EXE(
        archive,
        found.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(WORK / "wartable.ico") if windows else None,
        version=str(WORK / f"{name}-version.txt") if windows else None,
    )
    for name, console in PROGRAMS.items()
]
folder = COLLECT(*programs, binaries, datas, name=NAME)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(WORK / "wartable.icns"),
        bundle_identifier="app.wartable.Wartable",
        info_plist=identity.mac_properties(version()),
    )
