"""Validate decks, compute card costs and print cards for home-made card games.

The names in `__all__` are the public API; docs/python.md describes them. All else is private.
"""

from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"
__all__ = [
    "BuildReport",
    "CardCost",
    "CardsError",
    "Change",
    "CostReport",
    "DeckLine",
    "DeckwrightError",
    "Finding",
    "FixReport",
    "Odds",
    "RenderReport",
    "StatsReport",
    "Verdict",
    "build_deck",
    "card_cost",
    "deck_costs",
    "deck_stats",
    "fix_deck",
    "game_schema",
    "generate_cards",
    "list_games",
    "render_cards",
    "validate_deck",
]

if TYPE_CHECKING:
    from deckwright.api import (
        BuildReport,
        CardCost,
        CardsError,
        Change,
        CostReport,
        DeckLine,
        DeckwrightError,
        Finding,
        FixReport,
        Odds,
        RenderReport,
        StatsReport,
        Verdict,
        build_deck,
        card_cost,
        deck_costs,
        deck_stats,
        fix_deck,
        game_schema,
        generate_cards,
        list_games,
        render_cards,
        validate_deck,
    )
else:
    # Loaded on first use, so that the command line imports only what each command needs.
    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'deckwright' has no attribute {name!r}")
        from deckwright import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
