"""The table's modes for making the battlefield, mustering the crews and setting things down."""

from collections.abc import Callable

from wartable.engine.requests import Decision
from wartable.underhive.battle import Battle
from wartable.underhive.state import Phase
from wartable_app.tables.kit import Host
from wartable_app.tables.underhive.mode import Mode
from wartable_app.tables.underhive.setting_up import (
    bare_table,
    claiming,
    laying,
    mustering,
    placing,
    slotting,
)

_Maker = Callable[[Host, Battle, Decision], Mode]

_BY_KIND: dict[str, _Maker] = {
    "role": mustering.ChoosingRole,
    "tile": laying.LayingTile,
    "door": slotting.HangingDoor,
    "tactics": mustering.PickingTactics,
    "crew": mustering.PickingCrew,
    "excuse": mustering.ExcusingSentries,
    "tunnel": mustering.PickingTunnellers,
    "quarry": mustering.NamingQuarry,
    "captive": mustering.NamingCaptive,
    "stragglers": mustering.GroupingStragglers,
    "edge": claiming.ClaimingEdge,
    "half": claiming.ClaimingHalf,
    "escape": claiming.ClaimingEscape,
    "home": claiming.ClaimingTile,
    "contents": claiming.FillingCasket,
}
_BY_WHAT_IS_PLACED: dict[str, _Maker] = {
    "fighter": placing.PlacingFighter,
    "ductway": slotting.SettingDuctway,
}


def onlooker(host: Host, battle: Battle) -> Mode:
    """The mode for when no decision is open."""
    unfinished = battle.state.phase is Phase.TILES or not battle.state.terrain.tiles
    return (bare_table.WatchingTiles if unfinished else Mode)(host, battle)


def mode_for(host: Host, battle: Battle, decision: Decision) -> Mode | None:
    """None for a decision that is no part of setting up."""
    make = _BY_KIND.get(decision.kind)
    if decision.kind == "place":
        make = _BY_WHAT_IS_PLACED.get(decision.about["what"], placing.PlacingMarker)
    return make(host, battle, decision) if make else None
