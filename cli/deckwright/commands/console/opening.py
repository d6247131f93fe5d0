"""Shows a result in the user's browser."""

from pathlib import PurePath, PureWindowsPath

from deckwright.commands.console.findings import mention


def open_in_browser(address: str) -> None:
    import webbrowser

    if not webbrowser.open(address):
        mention([], [f"No browser could be started. Open {address} yourself."])


def address_of(path: PurePath) -> str:
    """Windows hands the address to its shell, which does not undo percent signs: José must stay José."""
    return str(path) if isinstance(path, PureWindowsPath) else path.as_uri()
