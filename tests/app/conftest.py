from dataclasses import replace

import pytest

from wartable_app.art import bakery

_MOST_KEPT = 40
_baked = {}
_bake = bakery._bake


def _bake_once(recipe, file):
    key = recipe.key, recipe.baked_size

    def bake(size):
        picture = _baked.pop(key, None) or recipe.bake(size)
        _baked[key] = picture
        if len(_baked) > _MOST_KEPT:
            del _baked[next(iter(_baked))]
        return picture.copy()

    return _bake(replace(recipe, bake=bake) if recipe.key else recipe, None)


@pytest.fixture(autouse=True)
def _pictures_are_baked_once(request, monkeypatch):
    """Each test has an empty cache folder, so each would bake the same backdrops again.

    They still arrive from the baking thread. The tests of the art itself bake and store their own.
    """
    if request.path.parent.name != "art" and not request.path.stem.endswith("_art"):
        monkeypatch.setattr(bakery, "_bake", _bake_once)
