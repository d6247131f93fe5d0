"""Runs a command's job."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from deckwright.commands.console.findings import reporting
from deckwright.commands.console.progress import progress_bar
from deckwright.commands.console.text import say_json
from deckwright.commands.options import Reading
from deckwright.jobs.result import Result
from deckwright.load.loader import Loader
from deckwright.model.progress import Progress

_Report = TypeVar("_Report", bound=Any)


def run_job(
    reading: Reading, format: str, blank: _Report, job: Callable[[Loader, Progress], Result[_Report]]
) -> _Report:
    """Saves the job's files, and prints its report if that is wanted as JSON.

    If the job fails, the command ends. Its JSON is then the `blank` report, with the findings.
    """
    with reporting((lambda findings: replace(blank, findings=findings).to_json()) if format == "json" else None):
        loader = reading.loader()
        with progress_bar() as progress:
            report = job(loader, progress).saved(loader.workspace)
    if format == "json":
        say_json(report.to_json())
    return report
