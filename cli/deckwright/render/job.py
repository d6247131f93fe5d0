"""From decks to printed files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from deckwright.load.loader import Loader
from deckwright.load.saving import save_all
from deckwright.model.finding import Finding, in_reading_order, usage_error
from deckwright.model.names import listed
from deckwright.render.options import PrintOptions, Progress, target_for
from deckwright.render.production import Order, Product, produce
from deckwright.render.templating import own_template


@dataclass(frozen=True)
class RenderReport:
    """`files` is empty when nothing has changed since an earlier version. `take_out` holds copies by name."""

    files: list[Path] = field(default_factory=list)
    cards: int = 0
    pages: int = 0
    take_out: dict[str, int] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return {
            "files": [str(path) for path in self.files],
            "cards": self.cards,
            "pages": self.pages,
            "take_out": [{"card": name, "count": count} for name, count in self.take_out.items()],
            "findings": [finding.to_json() for finding in self.findings],
            "notes": self.notes,
        }


def place_order(
    loader: Loader, files: Sequence[str], output: Path, to: str | None, options: PrintOptions, changed_since: str | None
) -> Order:
    """Reads every file that the job needs, apart from images."""
    target = target_for(output, to, options)
    if not files and not options.calibration:
        raise usage_error("There is no file of cards to print.", "Name one, as in `deckwright render deck.yaml`.")
    if changed_since and len(files) != 1:
        raise usage_error("--changed-since compares one file with its earlier version.", "Name just one file of cards.")
    decks = loader.all_of(loader.draft, files)
    earlier = loader.earlier_version(changed_since, decks[0]) if changed_since else None
    templates = {deck: own_template(deck.ruleset, options.template) for deck in filter(None, [*decks, earlier])}
    return Order(decks, output, target, options, templates, earlier)


def make(order: Order, progress: Progress = lambda *_: None) -> Product:
    if not any(order.templates.values()):
        return produce(order, progress)
    from deckwright.render.isolation import produce_in_isolation

    return produce_in_isolation(order, progress)


def _resolved(paths: Sequence[Path]) -> set[Path]:
    return {path.resolve() for path in paths}


def deliver(order: Order, product: Product) -> RenderReport:
    inputs = [*product.images_read, *(Path(deck.file) for deck in order.decks)]
    inputs += [Path(template.name) for template in order.templates.values() if template]
    read = _resolved(inputs)
    for path in product.files:
        if path.resolve() in read:
            raise usage_error(
                f"{path} is one of this job's own files, and would be overwritten.", "Give another name to -o."
            )
    save_all(product.files)
    notes = [note for deck in order.decks for note in deck.notes]
    if order.earlier and (shared := _resolved(order.earlier.pools) & _resolved(order.decks[0].pools)):
        notes.append(
            f"Both versions take their cards from {listed(sorted(path.name for path in shared))}, so changes there "
            "are not seen. For those, let the earlier deck name an earlier copy of the pool."
        )
    findings = in_reading_order(product.findings)
    return RenderReport(
        list(product.files), product.cards, product.pages, product.take_out, findings, list(dict.fromkeys(notes))
    )
