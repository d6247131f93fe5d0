"""The slow jobs that other screens have started. Their progress comes with the news."""

from typing import Any

from deckwright.studio.session import Session


def job_outcome(session: Session, name: str, file: str) -> dict[str, Any]:
    return session.tasks.outcome(name, file)


def stop_job(session: Session, name: str, file: str) -> None:
    session.tasks.stop(name, file)


CALLS = (job_outcome, stop_job)
