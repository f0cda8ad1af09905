"""A layout as the new-game screen shows it, with its objectives."""

from pygame import Rect, Surface, draw, transform

from wartable.doubles.layouts import HEIGHT, WIDTH, Layout
from wartable_app.art import palette, text
from wartable_app.art.cache import picture_cache
from wartable_app.screens.menu_cards import rounded
from wartable_app.tables.doubles.art import ground
from wartable_app.widgets import Size, Widget

_FINENESS = 2


@picture_cache(megabytes=8)
def plan(layout: Layout, size: Size) -> Surface:
    picture = Surface((size[0] * _FINENESS, size[1] * _FINENESS))
    inch = picture.width / WIDTH
    ground.draw_plain(layout, 0, picture, (0, 0), inch)
    for each in layout.objectives:
        for colour, radius in ((palette.INK, 1.6), (palette.GOLD, 1.2)):
            draw.circle(picture, colour, (each.at.x * inch, each.at.y * inch), radius * inch)
    return rounded(transform.smoothscale(picture, size), 4)


class LayoutPicture(Widget):
    def __init__(self, layout: Layout) -> None:
        about = "A roll-off decides which team has which zone."
        super().__init__(grow=1, name=f"layout {layout.letter}", tooltip=about)
        self.layout = layout

    @property
    def wording(self) -> str:
        return f"{self.layout.letter.upper()}: {self.layout.deployment}"

    def draw(self, surface: Surface) -> None:
        room = Rect(self.rect.topleft, (self.rect.width, max(0, self.rect.height - self.px(24))))
        if area := Rect(0, 0, WIDTH, HEIGHT).fit(room):
            surface.blit(plan(self.layout, area.size), area)
            style = text.SMALL.scaled(self.scale)
            words = self.shorten(self.wording, style, room.width)
            text.draw(surface, words, style, (area.centerx, area.bottom + self.px(13)), "centre")
