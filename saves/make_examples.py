"""Write the example games and campaign for the present formats: `python saves/make_examples.py`.

An example that exists is never remade: it proves that old files still open.
"""

from contextlib import closing
from itertools import count
from pathlib import Path

import wartable
from wartable import registry
from wartable.bots.campaign import Steward, autopilot, battles
from wartable.campaign.arbitration.opening import Entrant, begin
from wartable.campaign.books import Meeting, Stage, Task
from wartable.storage.autosave import Autosave
from wartable.storage.campaign import layout, migrations, writer
from wartable.storage.campaign.lists import load_lists
from wartable.storage.files import write_atomically
from wartable.storage.migrations import current_version
from wartable.storage.save_reader import SUFFIX

SEED = 1
FOLDER = Path(__file__).parent / f"format-{current_version()}"
CAMPAIGN = FOLDER.with_name(f"format-{migrations.current_version()}") / "underhive-campaign"


def played(ruleset: str, decisions: int | None = None) -> tuple[wartable.Game, int]:
    """A game between bots, to its end or to the first main decision after so many."""
    game = wartable.new_game(ruleset, SEED, bluff_safe=True, own_content=False)
    players = [wartable.bot("standard", SEED + seat) for seat in range(len(game.sides))]
    for made in count():
        decision = game.decision
        if decision is None or (
            decisions is not None and made >= decisions and not decision.window
        ):
            break
        game.choose(players[decision.seat].choose(game))
    return game, made


def write_campaign(folder: Path) -> None:
    """One person and three bots, in mid-step after one battle and in the thick of another."""
    entrants = [Entrant("escher", player="Alex")]
    entrants += [Entrant(house, bot="easy") for house in ("goliath", "escher", "goliath")]
    campaign = begin(load_lists(own=False), SEED, "The War for Irontree", entrants)
    steward = Steward(SEED)

    def fighting() -> list[Meeting]:
        return [each for each in campaign.books.meetings if each.stage is Stage.FIGHTING]

    while len(fighting()) < 2 or campaign.decision.kind != "hub":
        campaign.choose(steward.choose(campaign))
    ours, theirs = sorted(fighting(), key=lambda each: 0 not in each.gangs)
    game = battles.begin(campaign.lists, campaign.books, theirs, SEED)
    for progress in battles.play_on(game, battles.players(campaign.books, theirs, game)):
        if progress.round == 2:
            break
    campaign.choose(autopilot.fight(campaign, ours))
    while campaign.books.step[:2] != (Task.TRADE, 0) or not campaign.bookmark.tail:
        campaign.choose(steward.choose(campaign))
    write_atomically(folder / layout.LEDGER, writer.whole(campaign)[0])
    with closing(Autosave(game, layout.battle_path(folder, theirs.id), fixed=True)) as autosave:
        autosave.write(game)


def main() -> None:
    if not CAMPAIGN.exists():
        write_campaign(CAMPAIGN)
        print(CAMPAIGN)
    for ruleset in registry.RULESETS:
        paths = [FOLDER / f"{ruleset}-{name}{SUFFIX}" for name in ("mid-game", "finished")]
        if all(path.exists() for path in paths):
            continue
        finished, length = played(ruleset)
        halfway, _ = played(ruleset, length // 2)
        for path, game in zip(paths, (halfway, finished), strict=True):
            if not path.exists():
                wartable.save(game, path)
                print(path)


if __name__ == "__main__":
    main()
