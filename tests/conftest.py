import os

import pytest
from hypothesis import settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

settings.register_profile("quick", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("quick")


@pytest.fixture(autouse=True, scope="session")
def _shared_home(tmp_path_factory):
    """Keep fixtures of wider scope, too, out of the player's real folders."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WARTABLE_HOME", str(tmp_path_factory.mktemp("shared-home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty player folder for each test."""
    folder = tmp_path / "home"
    monkeypatch.setenv("WARTABLE_HOME", str(folder))
    return folder


def pytest_make_parametrize_id(val):
    """A test's name goes into the environment, where Windows allows 32,767 characters."""
    if isinstance(val, str | bytes) and len(val) > 500:
        return f"{val[:40]!a}..."
    return None
