"""Which rulesets and templates some files stand for, and the steps that each goes through."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from deckwright.jobs.result import Result
from deckwright.jobs.upgrade.cost_text import use_cost_text, use_cost_text_in_template
from deckwright.jobs.upgrade.first_release import extend_the_first_release
from deckwright.jobs.upgrade.fixed_settings import use_fixed_settings
from deckwright.jobs.upgrade.pending import PendingUpgrade, UpgradeReport
from deckwright.load.folder_contents import is_ruleset
from deckwright.load.game_folder import ruleset_listing
from deckwright.load.loader import Loader
from deckwright.load.named_files import pools_named_by
from deckwright.load.ruleset.inheritance import built_in_games, locate
from deckwright.load.shipped import open_file_or_starter
from deckwright.model.finding import DeckwrightError, all_or_faults

# Each takes a ruleset's file as the steps before left it, and changes nothing where it is not needed.
_STEPS: tuple[Callable[[PendingUpgrade, str], None], ...] = (
    extend_the_first_release,
    use_cost_text,
    use_fixed_settings,
)
_TEMPLATES = (".html", ".htm", ".svg", ".j2", ".jinja")


def upgrade(loader: Loader, names: Sequence[str]) -> Result[UpgradeReport]:
    """A deck stands for its game, and a ruleset for its bases and templates too. Nothing changes if any is broken."""
    pending = PendingUpgrade(loader)
    all_or_faults(lambda name: _upgrade(pending, name), names)
    return pending.result()


def _upgrade(pending: PendingUpgrade, name: str) -> None:
    loader = pending.loader
    if Path(name).suffix.lower() in _TEMPLATES:
        use_cost_text_in_template(pending, name, loader.ruleset(loader.game) if loader.game else None)
        return
    if not (games := dict.fromkeys(_games_of(loader, name))):
        pending.notes.append(f"No game was found for {name}. If it has a ruleset or a template, name that.")
    for game in games:
        for step in () if game in built_in_games() else _STEPS:
            step(pending, game)


def _games_of(loader: Loader, name: str) -> Iterator[str]:
    workspace, options = loader.workspace, loader.file_options
    if loader.is_folder(name):
        folder = loader.folder(name)
        yield from folder.rulesets
        for cards in folder.files:
            # What is wrong with a deck is for `validate` to say.
            with suppress(DeckwrightError):
                yield from _games_of(loader, cards)
    elif is_ruleset(Path(name), workspace):
        yield name
    elif loader.game:
        yield locate(workspace, loader.ruleset_file(loader.game))
    else:
        file = open_file_or_starter(workspace, name, options)
        pools = (open_file_or_starter(workspace, pool, options) for pool, _ in pools_named_by(workspace, file))
        if game := file.game or next((pool.game for pool in pools if pool.game), None):
            yield locate(workspace, game.text, game)
        elif listing := ruleset_listing(workspace, name)[0]:
            yield listing
