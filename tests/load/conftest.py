from contextlib import closing

import pytest

from deckwright.files.worker import Worker
from deckwright.model import limits


@pytest.fixture(scope="session")
def workbook_worker():
    with closing(Worker(limits.WORKBOOK_MEMORY_BYTES)) as worker:
        yield worker


@pytest.fixture(autouse=True)
def one_worker_for_all_workbooks(workbook_worker, monkeypatch):
    """Starting a process takes far longer than reading a small workbook."""
    monkeypatch.setattr(
        "deckwright.load.formats.workbooks.book.run_in_worker",
        lambda work, seconds, _: workbook_worker.run(work, seconds),
    )
