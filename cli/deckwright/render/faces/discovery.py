"""The `print` keys for what lies beside a sheet: folders of art and icons, a table of keywords, and fonts."""

from pathlib import Path

from deckwright.files.paths import relative_path
from deckwright.files.workspace import Workspace
from deckwright.load.glossary import read_glossary
from deckwright.load.yaml.flow import flow
from deckwright.model.nodes import Node
from deckwright.model.source import Source
from deckwright.render.faces.pictures.folders import ART_FOLDERS, ICON_FOLDERS, folders_called

GLOSSARIES = ("keywords", "glossary")
_FONT_FOLDERS, FONT_ENDINGS = ("fonts", "font"), (".ttf", ".otf", ".woff", ".woff2")


def keys_for_files_beside(workspace: Workspace, sheet: Path, ruleset: Path) -> list[str]:
    """As lines of YAML. Which font is for what cannot be guessed, so that line is a comment."""

    def written(path: Path) -> str:
        return relative_path(path, ruleset.parent)

    def is_glossary(name: str) -> bool:
        return bool(read_glossary(workspace, Node(Source(str(ruleset), "", ruleset.parent), 0, 1, name))[0])

    home = sheet.parent
    tables = [f"{written(sheet)}#{tab.capitalize()}" for tab in GLOSSARIES]
    tables += [written(home / name) for name in workspace.names_in(home) if Path(name).stem.lower() in GLOSSARIES]
    found = {
        "art": map(written, folders_called(workspace, home, ART_FOLDERS)),
        "icons": map(written, folders_called(workspace, home, ICON_FOLDERS)),
        "glossary": filter(is_glossary, tables),
        "# font": (
            written(folder / name)
            for folder in folders_called(workspace, home, _FONT_FOLDERS)
            for name in workspace.names_in(folder)
            if name.lower().endswith(FONT_ENDINGS)
        ),
    }
    return [f"{key}: {flow(first)}" for key, paths in found.items() if (first := next(iter(paths), None))]
