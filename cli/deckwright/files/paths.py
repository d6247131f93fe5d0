"""Paths as text: for messages, and for one file to name another."""

import os
import re
from pathlib import Path

STANDARD_INPUT = "-"

_WEB_ADDRESS = re.compile(r"\bhttps?:[/\\]", re.IGNORECASE)
_REMOTE = re.compile(r"//|/\?\?/|[a-z][a-z0-9+.-]+://|file:|data:", re.IGNORECASE)


def is_web_address(text: str) -> bool:
    return bool(_WEB_ADDRESS.search(text))


def is_remote(text: str) -> bool:
    """A network share or a device, with its slashes leaning either way, or any address such as `smb://`."""
    return bool(_REMOTE.match(text.strip().replace("\\", "/")))


def is_within(path: Path | str, folder: Path) -> bool:
    return real_path(path).is_relative_to(real_path(folder))


def display_path(path: Path) -> str:
    """A path without its `a/../` detours, unless a link makes those matter."""
    short = os.path.normpath(path)
    return short if real_path(short) == real_path(path) else str(path)


def real_path(path: Path | str) -> Path:
    return Path(os.path.realpath(str(path).replace("\0", "\ufffd")))


def relative_path(path: Path | str, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:
        # On Windows, no relative path leads to another drive.
        return Path(path).absolute().as_posix()
