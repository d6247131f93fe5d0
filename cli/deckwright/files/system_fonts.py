"""Where this computer keeps its fonts."""

import os
import sys
from pathlib import Path

from platformdirs import site_data_dir, user_data_path

_ENDINGS = (".ttf", ".otf", ".ttc", ".otc")


def font_files() -> list[Path]:
    if sys.platform == "win32":
        folders = [Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"), user_data_path() / "Microsoft/Windows/Fonts"]
    elif sys.platform == "darwin":
        folders = [root / "Library/Fonts" for root in (Path("/System"), Path("/"), Path.home())]
    else:
        shared = site_data_dir(multipath=True).split(os.pathsep)
        folders = [*(Path(folder, "fonts") for folder in (*shared, str(user_data_path()))), Path.home() / ".fonts"]
    return sorted({path for folder in folders for path in folder.rglob("*") if path.suffix.lower() in _ENDINGS})
