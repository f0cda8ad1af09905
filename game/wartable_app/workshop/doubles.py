"""Doubles in the workshop."""

from wartable_app.tables.doubles.builder.screen import ArmyBuilder
from wartable_app.workshop.showcase import Showcase

SHOWCASE = Showcase(builder=lambda app, chosen, first: app.push(ArmyBuilder(app, chosen, first)))
