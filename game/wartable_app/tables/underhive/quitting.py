"""A campaign gang's two ways out: failing a Bottle test by choice, and then fleeing."""

from collections.abc import Mapping
from functools import partial

from wartable.engine.options import Option
from wartable.underhive.options import Pick
from wartable.underhive.state import Posture
from wartable.underhive.status import foes
from wartable_app.tables.parts import main_button
from wartable_app.tables.underhive.mode import Deciding, Ring
from wartable_app.widgets import Button, RuleLink, Widget


class _Quitting(Deciding):
    """Space, which is pressed freely to skip, always carries on the fight."""

    way_out: Option

    def handles(self, option: Option) -> bool:
        return True

    def buttons(self) -> list[Widget]:
        choose, options = self.host.choose, self.decision.options
        (stay,) = [each for each in options if each != self.way_out]
        go = options[options.index(self.way_out)]
        return [
            RuleLink(self.decision.rule, anchor="left"),
            Button(str(go), partial(choose, go), icon="exit-run", height=44, name="quit"),
            main_button(str(stay), partial(choose, stay)),
        ]


class Bottling(_Quitting):
    title = "Bottle test"
    way_out = Pick("fail")


class Fleeing(_Quitting):
    title = "retreat"
    way_out = Pick("flee")

    def rings(self) -> Mapping[str, Ring]:
        """Those who would be at risk."""
        battle = self.battle
        crew = battle.on_table(self.decision.seat)
        at_risk = [e.id for e in crew if e.posture is Posture.INJURED or foes(battle, e)]
        return {**super().rings(), **dict.fromkeys(at_risk, "targeted")}
