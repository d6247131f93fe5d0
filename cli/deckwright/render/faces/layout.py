"""The `print` keys that hold for some cards: a ruleset's own, under those of a layout, under the options."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from deckwright.files.workspace import Workspace
from deckwright.load.ruleset.structure import node_at
from deckwright.model.finding import DeckwrightError
from deckwright.model.nodes import Node
from deckwright.model.options import option
from deckwright.model.print_spec import ArtSpec, FontSpec, LookSpec, PrintSpec
from deckwright.model.ruleset import Ruleset
from deckwright.model.source import Source
from deckwright.model.spec import Spec
from deckwright.render.faces.shape import SIZES, CardShape, card_shape
from deckwright.render.faces.shops import SHOPS, Shop, ShopName

_Path = tuple[str | int, ...]
# A layout changes single entries of these. Any other key it replaces whole.
_MERGED = ("palette", "symbols", "replace", "font", "art")


@dataclass(frozen=True, kw_only=True)
class LookOptions:
    """What a job may ask for in place of the `print` key of the same name. Paths start from the working folder."""

    size: str | None = None
    template: Path | None = None
    font: Path | None = None
    art: Path | None = None
    icons: Path | None = None
    # It has its own sizes, and its own bleed.
    shop: ShopName | None = None


@dataclass(eq=False)
class Layout:
    spec: LookSpec
    # Where its keys are written, the overriding ones first.
    nodes: list[Node]
    where: str | None = None
    # The keys that options give.
    given: set[_Path] = field(default_factory=set)
    shop: Shop | None = None

    def is_given(self, *path: str | int) -> bool:
        return any(path[: len(start)] == start for start in self.given)

    def _level(self, key: str) -> int:
        """The lower, the more it overrides."""
        levels = (level for level, node in enumerate(self.nodes) if node.get(key))
        return -1 if self.is_given(key) else next(levels, len(self.nodes))

    def shape(self, bleed: float, drawn_for: CardShape | None = None) -> CardShape:
        """A design's own size holds, unless another is given beside its name or over it."""
        size = self.spec.size or "standard"
        if drawn_for and (not self.spec.size or self._level("size") > self._level("template")):
            size = f"{drawn_for.width:f}x{drawn_for.height:f}"
        elif drawn_for and drawn_for.width > drawn_for.height and (sides := SIZES.get(size.strip().lower())):
            size = f"{sides[1]}x{sides[0]}"
        try:
            shape = card_shape(size, bleed)
        except DeckwrightError as error:
            if self.is_given("size"):
                raise
            raise DeckwrightError(replace(error.findings[0], rule="invalid-ruleset", at=self.at("size"))) from None
        return self.shop.card_for(shape) if self.shop else shape

    def at(self, *path: str | int) -> Node:
        if self.is_given(*path):
            return Node(Source(option(str(path[0]))), 0, 1, None)
        depth = 2 if path[0] in _MERGED else 1
        holders = (node for node in self.nodes if _has(node, path[:depth]))
        return node_at(next(holders, self.nodes[-1]), *path)

    def path(self, workspace: Workspace, written: str, *key: str | int) -> Path:
        """Raises DeckwrightError for a path that a file may not name."""
        return Path(written) if self.is_given(*key) else workspace.path_named(written, self.at(*key))


def _has(node: Node, path: _Path) -> bool:
    inner = node.get(str(path[0]))
    return inner is not None and (len(path) == 1 or bool(inner.text) or _has(inner, path[1:]))


def _laid_over(base: Any, change: Any) -> Any:
    if isinstance(base, Spec):
        return base.model_copy(update={key: getattr(change, key) for key in change.model_fields_set})
    return base | change if isinstance(base, dict) else change


def layouts_of(ruleset: Ruleset, options: LookOptions | None = None) -> list[Layout]:
    """In the order in which they are tried. The last is the ruleset's own, and has no `where`."""
    base, root = ruleset.spec.print or PrintSpec.model_construct(), ruleset.print_node
    layouts = []
    for name, own in base.layouts.items():
        changes = {key: getattr(own, key) for key in own.model_fields_set - {"where"}}
        changes |= {key: _laid_over(getattr(base, key), changes[key]) for key in changes.keys() & _MERGED}
        layouts.append(Layout(base.model_copy(update=changes), [node_at(root, "layouts", name), root], own.where))
    return [_with_options(layout, options or LookOptions()) for layout in [*layouts, Layout(base, [root])]]


def _turned_like(layout: Layout, size: str) -> str:
    """A size's name says nothing of which way up a card is, so a landscape card stays one."""
    if (sides := SIZES.get(size.strip().lower())) and (own := layout.shape(0)).width > own.height:
        return f"{sides[1]}x{sides[0]}"
    return size


def _with_options(layout: Layout, options: LookOptions) -> Layout:
    changes: dict[_Path, object] = {
        ("size",): options.size and _turned_like(layout, options.size),
        ("template",): options.template and str(options.template),
        ("font",): options.font and FontSpec.model_construct(text=str(options.font)),
        ("art", "folder"): options.art
        and _laid_over(layout.spec.art, ArtSpec.model_construct(folder=str(options.art))),
        ("icons",): options.icons and [str(options.icons)],
    }
    given = {path: value for path, value in changes.items() if value}
    spec = layout.spec.model_copy(update={str(path[0]): value for path, value in given.items()})
    return Layout(spec, layout.nodes, layout.where, set(given), SHOPS[options.shop] if options.shop else None)
