"""The widget layer that every screen stands on. `docs/widgets.md` is the guide."""

from wartable_app.widgets.base import Widget
from wartable_app.widgets.buttons import Button, Toggle
from wartable_app.widgets.choices import Dropdown, Segmented, Slider
from wartable_app.widgets.dialogs import Answer, Confirm, Dialog, Overlay, Prompt
from wartable_app.widgets.entry import TextEntry
from wartable_app.widgets.labels import (
    Badge,
    Bar,
    Caption,
    Icon,
    Image,
    KeyCap,
    Label,
    RuleLink,
    Text,
    Words,
    draw_icon,
)
from wartable_app.widgets.layout import (
    BoxOptions,
    Column,
    Divider,
    Flow,
    Grid,
    Panel,
    Row,
    Spacer,
    Stack,
)
from wartable_app.widgets.lists import VirtualList
from wartable_app.widgets.options import Options, Point, Size, Tip, Watched
from wartable_app.widgets.screen import Screen
from wartable_app.widgets.scrolling import Scroll

__all__ = [
    "Answer",
    "Badge",
    "Bar",
    "BoxOptions",
    "Button",
    "Caption",
    "Column",
    "Confirm",
    "Dialog",
    "Divider",
    "Dropdown",
    "Flow",
    "Grid",
    "Icon",
    "Image",
    "KeyCap",
    "Label",
    "Options",
    "Overlay",
    "Panel",
    "Point",
    "Prompt",
    "Row",
    "RuleLink",
    "Screen",
    "Scroll",
    "Segmented",
    "Size",
    "Slider",
    "Spacer",
    "Stack",
    "Text",
    "TextEntry",
    "Tip",
    "Toggle",
    "VirtualList",
    "Watched",
    "Widget",
    "Words",
    "draw_icon",
]
