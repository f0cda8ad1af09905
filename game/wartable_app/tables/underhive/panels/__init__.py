"""All that stands round the board. Each panel is shown a battle, and answers by callback."""

from wartable_app.tables.parts import percent
from wartable_app.tables.underhive.panels.action_bar import BAR_HEIGHT, ActionBar
from wartable_app.tables.underhive.panels.aside import Aside
from wartable_app.tables.underhive.panels.fighter_panel import SIDE_WIDTH, FighterPanel
from wartable_app.tables.underhive.panels.figures import figure_of, standing
from wartable_app.tables.underhive.panels.gang_list import GangList
from wartable_app.tables.underhive.panels.progress import ready_pips, stage
from wartable_app.tables.underhive.panels.weapons import toggled

__all__ = [
    "BAR_HEIGHT",
    "SIDE_WIDTH",
    "ActionBar",
    "Aside",
    "FighterPanel",
    "GangList",
    "figure_of",
    "percent",
    "ready_pips",
    "stage",
    "standing",
    "toggled",
]
