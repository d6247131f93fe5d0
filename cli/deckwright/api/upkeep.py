"""Keeping a game's files up to date."""

from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

from deckwright.api.options import PathLike, ReadOptions, loader_for, optional_path, texts
from deckwright.jobs.pull import PullReport, PullRequest, pull
from deckwright.jobs.upgrade import UpgradeReport, upgrade


def pull_sheets(
    link: str | None = None,
    *,
    folder: PathLike = ".",
    output: PathLike | None = None,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> PullReport:
    """Downloads a Google Sheet into the folder or, with no link, each of its game's sources that has `from`."""
    request = PullRequest(link=link, folder=Path(folder), output=optional_path(output), force=force)
    loader = loader_for(**options)
    return pull(loader, request).saved(loader.workspace)


def upgrade_files(files: PathLike | Iterable[PathLike], **options: Unpack[ReadOptions]) -> UpgradeReport:
    """Changes rulesets and templates of an earlier release so that they mean what they did, and keeps backups."""
    loader = loader_for(**options)
    return upgrade(loader, texts(files)).saved(loader.workspace)
