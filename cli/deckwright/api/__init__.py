"""The Python API. Each function does the job of one command, and returns what that command would report."""

from deckwright.api.balancing import balance_cards
from deckwright.api.building import GeneratedCards, build_deck, fix_deck, generate_cards
from deckwright.api.checking import deck_stats, validate_deck, validate_decks
from deckwright.api.costing import card_cost, deck_costs
from deckwright.api.playing import check_engine, simulate_matches
from deckwright.api.printing import render_cards
from deckwright.api.starting import (
    convert_deck,
    describe_game,
    game_schema,
    list_games,
    new_deck,
    new_design,
    new_engine,
    new_game,
    new_template,
)
from deckwright.api.upkeep import pull_sheets, upgrade_files
from deckwright.jobs.balance import BalanceReport, CardEffect, CostCheck, FieldEffect, GoingFirst, SeatEffect
from deckwright.jobs.build import BestReply, BuildReport, DeckLine
from deckwright.jobs.check_engine import EngineReport, UnhandledClause
from deckwright.jobs.convert import ConvertReport
from deckwright.jobs.cost import (
    Breach,
    Budget,
    CardCost,
    CardPair,
    CostReport,
    Fit,
    FitGroup,
    FitTerm,
    LikeCard,
    ResourceWorth,
)
from deckwright.jobs.describe import GameDescription
from deckwright.jobs.fix import Change, FixReport
from deckwright.jobs.new import NewReport
from deckwright.jobs.pull import CardChange, PullReport
from deckwright.jobs.render import RenderReport
from deckwright.jobs.simulate import BotRecord, CardRecord, DeckRecord, Matchup, SeatRecord, SimulationReport
from deckwright.jobs.stats import Odds, StatsReport
from deckwright.jobs.upgrade import UpgradeReport, UpgradeStep
from deckwright.jobs.validate import Verdict
from deckwright.model.finding import CardsError, DeckwrightError, Finding

__all__ = [
    "BalanceReport",
    "BestReply",
    "BotRecord",
    "Breach",
    "Budget",
    "BuildReport",
    "CardChange",
    "CardCost",
    "CardEffect",
    "CardPair",
    "CardRecord",
    "CardsError",
    "Change",
    "ConvertReport",
    "CostCheck",
    "CostReport",
    "DeckLine",
    "DeckRecord",
    "DeckwrightError",
    "EngineReport",
    "FieldEffect",
    "Finding",
    "Fit",
    "FitGroup",
    "FitTerm",
    "FixReport",
    "GameDescription",
    "GeneratedCards",
    "GoingFirst",
    "LikeCard",
    "Matchup",
    "NewReport",
    "Odds",
    "PullReport",
    "RenderReport",
    "ResourceWorth",
    "SeatEffect",
    "SeatRecord",
    "SimulationReport",
    "StatsReport",
    "UnhandledClause",
    "UpgradeReport",
    "UpgradeStep",
    "Verdict",
    "balance_cards",
    "build_deck",
    "card_cost",
    "check_engine",
    "convert_deck",
    "deck_costs",
    "deck_stats",
    "describe_game",
    "fix_deck",
    "game_schema",
    "generate_cards",
    "list_games",
    "new_deck",
    "new_design",
    "new_engine",
    "new_game",
    "new_template",
    "pull_sheets",
    "render_cards",
    "simulate_matches",
    "upgrade_files",
    "validate_deck",
    "validate_decks",
]
