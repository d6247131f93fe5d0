"""Pages as one self-contained HTML file."""

from collections.abc import Sequence

from deckwright.render import fonts
from deckwright.render.assets import Assets
from deckwright.render.pages import Page
from deckwright.render.painter import environment
from deckwright.render.paper import Grid


def as_html(pages: Sequence[Page], grid: Grid, assets: Assets, title: str, summary: str) -> str:
    return environment().get_template("sheet.html").render(
        pages=pages,
        width=grid.page_width,
        height=grid.page_height,
        spare=0.2,
        shape=grid.shape,
        definitions=assets.definitions.values(),
        family=fonts.FAMILY,
        font_faces=fonts.font_faces(assets.styles),
        title=title,
        summary=summary,
        advice="",
    )
