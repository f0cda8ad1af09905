"""The Scorekeeper."""

import random

import pytest

import wartable
from tests.doubles.mission.scene import AREAS, OBJECTIVES, PLACES, Scene, on
from tests.doubles.table import Table, arrange
from wartable.doubles import cp
from wartable.doubles.mission import (
    actions,
    control,
    hooks,
    markers,
    score,
    soundness,
    table_facts,
    tally,
)
from wartable.doubles.mission.facts import HOLDER, TOPICS, Fact
from wartable.doubles.mission.regions import regions
from wartable.doubles.options import ByHand, Pick, Tally
from wartable.doubles.state import Place
from wartable.storage.doubles.cards import load_deck

rule = pytest.mark.rule
DECK = load_deck()


def keeper(ours, theirs="sabotage", hand=(), **terms):
    ground = {"areas": AREAS, "objectives": OBJECTIVES, "keeping_score": True, "phase": "turn-end"}
    state, content = arrange(primaries=(ours, theirs), **ground | terms)
    state.mission.plans[0].hand = hand
    return Table(state, content)


def questions(game):
    return game.decision.about["questions"]


def topics(table):
    return [each.subject if each.topic == HOLDER else each.topic for each in questions(table.game)]


def filled(table, **answers):
    """An objective's holder goes by its name, and places by theirs."""
    given = []
    for each in questions(table.game):
        key = regions(table.battle, 0).name(each.subject) if each.topic == HOLDER else each.topic
        answer = answers.pop(key.replace("-", "_"), each.default)
        if isinstance(answer, str):
            picked = [each.choices.index(name) for name in answer.split()]
            answer = sum(1 << bit for bit in picked) if each.kind == "places" else picked[0]
        given.append(answer)
    assert not answers
    return Tally(tuple(given))


@rule("doubles.scorekeeper.forms")
def test_a_form_asks_only_what_is_due():
    assert topics(keeper("immovable-object")) == ["objective:2", "objective:3"]
    assert topics(keeper("delaying-action", round=1, hand=("beacon",))) == ["kills"]
    assert topics(keeper("sabotage", "immovable-object", ("beacon",), turn=1))[2:] == ["beacon"]
    assert topics(keeper("triangulation", round=1)) == []


@rule("doubles.scorekeeper.forms")
def test_the_holders_carry_over_and_the_answers_can_be_previewed():
    table = keeper("vital-link", "vital-link", ("no-prisoners",))
    answer = filled(table, west="Blues", east="Reds", action="west", kills=3)
    before = table.state.copy()
    payments = tally.preview(table.battle, table.decision.about["ending"], answer.answers)
    assert {e.award.card: e.award.vp for e in payments} == {"vital-link": 3, "no-prisoners": 5}
    assert table.state == before
    table.choose(answer, "Score No Prisoners")
    assert score.total(table.state, 0) == 8
    assert [each.default for each in questions(table.game) if "objective:2" in each] == [1]
    table.choose("Confirm")
    assert score.total(table.state, 1) == 8


@rule("doubles.scorekeeper.forms")
def test_the_last_marker_is_asked_about_if_this_turns_sweep_could_leave_just_one():
    table = keeper("locate-and-deny", round=0, phase="turn")
    table.choose("far", "near", "west", "east", "north-ruin")
    for left in (5, 4, 3, 2):
        assert ("alone-with-own-marker" in topics(table)) == (left == 2)
        table.choose(filled(table, action="west"))
        while table.state.turn or table.decision.about["ending"] != "turn":
            table.choose("Confirm")
    assert "action" not in topics(table) and "alone-with-own-marker" in topics(table)


@rule("doubles.scorekeeper.forms")
def test_impossible_answers_are_refused():
    table = keeper("vital-link", hand=("no-prisoners", "overwhelming-force"))
    for answer in (
        Tally((0,)),
        filled(table, kills=-1),
        filled(table, west=3),
        filled(table, west="Blues", east="Blues", action="west east"),
        filled(table, kills=1, kills_on_objective=2),
        Pick("west"),
    ):
        assert table.refusal(answer) == "scorekeeper.forms"
    assert table.refusal(filled(table, west="Reds", action="west")) == "action.maintain-control"


@rule("doubles.scorekeeper.cp")
def test_cp_is_gained_for_the_teams_and_changed_by_hand():
    table = keeper("meatgrinder", phase="command", round=1)
    assert [each.cp for each in table.state.teams] == [1, 1]
    table.choose(
        "Reds: spend", "Blues: gain an extra", ByHand("a relic", "cp", amount=2, detail="0")
    )
    assert [each.cp for each in table.state.teams] == [4, 0] and table.asked == (0, "tally")
    assert table.refusal(ByHand("", "cp", amount=-1, detail="1")) == "scorekeeper.cp"
    assert table.refusal(ByHand("", "wounds", amount=1, detail="1")) == "scorekeeper.cp"
    assert table.refusal(ByHand("", "extra-cp", amount=1, detail="0")) == "force.extra-cp"


@rule("doubles.victory.battle-ready")
def test_the_scorekeeper_asks_about_paint():
    table = keeper("sabotage", phase="battle-end", round=5)
    assert topics(table) == ["painted", "painted"]
    result = table.choose(Tally((0, 1))).game.result
    assert (result.winners, result.reason) == ((2, 3), "Reds won by 10VP to 0.")


@rule("doubles.secondaries.team-deck", "doubles.sequence.unused-decks")
def test_each_team_names_cards_from_its_own_deck_of_18_and_nothing_else_is_drawn():
    game = wartable.new_game("doubles", seed=1, scorekeeper=True, real_cards=True, layout="B")
    offered = []
    while len(offered) < 4:
        decision = game.decision
        if decision.kind == "drawn":
            offered.append(len(decision.options))
        game.choose(decision.decline or decision.options[0])
    assert offered == [18, 17, 18, 17]
    assert not [e for chapter in game.chapters for e in chapter.tail if e.kind == "draw"]


def test_a_whole_game_survives_saving_and_undoing(tmp_path):
    pair = ["disruption", "priority-assets"]
    game, chance = wartable.new_game("doubles", seed=2, scorekeeper=True, dispositions=pair), 0
    while not game.over:
        decision, chance = game.decision, chance + 1
        answer = decision.options[0]
        if decision.kind == "tally":
            own = [e.topic == HOLDER or e.topic == "action" for e in questions(game)]
            holder = game.state.turn + 1
            values = [holder if e.topic == HOLDER else 1 for e in questions(game)]
            answer = Tally(tuple(v * o for v, o in zip(values, own, strict=True))).to_json()
        before = game.state.copy()
        game.choose(answer)
        if chance % 9 == 0:
            after = game.state.copy()
            wartable.save(game, tmp_path / "kept.wartable")
            game = wartable.load(tmp_path / "kept.wartable")
            assert game.state == after and not game.diverged
            game.undo()
            assert game.state == before
            game.choose(answer)
            assert game.state == after
        soundness.check(game.state, game.content)
    assert min(score.sheet(game.state, DECK, team).primary for team in (0, 1)) >= 16
    assert len(game.state.mission.markers) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda m: setattr(m.plans[0], "hand", ("sabotage",)), "secondary"),
        (lambda m: setattr(m.plans[0], "beacon", "ghost"), "unit"),
        (lambda m: m.holders.update({6: 0}), "objective"),
        (lambda m: m.told.update({"beacon:0": 3}), "answer"),
    ],
)
def test_a_damaged_mission_is_named(change, cause):
    scene = Scene("")
    change(scene.mission)
    with pytest.raises(ValueError, match=cause):
        soundness.check(scene.state, scene.content)


def test_the_table_can_answer_every_question():
    assert set(table_facts.READERS) == set(TOPICS)


class Melee:
    """A battle of random moves, kills and actions, and a scorekeeper that is told about it."""

    def __init__(self, ours, theirs, seed):
        self.chance = random.Random(seed)
        kinds = [{}, {}, {}, {}, {"dead": 12}, {"wounds": 10}, {"wounds": 4}]
        units = [
            on(f"{name} {n}", self.spot(), 1, *["character"] * (n > 4), **kind)
            for name in ("Ours", "theirs")
            for n, kind in enumerate(kinds)
        ]
        self.scene = Scene(ours, *units, theirs=theirs, round=0)
        self.scene.choose = self.policy
        self.scene.mission.holders = {}
        for plan in self.scene.mission.plans:
            plan.deck = tuple(self.chance.sample(list(DECK.secondaries), 18))
        if seed % 3 == 0:
            plan.fixed, plan.deck, plan.hand = True, (), ("assassination", "engage-on-all-fronts")
        state = self.scene.state.copy()
        state.units, state.keeping_score, state.phase = [], True, state.phase.TURN
        self.table = Table(state, self.scene.content)

    def spot(self):
        x, y = self.chance.choice([*PLACES.values(), *list(PLACES.values())[2:4] * 2, (30, 22)])
        return x + self.chance.uniform(-2, 2), y + self.chance.uniform(-2, 2)

    @staticmethod
    def policy(decision):
        lazy = decision.kind in ("swap", "guards") or "exchange" in decision.prompt
        return decision.decline if lazy or "more CP" in decision.prompt else decision.options[0]

    def play(self):
        scene, battle = self.scene, self.scene.battle
        scene.run(hooks.battle_start)
        for number in range(10):
            scene.begin(turn=number % 2).run(hooks.command_start)
            cp.gain_core(battle)
            self.close("command")
            self.markers = scene.mission.markers
            self.fight(number % 2)
            self.close("turn")
        self.close("battle")

    def fight(self, team):
        scene, battle = self.scene, self.scene.battle
        for each in battle.units(team):
            scene.move(each.id, self.spot())
        self.cleared = set(self.markers) - set(scene.mission.markers)
        while acts := actions.open_to(battle, 2 * team):
            actions.start(battle, self.chance.choice(acts))
        for each in battle.units():
            if self.chance.random() < 0.07 and each.place is Place.TABLE:
                killers = [None, *(other.id for other in battle.units(1 - each.team))]
                scene.kill(each.id, by=self.chance.choice(killers))

    def close(self, ending):
        control.settle(self.scene.battle)
        self.lying = self.scene.mission.markers
        plans = self.scene.mission.copy().plans
        self.scene.end(ending)
        seen = tally.scratch(self.scene.battle)
        seen.state.mission.plans = plans
        game = self.table.game
        while game.decision and game.decision.kind != "tally":
            game.choose(self.policy(game.decision))
        if game.decision and game.decision.about["ending"] == ending:
            game.choose(Tally(tuple(self.answer(seen, each) for each in questions(game))))

    def answer(self, seen, question):
        mission = seen.state.mission
        if question.topic == HOLDER:
            return mission.holders.get(regions(seen, 0).spot(question.subject)[0], -1) + 1
        if question.topic in TOPICS:
            return table_facts.seen(seen)(Fact(question.topic, question.team))
        if question.topic == "sweep":
            gone = [markers.place_of(each) for each in self.lying if each not in mission.markers]
            return question.places.index(gone[0]) if gone else 0
        done = (e for e in mission.tasks if (e.action, e.stage) == (question.subject, "done"))
        places = {
            "action": [each.place for each in done],
            "clear": map(markers.place_of, self.cleared),
            "consecrate": [markers.place_of(e) for e in mission.markers if e not in self.lying],
        }[question.topic]
        return sum(1 << question.places.index(each) for each in set(places))


PAIRINGS = [
    (one.missions[other.id], other.missions[one.id])
    for one in DECK.dispositions.values()
    for other in DECK.dispositions.values()
]


@pytest.mark.parametrize(("seed", "pairing"), list(enumerate(PAIRINGS)))
def test_the_table_and_the_players_answers_give_the_same_score(seed, pairing):
    melee = Melee(*pairing, seed)
    melee.play()

    def sheet(state):
        return [(*e[:-1], [(p.line, p.vp) for p in e.lines]) for e in state.mission.awards]

    assert melee.table.game.over
    assert sheet(melee.table.state) == sheet(melee.scene.state)
    assert {each.source for each in melee.scene.mission.awards} == {"primary", "secondary", "paint"}
    assert [e.cp for e in melee.table.state.teams] == [e.cp for e in melee.scene.state.teams]
