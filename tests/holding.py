"""Keeps a file open as Excel does on Windows: others may read it, but not replace, move or delete it."""

import errno
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

_HOLDER = """
import _winapi as api, sys
api.CreateFile(sys.argv[1], api.GENERIC_READ | api.GENERIC_WRITE, int(sys.argv[2]), 0, api.OPEN_EXISTING, 0, 0)
print(flush=True)
sys.stdin.read()
"""


@contextmanager
def _by_another_process(name, may_be_read=True):
    command = [sys.executable, "-c", _HOLDER, name, str(int(may_be_read))]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline()
        yield


@contextmanager
def _imitated(name):
    def refusing(allowed):
        def call(*paths):
            if Path(name).resolve() not in [Path(path).resolve() for path in paths]:
                return allowed(*paths)
            error = PermissionError(errno.EACCES, os.strerror(errno.EACCES))
            error.winerror = 32 if Path(paths[0]).resolve() == Path(name).resolve() else 5
            raise error

        return call

    with pytest.MonkeyPatch.context() as patch:
        for function in ("replace", "rename", "unlink"):
            patch.setattr(os, function, refusing(getattr(os, function)))
        yield


held_open = _by_another_process if sys.platform == "win32" else _imitated


def all_files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
