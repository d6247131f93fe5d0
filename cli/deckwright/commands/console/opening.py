"""Shows a result in the user's browser."""

from deckwright.commands.console.findings import mention


def open_in_browser(address: str) -> None:
    import webbrowser

    if not webbrowser.open(address):
        mention([], [f"No browser could be started. Open {address} yourself."])
