import re
from html.parser import HTMLParser

from tests.campaign.club import Club
from wartable.campaign import changes, fighter_changes
from wartable.campaign.books import Recovery
from wartable.storage import folders
from wartable.storage.campaign.printing import export, page


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.parts = set(), [""]
        self.feed(html)
        self.roster, *self.cards = (" ".join(each.split()) for each in self.parts)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)
        self.parts += [""] * (tag == "section")

    def handle_data(self, data):
        self.parts[-1] += f" {data}"


def printed(club):
    return Page(page(club.lists, club.books, 0))


def test_the_roster_has_the_totals_stash_territories_and_captives():
    club = Club()
    hurt, captive = club.hire(0, "ganger", "lasgun", xp=4), club.hire(1, "juve")
    for ware in ("axe", "axe", "ammo-cache"):
        club.give(0, ware)
    club.set(
        *(changes.Credits(0, 135), changes.Rated(0, 55), changes.Claimed(0, "drinking-hole")),
        fighter_changes.Held(captive, 0),
        fighter_changes.Scarred(hurt, "Eye Injury"),
        fighter_changes.Rested(hurt, Recovery.RESTING),
    )
    roster = printed(club).roster
    assert "Gang Rating Reputation Turf Size Credits 55 1 1 135" in roster
    assert "Ganger 0 Ganger 55 4 0 Eye Injury In recovery" in roster
    assert "Stash Axe ×2, Ammo cache" in roster
    assert "Drinking Hole" in roster
    assert "Juve 1, Juve of Gang 1, worth 25" in roster


def test_each_equipment_set_has_a_card_with_its_own_weapons_and_value():
    club = Club()
    boss = club.hire(0, "leader", skills=["dodge"])
    gun, sword, mask = (
        club.give(0, e, boss) for e in ("shotgun", "power-sword", "wargear.respirator")
    )
    shells = club.give(0, "shotgun/inferno", boss, on=gun)
    sight = club.give(0, "attachment.mono-sight", boss, on=gun)
    club.set(fighter_changes.Carded(boss, ((gun, shells, sight), (sword, mask))))
    shooting, fencing = printed(club).cards
    assert f"{120 + 30 + 15 + 35} credits" in shooting
    assert "5″ 3+ 3+ 3 3 2 2+ 3 5+ 6+ 6+ 7+" in shooting
    assert re.search(r"Solid\D* 8″ / 16″ \+1 / – 4 – 2 4\+ Knockback", shooting)
    assert "Inferno" in shooting
    assert "Mono-sight" in shooting
    assert "Executioner" not in shooting
    assert f"{120 + 45 + 15} credits" in fencing
    assert all(each in fencing for each in ("Set 2 of 2", "Dodge", "Flak armour", "Respirator"))
    assert "Shotgun" not in fencing


def test_players_text_stays_text_in_the_page_and_its_file_name():
    club, name = Club(), "../<script>é</script> & Co"
    fighter = club.hire(0, "juve")
    club.set(
        changes.Opened(name, False),
        changes.Handed(0, name, name, None),
        fighter_changes.Named(fighter, name),
        fighter_changes.Scarred(fighter, name),
    )
    path = export(club.lists, club.books, 0)
    assert path.parent == folders.printouts()
    shown = Page(path.read_text(encoding="utf-8"))
    assert shown.tags.isdisjoint({"script", "link", "img"})
    assert shown.cards[0].startswith(name)
