"""Cards on paper or on a screen."""

from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from deckwright.api.options import PathLike, ReadOptions, loader_for, optional_path, optional_text, texts
from deckwright.jobs.render import Backs, PdfEngine, RenderReport, RenderRequest, ShopName, render


def render_cards(
    files: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    to: str | None = None,
    paper: str = "a4",
    size: str | None = None,
    gap: float = 0,
    bleed: float = 0,
    backs: Backs = "none",
    back_offset: tuple[float, float] = (0, 0),
    calibration: bool = False,
    unique: bool = False,
    as_pool: bool = False,
    only: str | Iterable[str] = (),
    where: str | None = None,
    changed_since: PathLike | None = None,
    ink_saver: bool = False,
    template: PathLike | None = None,
    engine: PdfEngine = "auto",
    base_url: str | None = None,
    force: bool = False,
    art: PathLike | None = None,
    icons: PathLike | None = None,
    font: PathLike | None = None,
    aids: bool = False,
    shop: ShopName | None = None,
    **options: Unpack[ReadOptions],
) -> RenderReport:
    """Each keyword is the flag of the same name. Raises CardsError if a card cannot be read."""
    request = RenderRequest(
        output=Path(output),
        to=to,
        shop=shop,
        paper=paper,
        size=size,
        gap=gap,
        bleed=bleed,
        backs=backs,
        back_offset=back_offset,
        calibration=calibration,
        aids=aids,
        unique=unique,
        as_pool=as_pool,
        only=texts(only),
        where=where,
        changed_since=optional_text(changed_since),
        ink_saver=ink_saver,
        template=optional_path(template),
        engine=engine,
        base_url=base_url,
        force=force,
        art=optional_path(art),
        icons=optional_path(icons),
        font=optional_path(font),
    )
    loader = loader_for(**options)
    return render(loader, texts(files), request).saved(loader.workspace)
