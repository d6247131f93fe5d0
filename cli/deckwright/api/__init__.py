"""The Python API. Each function does the job of one command, and returns what that command would report."""

import os
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from fractions import Fraction
from pathlib import Path
from typing import Any, Unpack

from deckwright.api.options import PathLike, PlayOptions, ReadOptions, loader_for, optional_path, optional_text, texts
from deckwright.jobs import check_engine as checking
from deckwright.jobs import new
from deckwright.jobs.balance import (
    BalanceReport,
    BalanceRequest,
    CardEffect,
    CostCheck,
    FieldEffect,
    GoingFirst,
    SeatEffect,
    balance,
)
from deckwright.jobs.build import BestReply, BuildReport, BuildRequest, DeckLine, build
from deckwright.jobs.check_engine import EngineReport, UnhandledClause
from deckwright.jobs.convert import ConvertReport, ConvertRequest, convert
from deckwright.jobs.cost import (
    CardCost,
    CardPair,
    CostReport,
    CostRequest,
    Fit,
    FitGroup,
    FitTerm,
    LikeCard,
    OffBudget,
    ResourceWorth,
    StatBudget,
    cost,
    typed_card,
)
from deckwright.jobs.describe import GameDescription, built_in_games, describe, schema
from deckwright.jobs.fix import Change, FixReport, FixRequest, fix
from deckwright.jobs.generate import GenerateRequest, generate
from deckwright.jobs.new import NewReport
from deckwright.jobs.pull import CardChange, PullReport, PullRequest, pull
from deckwright.jobs.render import Backs, PdfEngine, RenderReport, RenderRequest, ShopName, render
from deckwright.jobs.simulate import (
    EFFORT,
    BotRecord,
    CardRecord,
    DeckRecord,
    Matchup,
    SeatRecord,
    SimulationReport,
    SimulationRequest,
    simulate,
)
from deckwright.jobs.stats import Odds, StatsReport, StatsRequest, stats
from deckwright.jobs.upgrade import UpgradeReport, UpgradeStep, upgrade
from deckwright.jobs.validate import Verdict, validate, validate_all
from deckwright.model.finding import CardsError, DeckwrightError, Finding

__all__ = [
    "BalanceReport",
    "BestReply",
    "BotRecord",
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
    "OffBudget",
    "PullReport",
    "RenderReport",
    "ResourceWorth",
    "SeatEffect",
    "SeatRecord",
    "SimulationReport",
    "StatBudget",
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


def validate_deck(
    file: PathLike, *, as_pool: bool = False, pool_only: bool = False, **options: Unpack[ReadOptions]
) -> Verdict:
    """Whatever is wrong in the file is in the verdict. Raises DeckwrightError if it cannot be judged at all."""
    return validate(loader_for(pool_only=pool_only, **options), os.fspath(file), as_pool)


def validate_decks(
    files: PathLike | Iterable[PathLike],
    *,
    as_pool: bool = False,
    pool_only: bool = False,
    **options: Unpack[ReadOptions],
) -> list[Verdict]:
    """A verdict for each file and each tab of a deck's workbook; for a folder, on its cards and on each deck."""
    loader = loader_for(pool_only=pool_only, **options)
    outcomes = [outcome for name in texts(files) for outcome in validate_all(loader, name, as_pool)]
    if refusals := [found for verdict, is_refused in outcomes if is_refused for found in verdict.findings]:
        raise DeckwrightError(*refusals)
    return [outcome.verdict for outcome in outcomes]


def deck_stats(
    file: PathLike,
    *,
    as_pool: bool = False,
    odds: str | None = None,
    draws: int | None = None,
    at_least: int = 1,
    report: PathLike | None = None,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> StatsReport:
    """The cost curve, breakdowns, outclassed cards and draw odds. `report` is an HTML file to write as well."""
    request = StatsRequest(
        as_pool=as_pool, odds=odds, draws=draws, at_least=at_least, report=optional_path(report), force=force
    )
    loader = loader_for(**options)
    return stats(loader, os.fspath(file), request).saved(loader.workspace)


def deck_costs(
    file: PathLike,
    *,
    as_pool: bool = False,
    formula: str | None = None,
    compare: bool = False,
    where: str | None = None,
    fit: bool = False,
    target: str | None = None,
    by: str | None = None,
    using: str | Iterable[str] = (),
    terms: int | None = None,
    output: PathLike | None = None,
    report: PathLike | None = None,
    force: bool = False,
    keep: bool = False,
    like: str | Mapping[str, object] | None = None,
    **options: Unpack[ReadOptions],
) -> CostReport:
    """Raises CardsError if a card cannot be read. A broken rule is only listed in the report.

    `output` is the table if it ends in .csv and, with `fit`, a ruleset if it ends in .yaml. `like` is a card's
    name, or the fields of a new card.
    """
    request = CostRequest(
        as_pool=as_pool,
        formula=formula,
        compare=compare,
        where=where,
        fit=fit,
        target=target,
        by=by,
        using=texts(using),
        terms=terms,
        keep=keep,
        like=list(like.items()) if isinstance(like, Mapping) else like,
        output=optional_path(output),
        report=optional_path(report),
        force=force,
    )
    loader = loader_for(**options)
    return cost(loader, os.fspath(file), request).saved(loader.workspace)


def card_cost(
    game: PathLike, fields: Mapping[str, object], *, settings: Mapping[str, object] | None = None
) -> CardCost:
    """The cost of one card, given its fields. Raises CardsError if they cannot be read."""
    loader = loader_for(game, settings=settings)
    return cost(loader, typed_card(loader, list(fields.items())), CostRequest(as_pool=True)).report.cards[0]


def render_cards(
    files: PathLike | Iterable[PathLike],
    output: PathLike,
    *,
    to: str | None = None,
    paper: str = "a4",
    size: str | None = None,
    gap: float = 0,
    bleed: float = 0,
    backs: Backs = "none",
    back_offset: tuple[float, float] = (0, 0),
    calibration: bool = False,
    unique: bool = False,
    as_pool: bool = False,
    only: str | Iterable[str] = (),
    where: str | None = None,
    changed_since: PathLike | None = None,
    ink_saver: bool = False,
    template: PathLike | None = None,
    engine: PdfEngine = "auto",
    base_url: str | None = None,
    force: bool = False,
    art: PathLike | None = None,
    icons: PathLike | None = None,
    font: PathLike | None = None,
    aids: bool = False,
    shop: ShopName | None = None,
    **options: Unpack[ReadOptions],
) -> RenderReport:
    """Each keyword is the flag of the same name. Raises CardsError if a card cannot be read."""
    request = RenderRequest(
        output=Path(output),
        to=to,
        shop=shop,
        paper=paper,
        size=size,
        gap=gap,
        bleed=bleed,
        backs=backs,
        back_offset=back_offset,
        calibration=calibration,
        aids=aids,
        unique=unique,
        as_pool=as_pool,
        only=texts(only),
        where=where,
        changed_since=optional_text(changed_since),
        ink_saver=ink_saver,
        template=optional_path(template),
        engine=engine,
        base_url=base_url,
        force=force,
        art=optional_path(art),
        icons=optional_path(icons),
        font=optional_path(font),
    )
    loader = loader_for(**options)
    return render(loader, texts(files), request).saved(loader.workspace)


class GeneratedCards(list[DeckLine]):
    """A list that also has the job's `notes` and `seed`."""

    notes: list[str]
    seed: int | None

    def __init__(self, report: BuildReport) -> None:
        super().__init__(report.cards)
        self._report = report
        self.notes, self.seed = report.notes, report.seed

    def to_json(self) -> dict[str, Any]:
        return self._report.to_json()


def build_deck(
    output: PathLike | None = None,
    *,
    maximize: str | None = None,
    minimize: str | None = None,
    against: PathLike | None = None,
    include: str | Iterable[str] = (),
    exclude: str | Iterable[str] = (),
    where: str | None = None,
    seed: int = 0,
    time_limit: float = 30,
    force: bool = False,
    owned: bool = False,
    strongest: bool = False,
    **options: Unpack[PlayOptions],
) -> BuildReport:
    """Builds a legal deck for `game`, and saves it if given an `output`. Raises CardsError if none exists."""
    request = BuildRequest(
        output=optional_path(output),
        maximize=maximize,
        minimize=minimize,
        against=optional_text(against),
        strongest=strongest,
        include=texts(include),
        exclude=texts(exclude),
        where=where,
        owned=owned,
        seed=seed,
        time_limit=time_limit,
        force=force,
    )
    loader = loader_for(**options)
    return build(loader, request).saved(loader.workspace)


def fix_deck(
    file: PathLike,
    output: PathLike | None = None,
    *,
    time_limit: float = 30,
    force: bool = False,
    owned: bool = False,
    **options: Unpack[ReadOptions],
) -> FixReport:
    """The fewest changes that make a deck legal. Raises CardsError if none do, or if a card cannot be read."""
    loader = loader_for(**options)
    request = FixRequest(output=optional_path(output), time_limit=time_limit, force=force, owned=owned)
    return fix(loader, os.fspath(file), request).saved(loader.workspace)


def generate_cards(
    game: PathLike,
    output: PathLike | None = None,
    *,
    cost: int | Fraction | None = None,
    count: int = 1,
    seed: int = 0,
    fields: Mapping[str, object] | None = None,
    choices: Mapping[str, object] | None = None,
    settings: Mapping[str, object] | None = None,
    force: bool = False,
) -> GeneratedCards:
    """Invents legal cards, each with the given `fields`. Raises CardsError if no card has that cost."""
    loader, given = loader_for(game, (), choices, settings), list((fields or {}).items())
    request = GenerateRequest(
        output=optional_path(output), cost=cost, count=count, seed=seed, fields=given, force=force
    )
    return GeneratedCards(generate(loader, request).saved(loader.workspace))


def check_engine(engine_file: PathLike, **options: Unpack[ReadOptions]) -> EngineReport:
    """Runs a game's own code, and checks that its matches end, replay, clone and keep their secrets."""
    return checking.check_engine(loader_for(engine_file=engine_file, **options))


def simulate_matches(
    files: Iterable[PathLike],
    *,
    games: int = 1000,
    seed: int = 0,
    exact: bool = False,
    bots: Iterable[str] = (),
    effort: int = EFFORT,
    allow_illegal: bool = False,
    log: PathLike | None = None,
    report: PathLike | None = None,
    executor: Executor | None = None,
    force: bool = False,
    seats: int | None = None,
    **options: Unpack[PlayOptions],
) -> SimulationReport:
    """Plays `games` matches for each line-up: on `executor` if there is one, and else in this thread."""
    request = SimulationRequest(
        games=games,
        seats=seats,
        seed=seed,
        exact=exact,
        bots=texts(bots),
        effort=effort,
        allow_illegal=allow_illegal,
        log=optional_path(log),
        report=optional_path(report),
        executor=executor,
        force=force,
    )
    loader = loader_for(**options)
    return simulate(loader, texts(files), request).saved(loader.workspace)


def balance_cards(
    files: PathLike | Iterable[PathLike],
    *,
    games: int | None = None,
    seed: int = 0,
    bots: str = "bot",
    effort: int = EFFORT,
    report: PathLike | None = None,
    executor: Executor | None = None,
    force: bool = False,
    seats: int | None = None,
    **options: Unpack[PlayOptions],
) -> BalanceReport:
    """Measures each card in a randomised experiment: on `executor` if there is one, else in this thread."""
    request = BalanceRequest(
        games=games,
        seats=seats,
        seed=seed,
        bots=bots,
        effort=effort,
        report=optional_path(report),
        executor=executor,
        force=force,
    )
    loader = loader_for(**options)
    return balance(loader, texts(files), request).saved(loader.workspace)


def list_games() -> list[str]:
    """The ids of the built-in games."""
    return list(built_in_games())


def game_schema(game: PathLike, *, settings: Mapping[str, object] | None = None) -> dict[str, Any]:
    """The JSON Schema for a game's deck files."""
    return schema(loader_for(settings=settings), os.fspath(game))


def describe_game(game: PathLike, *, settings: Mapping[str, object] | None = None) -> GameDescription:
    """A game's fields, cost, rules and settings, in words."""
    return describe(loader_for(settings=settings), os.fspath(game))


def convert_deck(
    file: PathLike, output: PathLike, *, as_pool: bool = False, force: bool = False, **options: Unpack[ReadOptions]
) -> ConvertReport:
    """Saves a deck or pool in the format that the ending of `output` names."""
    loader, request = loader_for(**options), ConvertRequest(output=Path(output), as_pool=as_pool, force=force)
    return convert(loader, os.fspath(file), request).saved(loader.workspace)


def new_deck(output: PathLike, *, force: bool = False, **options: Unpack[ReadOptions]) -> NewReport:
    """Saves a legal deck for `game`, with whatever files it needs."""
    loader = loader_for(**options)
    return new.new_deck(loader, Path(output), force).saved(loader.workspace)


def new_game(
    output: PathLike,
    *,
    extends: PathLike | None = None,
    from_cards: PathLike | None = None,
    sheet: str | Sequence[str] | None = None,
    force: bool = False,
    all_sheets: bool = False,
    encoding: str | None = None,
    language: str | None = None,
) -> NewReport:
    """Saves a commented ruleset: blank, house rules for a game, or worked out from a file of cards."""
    loader = loader_for(sheet=sheet, all_sheets=all_sheets, encoding=encoding, language=language)
    result = new.new_game(loader, Path(output), force, optional_text(extends), optional_text(from_cards))
    return result.saved(loader.workspace)


def new_engine(
    output: PathLike,
    *,
    game: PathLike,
    force: bool = False,
    kind: str | None = None,
    pools: PathLike | Iterable[PathLike] = (),
) -> NewReport:
    """Saves a short game in Python over the ruleset's fields."""
    loader = loader_for(game, pools=pools)
    return new.new_engine(loader, Path(output), force, kind).saved(loader.workspace)


def new_template(output: PathLike, *, game: PathLike | None = None, force: bool = False) -> NewReport:
    """Saves a copy of a game's card face, or of the general one."""
    loader = loader_for(game)
    return new.new_template(loader, Path(output), force).saved(loader.workspace)


def new_design(
    output: PathLike,
    *,
    from_cards: PathLike | None = None,
    frame: PathLike | None = None,
    back: bool = False,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> NewReport:
    """Saves a design with a box for each of a game's fields, in a painted `frame` if one is given."""
    loader = loader_for(**options)
    result = new.new_design(loader, Path(output), force, optional_text(from_cards), optional_path(frame), back)
    return result.saved(loader.workspace)


def pull_sheets(
    link: str | None = None,
    *,
    folder: PathLike = ".",
    output: PathLike | None = None,
    force: bool = False,
    **options: Unpack[ReadOptions],
) -> PullReport:
    """Downloads a Google Sheet into the folder or, with no link, each of its game's sources that has `from`."""
    request = PullRequest(link=link, folder=Path(folder), output=optional_path(output), force=force)
    loader = loader_for(**options)
    return pull(loader, request).saved(loader.workspace)


def upgrade_files(files: PathLike | Iterable[PathLike], **options: Unpack[ReadOptions]) -> UpgradeReport:
    """Changes rulesets and templates of an earlier release so that they mean what they did, and keeps backups."""
    loader = loader_for(**options)
    return upgrade(loader, texts(files)).saved(loader.workspace)
