"""The studio's addresses."""

from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from deckwright.jobs.editing.faces import page_fonts
from deckwright.model.finding import DeckwrightError
from deckwright.model.options import spelling_options
from deckwright.model.ruleset import RulesetFile
from deckwright.studio.calls import route_for
from deckwright.studio.options import in_the_studios_words
from deckwright.studio.screens import (
    balance,
    card_edits,
    card_table,
    cards,
    deck,
    design,
    design_files,
    folder,
    game,
    game_columns,
    game_look,
    game_rules,
    game_sources,
    jobs,
    open_table,
    printing,
    saving,
    start,
    table,
)
from deckwright.studio.server import STATIC, serving
from deckwright.studio.session import Session

_VIEWS = ("", "cards", "game", "design", "deck", "print", "table", "balance", "start")


def _page(request: Request) -> Response:
    return HTMLResponse((STATIC / "index.html").read_bytes())


def _fonts(request: Request) -> Response:
    return Response(page_fonts("Studio Sans"), media_type="text/css")


def read_ahead(session: Session) -> None:
    """Opens the first file while the browser is still starting. The page reports any fault of it."""
    if name := start.first_file(session):
        with suppress(DeckwrightError), spelling_options(in_the_studios_words), session.opened(name) as opened:
            opened.catalogue.facets()


@contextmanager
def studio_at(session: Session, port: int | None = None) -> Iterator[str]:
    """Gives the address. Pages follow the disk only while `session.watch` runs."""
    # Some versions of pydantic cannot build a model on two threads at once.
    RulesetFile.model_rebuild()
    screens = (folder, jobs, start, saving, cards, card_edits, card_table, game, deck, printing, table, balance)
    parts = (game_sources, game_columns, game_look, game_rules, design, design_files, open_table)
    calls = [call for screen in (*screens, *parts) for call in screen.CALLS]
    routes = [
        *(Route(f"/{view}", _page) for view in _VIEWS),
        *(route_for(call, session) for call in calls),
        Route("/fonts.css", _fonts),
        Route("/download/{key}", lambda request: printing.download(session, request.path_params["key"])),
    ]
    with closing(session), serving(routes, session.news, port) as address:
        yield address
