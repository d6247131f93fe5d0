"""Writes output whole or not at all."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from deckwright.model.finding import DeckwrightError, Finding, usage_error


@contextmanager
def _reporting_failure(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = "If it is open in another program, close it." if isinstance(error, PermissionError) else None
        raise DeckwrightError(
            Finding("unwritable-file", f"{path} cannot be written: {reason}.", hint)
        ) from None


def refuse_to_replace(path: Path, force: bool) -> None:
    if not force and os.path.lexists(path):
        raise usage_error(f"{path} already exists.", "Choose another name, or pass --force to replace it.")


def save(path: Path, data: bytes) -> None:
    save_all({path: data})


def save_all(files: Mapping[Path, bytes]) -> None:
    """Every file is safely on the disk under another name before the first one replaces anything."""
    staged: dict[Path, Path] = {}
    try:
        for path, data in files.items():
            with _reporting_failure(path):
                if path.exists() and not path.is_file():
                    raise ValueError("it is a directory" if path.is_dir() else "it is not an ordinary file")
                folder = path.resolve().parent
                folder.mkdir(parents=True, exist_ok=True)
                staged[path] = folder / f".{os.urandom(4).hex()}.partial"
                with staged[path].open("xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
        for path, partial in staged.items():
            with _reporting_failure(path):
                partial.replace(path.resolve())
    finally:
        for partial in staged.values():
            with suppress(OSError):
                partial.unlink()
