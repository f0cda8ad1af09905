"""Planning an activation: each action is rated by the best that can follow it."""

from collections.abc import Callable, Sequence
from functools import cached_property

from wartable.bots.underhive import brawls, cards
from wartable.bots.underhive.deeds import Deed, battering
from wartable.bots.underhive.ground import Ground
from wartable.bots.underhive.volleys import Shot, best_shots, scenery_worth
from wartable.bots.underhive.walks import Plan, Walker, best
from wartable.engine.options import DONE, Option
from wartable.geometry.plane import bearing, turn_between
from wartable.underhive import ammunition, ductways
from wartable.underhive.actions.attacks import stance
from wartable.underhive.actions.kit import STIMM_BONUS, STIMMS
from wartable.underhive.actions.moves import stride_for
from wartable.underhive.actions.registry import ACTIONS, under_way
from wartable.underhive.armoury import usable, wielded
from wartable.underhive.battle import Battle
from wartable.underhive.content import Tactic
from wartable.underhive.forecast import chances
from wartable.underhive.forecast.harm import scratch
from wartable.underhive.options import Act, Play, Reload, Shoot, Turn
from wartable.underhive.sight import HALF_ARC
from wartable.underhive.state import Boon, Fighter, Gun, Posture, Until
from wartable.underhive.status import Status, status
from wartable.underhive.strides import Stride
from wartable.underhive.targeting import target_named
from wartable.underhive.terrain import Door, Marker

EFFORT = 0.02
"""So that nothing is done for nothing."""
ONLY_GUN, SPARE_GUN = 2.5, 0.6
"""What having it loaded is worth in later rounds."""
OVERDOSE, SURGE = 0.15, 0.1
"""The shares of its worth that stimms put at risk."""
RALLYING, RUNNING_SHOT = 2.0, 0.7


class Planner:
    """For the acting fighter of a scratch battle."""

    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.battle, self.fighter = ground.battle, ground.fighter
        self.activation = under_way(self.battle)
        self.walker = Walker(ground)
        self.status = status(self.battle, self.fighter)
        self.prone = self.fighter.posture is not Posture.UPRIGHT
        self.idle = ground.standing(self.fighter.at, prone=self.prone)
        self.ratings: dict[Option, float] = {}

    def actions(self, offered: Sequence[Option]) -> dict[Option, float]:
        """Some of the answers may be barred, by cost or by a group's drill."""
        ratings = self.ratings = {DONE: self.idle}
        for action in dict.fromkeys([each.action for each in offered if isinstance(each, Shoot)]):
            for shot in self.shots(action):
                after = self.idle if shot.unwieldy or self.prone else self.after_one
                ratings[shot.option] = shot.worth + after
        if self.status is Status.ACTIVE and self.activation.left > 1:
            ratings.update(brawls.charges(self.ground).items())
        for option in offered:
            value = None
            if isinstance(option, Act):
                value = self.rate_act(option)
            elif isinstance(option, Reload):
                value = self._reload(option.gun)
            elif isinstance(option, Play):
                value = self._card(self.battle.content.tactics[option.card])
            if value is not None:
                ratings[option] = value - EFFORT
        if self.status is Status.ACTIVE:
            self.after_turning(self.ground.facing(self.fighter.at), self.idle, HALF_ARC / 2)
        return ratings

    def moves(self, stride: Stride, left: int) -> list[Plan]:
        """`left` is how many actions will follow this move. The rash give them no thought."""
        walker, action = self.walker, stride.rule.removeprefix("action.")
        if action == "carry" and self.ground.errand.cargo:
            return walker.carries(stride)
        if action == "run-and-gun":
            return walker.first_moves(stride, shot=RUNNING_SHOT, walks_on=False)
        if left and action == "move" and self.ground.caution:
            return walker.first_moves(stride, shot=float(self._may("shoot")), walks_on=True)
        return walker.last_moves(stride, prone=self.prone or action == "take-cover")

    def shots(self, action: str = "shoot") -> list[Shot]:
        now = stance(self.battle, self.fighter, action)
        return best_shots(self.ground, now._replace(unwieldy=self.activation.left > 1))

    def _may(self, action: str) -> bool:
        drill = self.battle.state.drill
        again = action == "move" or (action == "shoot" and self._has("skill.fast-shot"))
        return (again or action not in self.activation.taken) and (not drill or action in drill)

    def _has(self, perk: str) -> bool:
        return self.battle.has(self.fighter, perk)

    @cached_property
    def after_one(self) -> float:
        """The best that is left after an action that changes nothing here, short of a shot."""
        if self.activation.left < 2 or self.status is not Status.ACTIVE:
            return self.idle
        return self._one_action(shoots=False)

    def _one_action(self, *, shoots: bool = True) -> float:
        """Roughly the best that one last action can bring."""
        ground, walker, here = self.ground, self.walker, self.fighter.at
        gains = [walker.gain(each, here) for each in walker.deeds if each.within(ground, here)]
        gains += [ground.opening(here).worth] if shoots and self._may("shoot") else []
        moved = best(walker.last_moves(stride_for(self.battle, self.fighter, "move")))
        return max(moved, self.idle + max([0.0, *gains]))

    def _what_if(self, change: Callable[[Battle, Fighter], object], cost: int = 1) -> "Planner":
        battle = scratch(self.battle)
        under_way(battle).left -= cost
        change(battle, battle.fighter[self.fighter.id])
        return Planner(self.ground.in_(battle))

    def _rest(self) -> float:
        """For a what-if in which one action has been spent."""
        able = self.activation.left and self.status is Status.ACTIVE
        return self._one_action() if able else self.idle

    def after_turning(self, facing: float, value: float, slack: float) -> bool:
        """Rate the free turn, if a plan needs it and may have it."""
        activation = self.activation
        free = activation.may_turn and not activation.turned
        if not free or turn_between(facing, self.fighter.facing) <= slack:
            return False
        turn = Turn(facing)
        self.ratings[turn] = max(self.ratings.get(turn, value), value + EFFORT / 2)
        return True

    def rate_act(self, act: Act) -> float | None:
        battle, fighter, name = self.battle, self.fighter, act.action
        if name in ("move", "take-cover", "crawl", "grapnel", "run-and-gun"):
            left = self.activation.left - ACTIONS[name].cost.actions
            return best(self.moves(stride_for(battle, fighter, name), left))
        if name == "carry":
            cargo = self.ground.errand.cargo
            if not cargo or cargo.id != act.target:
                return None
            there = best(self.walker.carries(stride_for(battle, fighter, name)))
            return there + max(0.0, there - self.idle) * (self.activation.left - 1)
        if name in ("aim", "synthesize-poison"):
            return self._prepared(name)
        if name == "stand-up":
            return self._what_if(lambda _, own: setattr(own, "posture", Posture.UPRIGHT))._rest()
        if name == "stimms":
            lifts = dict.fromkeys(("move", "strength", "toughness"), STIMM_BONUS)
            return self._boosted(lifts, STIMMS, OVERDOSE * self.ground.worth)
        if name == "crawl-through":
            return self._through(act.target)
        deed = self._deed(act)
        gain = self._gain(act) if deed is None else None
        return deed if gain is None else gain + self.after_one

    def _deed(self, act: Act) -> float | None:
        deed = next((each for each in self.walker.deeds if each.act == act), None)
        if deed is None or (deed.door and deed.door.open and not self._beside(deed)):
            return None
        if deed.door is None:
            return deed.chance * deed.worth + (self.idle if deed.double else self.after_one)
        opened = Planner(self.walker.opened(deed.door))
        through = opened._one_action() if self.activation.left > 1 else opened.idle
        value = deed.chance * (deed.worth + through) + (1 - deed.chance) * self.after_one
        facing = bearing(self.fighter.at, deed.at)
        return None if self.after_turning(facing, value - EFFORT, HALF_ARC / 2) else value

    def _beside(self, deed: Deed) -> bool:
        return deed.within(self.ground, self.fighter.at)

    def _gain(self, act: Act) -> float | None:
        """For an action that leaves it where it is."""
        battle, fighter, ground = self.battle, self.fighter, self.ground
        match act.action:
            case "fight" if act.target:
                return self._battering(act.target)
            case "fight":
                return brawls.fight_worth(ground)
            case "retreat":
                return brawls.retreat_worth(ground)
            case "headbutt":
                return brawls.headbutt_worth(ground, battle.fighter[act.target])
            case "throw-opponent" if not self._may("fight"):
                return brawls.THROW
            case "rally":
                return RALLYING * sum([each.broken for each in battle.friends(fighter)])
            case "order":
                friend = Ground(battle, battle.fighter[act.target], ground.caution)
                return cards.urgency(friend) + self.idle - self.after_one
            case "set-trap":
                return cards.trap_worth(ground) + self.idle - self.after_one
        return None

    def _battering(self, id_: str) -> float:
        piece = target_named(self.battle, id_)
        assert isinstance(piece, Door | Marker)
        return scenery_worth(self.ground, piece, battering(self.ground, piece))

    def _prepared(self, name: str) -> float | None:
        """Aiming or poisoning, and then the attack."""

        def prepare(battle: Battle, _: Fighter) -> None:
            activation = under_way(battle)
            activation.may_turn = activation.may_turn and not activation.turned
            activation.aim, activation.poisoned = int(name == "aim"), name != "aim"

        venomous = any(e.has("gas") or e.has("toxin") for e in usable(self.battle, self.fighter))
        if self.activation.left < 2 or not (name == "aim" or venomous):
            return None
        if self.status is Status.ENGAGED:
            return self.idle + 1.1 * brawls.fight_worth(self.ground) if self._may("fight") else None
        if not any(isinstance(each, Shoot) for each in self.ratings):
            return None
        shots = self._what_if(prepare).shots()
        if not shots:
            return None
        value = self.idle + shots[0].worth
        return None if self.after_turning(shots[0].facing, value - EFFORT, 0) else value

    def _through(self, id_: str) -> float:
        battle, fighter = self.battle, self.fighter
        ends = [each for each in ductways.far_ends(battle, fighter) if each[0].id == id_]
        return max(map(self.ground.standing, ductways.exits(battle, fighter, *ends[0])))

    def _reload(self, gun: Gun, *, sure: bool = False) -> float:
        battle, fighter = self.battle, self.fighter
        weapon = wielded(battle, fighter, gun)
        assert weapon is not None
        chance = (
            1 if sure or weapon.has("plentiful") else chances.ammo_chance(battle, fighter, weapon)
        )
        others = [
            e for e in usable(battle, fighter) if e.mode.long >= weapon.mode.long and e.shoots
        ]
        loaded = self._what_if(lambda copy, own: ammunition.refill(copy, own, weapon, ""))._rest()
        later = SPARE_GUN if others else ONLY_GUN
        return chance * (loaded + later) + (1 - chance) * self.after_one

    def _boosted(self, lifts: dict[str, int], rule: str, cost: float) -> float | None:
        """A free boost is taken for a charge or a fight that it makes better by enough."""

        def boost(_: Battle, own: Fighter) -> None:
            own.boons += tuple(Boon(what, n, Until.ROUND, "", rule) for what, n in lifts.items())

        if self.status is Status.ENGAGED:
            boosted = self._what_if(boost, 0)
            return self.idle + brawls.fight_worth(boosted.ground) - cost
        if self.status is not Status.ACTIVE or self.activation.left < 2:
            return None
        charges = brawls.charges(self._what_if(boost, 0).ground)
        return max(charges.values()) - cost if charges else None

    def _card(self, card: Tactic) -> float | None:
        battle, fighter = self.battle, self.fighter
        if card.effect == "boost":
            lifts = {what: int(amount) for what, amount in card.values.items() if what != "until"}
            cost = cards.KEEPING + SURGE * self.ground.worth * ("surge" in lifts)
            lasting = cards.LASTING * (card.values["until"] == Until.BATTLE)
            return self._boosted(lifts, card.id, cost - lasting)
        if card.effect == "reload":
            empty = ammunition.empty_weapons(battle, fighter)
            return self._reload(empty[0].gun, sure=True) - cards.KEEPING
        if card.effect == "lure-beast":
            return self.idle + cards.lure_worth(self.ground) - cards.KEEPING
        return self.after_one + cards.card_worth(battle, fighter.seat, card, fighter, None)
