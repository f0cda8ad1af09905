import gc
import os
from itertools import count

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("quick")


def pytest_collection_finish():
    """Modules and collected tests last for the whole run, so the collector may pass them by."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(autouse=True, scope="session")
def _new_homes(tmp_path_factory):
    """Unused paths. This keeps fixtures of wider scope, too, out of the player's real folders."""
    folder = tmp_path_factory.mktemp("homes")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARTABLE_HOME", str(tmp_path_factory.mktemp("shared-home")))
        yield (folder / str(number) for number in count())


@pytest.fixture(autouse=True)
def home(request, _new_homes, monkeypatch):
    """An empty player folder for each test. `tmp_path` gets slower with each use, so is spared."""
    if "tmp_path" in request.fixturenames:
        folder = request.getfixturevalue("tmp_path") / "home"
    else:
        (parent := next(_new_homes)).mkdir()
        folder = parent / "home"
    monkeypatch.setenv("WARTABLE_HOME", str(folder))
    return folder


def pytest_make_parametrize_id(val):
    """A test's name goes into the environment, where Windows allows 32,767 characters."""
    if isinstance(val, str | bytes) and len(val) > 500:
        return f"{val[:40]!a}..."
    return None
