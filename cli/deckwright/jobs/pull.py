"""Google Sheets as workbooks in a game's folder."""

from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.files.download import Download, download, export_address, link_to
from deckwright.files.paths import display_path, is_within, real_path
from deckwright.files.pulled import note_pulled, pulled_from
from deckwright.files.saving import Destination
from deckwright.jobs.result import Result
from deckwright.load.card_changes import CardChange as CardChange
from deckwright.load.card_changes import Rows, changes_between, rows_of
from deckwright.load.loader import Loader
from deckwright.load.named_files import open_as_listed
from deckwright.load.ruleset.inheritance import built_in_games
from deckwright.load.ruleset.reader import sources_of
from deckwright.load.yaml.flow import flow
from deckwright.model import limits
from deckwright.model.finding import CardsError, DeckwrightError, Finding, usage_error
from deckwright.model.names import file_stem
from deckwright.model.nodes import Node
from deckwright.model.options import option
from deckwright.model.progress import UNWATCHED, Progress
from deckwright.model.ruleset import CardSource
from deckwright.model.values import Report
from deckwright.write.rulesets import source_entry


@dataclass(frozen=True, kw_only=True)
class PullRequest:
    # With none, each source that has `from`.
    link: str | None = None
    folder: Path = Path()
    # For a link. Default: the source that it is the `from` of, or else a file named after the sheet.
    output: Path | None = None
    force: bool = False


@dataclass(frozen=True)
class PullReport(Report):
    files: list[Path] = field(default_factory=list)
    changes: list[CardChange] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"changes": [asdict(change) for change in self.changes]}


class _Wanted(NamedTuple):
    address: str
    # None until the sheet's own name is known.
    path: Path | None
    source: CardSource | None = None

    def place(self, key: str) -> Node | None:
        return self.source.place(key) if self.source else None


def pull(loader: Loader, request: PullRequest, progress: Progress = UNWATCHED) -> Result[PullReport]:
    """Raises DeckwrightError, with the faults of all the sheets, if any of them has one."""
    folder, sources = _game(loader, request.folder)
    sheets = _wanted(request, sources)
    files: dict[Destination, bytes] = {}
    report, failures, downloads = PullReport(), list[Finding](), dict[str, Download]()
    for done, wanted in enumerate(sheets):
        progress("Downloading", wanted.path.name if wanted.path else "the sheet", done, len(sheets))
        try:
            if wanted.path:
                _check_destination(loader, wanted.path, wanted, folder, request.force)
            if wanted.address not in downloads:
                downloads[wanted.address] = download(wanted.address, wanted.place("from"), progress.stop_if_cancelled)
            data, name = downloads[wanted.address]
            path = wanted.path or Path(display_path(folder / f"{file_stem(Path(name or 'cards').stem)}.xlsx"))
            # Again, since it may have been edited in the meantime.
            _check_destination(loader, path, wanted, folder, request.force)
            report.changes.extend(_changes(loader, path, data, sources, wanted, report.notes))
        except DeckwrightError as error:
            failures += error.findings
            continue
        note_pulled(data, wanted.address)
        files[Destination(path, force=True, revises=path)] = data
        report.files.append(path)
        if not wanted.source:
            entry = flow(source_entry(CardSource(str(path), link=link_to(wanted.address)), folder))
            report.notes.append(f"To refresh it with `deckwright pull` alone, put this under `sources`: - {entry}")
    if failures:
        raise DeckwrightError(*failures)
    return Result(report, files)


def _game(loader: Loader, folder: Path) -> tuple[Path, list[CardSource]]:
    """Its folder and sources. The rest of the ruleset may be unreadable until the cards are there."""
    if not loader.workspace.is_folder(folder):
        raise usage_error(f"There is no folder {folder}.")
    game = loader.ruleset_file(loader.game) if loader.game else loader.folder(folder).ruleset()
    if not game or game in built_in_games():
        return folder, []
    problems: list[Finding] = []
    sources = sources_of(loader.workspace, game, problems)
    if problems:
        raise DeckwrightError(*problems)
    return folder if is_within(game, folder) and not loader.game else Path(game).parent, sources


def _wanted(request: PullRequest, sources: list[CardSource]) -> list[_Wanted]:
    address = export_address(request.link) if request.link else None
    listed: dict[Path, _Wanted] = {}
    for source in sources:
        if source.link:
            wanted = _Wanted(export_address(source.link, source.place("from")), Path(source.path), source)
            if listed.setdefault(real_path(source.path), wanted).address != wanted.address:
                message = f"{source.path} is already downloaded from another sheet."
                raise DeckwrightError(Finding("invalid-ruleset", message, "Give each a file.", source.place("from")))
    if address:
        output = request.output
        same = [
            each
            for path, each in listed.items()
            if each.address == address and (not output or path == real_path(output))
        ]
        return same or [_Wanted(address, output)]
    if request.output:
        raise usage_error(f"{option('output')} goes with a link.", "Give the sheet's link too.")
    if not listed:
        hint = "Give a Google Sheets link, or add `from: LINK` to an entry of the ruleset's `sources`."
        raise usage_error("There is nothing to pull.", hint)
    return list(listed.values())


def _check_destination(loader: Loader, path: Path, wanted: _Wanted, folder: Path, force: bool) -> None:
    def refusal(message: str, hint: str) -> DeckwrightError:
        return DeckwrightError(Finding("unwritable-file", message, hint, wanted.place("file")))

    if {path.suffix.lower(), real_path(path).suffix.lower()} != {".xlsx"} or not is_within(path, folder):
        raise refusal(f"{path} is not a .xlsx file inside the game's folder.", "A sheet is pulled only to such a file.")
    loader.workspace.check(Destination(path, force=True, revises=path))
    if force or not (old := loader.workspace.start_of(path, limits.FILE_BYTES + 1)):
        return
    hint = f"Keep a copy if you need it, and pass {option('force', True)} to replace it."
    if not (address := pulled_from(old)):
        raise refusal(f"{path} was not pulled on this computer, or has been edited since.", hint)
    if address != wanted.address and not wanted.path:
        raise refusal(f"{path} was pulled from another sheet.", f"Name another file with {option('output', 'FILE')}.")


def _changes(
    loader: Loader, path: Path, data: bytes, sources: list[CardSource], wanted: _Wanted, notes: list[str]
) -> list[CardChange]:
    """Raises DeckwrightError for a download that is no workbook, or lacks a tab that the ruleset names."""
    workspace, name = loader.workspace.apart(), str(path)
    before: Rows = {}
    with suppress(DeckwrightError):
        before = rows_of(open_as_listed(workspace, name, loader.file_options, sources))
    workspace.lay_over(path, data)
    try:
        file = open_as_listed(workspace, name, loader.file_options, sources)
    except CardsError as error:
        found = error.findings[0]
        raise DeckwrightError(replace(found, rule="download", hint=None, at=wanted.place("from"))) from None
    try:
        return changes_between(name, before, rows_of(file))
    except CardsError as error:
        notes.append(f"Its cards cannot be compared. {error.findings[0]}")
        return []
