# What programs may rely on. Add to this file when you make something public; never remove what is here.

functions:
  list_games: ()
  game_schema: (game, *, settings=None)
  validate_deck: (file, *, as_pool=False, pool_only=False, **options)
  validate_decks: (files, *, as_pool=False, pool_only=False, **options)
  deck_costs: >-
    (file, *, as_pool=False, formula=None, compare=False, where=None, fit=False, target=None, by=None, using=(),
    terms=None, output=None, report=None, force=False, keep=False, like=None, **options)
  card_cost: (game, fields, *, settings=None)
  render_cards: >-
    (files, output, *, to=None, paper='a4', size=None, gap=0, bleed=0, backs='none', back_offset=(0, 0),
    calibration=False, unique=False, as_pool=False, only=(), where=None, changed_since=None, ink_saver=False,
    template=None, engine='auto', base_url=None, force=False, art=None, icons=None, font=None, aids=False,
    shop=None, **options)
  build_deck: >-
    (output=None, *, maximize=None, minimize=None, against=None, include=(), exclude=(), where=None, seed=0,
    time_limit=30, force=False, owned=False, strongest=False, **options)
  fix_deck: (file, output=None, *, time_limit=30, force=False, owned=False, **options)
  generate_cards: >-
    (game, output=None, *, cost=None, count=1, seed=0, fields=None, choices=None, settings=None, force=False)
  deck_stats: (file, *, as_pool=False, odds=None, draws=None, at_least=1, report=None, force=False, **options)
  simulate_matches: >-
    (files, *, games=1000, seed=0, exact=False, bots=(), effort=100, allow_illegal=False, log=None, report=None,
    executor=None, force=False, seats=None, **options)
  check_engine: (engine_file, **options)
  balance_cards: >-
    (files, *, games=None, seed=0, bots='bot', effort=100, report=None, executor=None, force=False, seats=None,
    **options)
  describe_game: (game, *, settings=None)
  convert_deck: (file, output, *, as_pool=False, force=False, **options)
  new_deck: (output, *, force=False, **options)
  new_game: (output, *, extends=None, from_cards=None, sheet=None, force=False, all_sheets=False, encoding=None,
    language=None)
  new_engine: (output, *, game, force=False, kind=None, pools=())
  new_design: (output, *, from_cards=None, frame=None, back=False, force=False, **options)
  new_template: (output, *, game=None, force=False)
  pull_sheets: (link=None, *, folder='.', output=None, force=False, **options)
  upgrade_files: (files, **options)

options: game pools choices settings sheet all_sheets encoding language
# Of the functions that play matches.
play_options: engine_file

errors: DeckwrightError CardsError

results:
  Finding: rule severity message hint file line column card id actual limit
  Verdict: file game legal totals findings rules notes to_json
  CostReport: cards total fit like like_range findings notes to_json
  CardCost: name id count cost declared terms estimate verdict estimate_terms unpriced actual
  Fit: target terms error baseline_error groups judged summary advice worths budgets outclassed alike
  FitTerm: name formula weight interval cards group is_kept
  ResourceWorth: resource worth interval cards
  StatBudget: sum total group cards breaches rule rule_id
  OffBudget: card id total
  CardPair: first second
  LikeCard: card id cost differences
  FitGroup: name cards error baseline_error caveat
  RenderReport: files cards pages take_out findings notes to_json
  BuildReport: cards choices verdict objective proved_best against best_reply findings notes seed to_json
  BestReply: cards choices
  DeckLine: card id section count cost fields
  FixReport: changes cards legal corrected proved_fewest findings notes to_json
  Change: card id section change
  StatsReport: cards different_cards sections mean_cost curve breakdowns outclassed odds findings notes to_json
  Odds: formula draws at_least matching cards probability
  SimulationReport: matches cards seed findings notes to_json seats bots decks games draws shared_wins losses mean_turns
  SeatRecord: seat win_rate interval
  BotRecord: bot win_rate interval
  DeckRecord: deck win_rate interval
  Matchup: decks names games wins draws win_rate interval first_player_win_rate mean_turns exact lengths winners
  EngineReport: checks findings notes to_json seats unhandled
  UnhandledClause: clause cards
  CardRecord: deck card played win_rate mean_damage
  BalanceReport: cards fields first_player_win_rate going_first games search_games seed findings notes to_json seats methods
  SeatEffect: seat win_rate effect interval verdict
  CardEffect: card id cost effect interval verdict suggested_cost advice check
  CostCheck: cost effect interval
  FieldEffect: field value effect interval verdict is_choice
  GoingFirst: effect interval verdict
  GeneratedCards: notes seed to_json
  ConvertReport: files cards findings notes to_json
  NewReport: files notes to_json
  PullReport: files changes findings notes to_json
  CardChange: file sheet card change columns
  UpgradeReport: files steps findings notes to_json
  UpgradeStep: file change
  GameDescription: >-
    id title description fields abilities cost estimate estimate_of values choices sections rules settings starters
    to_json

# The names in `deckwright.engine`, each with the attributes that an engine may use.
engine:
  CardGame: >-
    set_up moves start_turn finish_turn rate prospects could_be_in me foe end_turn hand_over win lose tie put shuffle
    cards holder credit zones shared_zones in_sight most_turns most_moves game players first chance turns settings tell horizon
    others eliminate show make resolve one_of_each plans
  Card: name cost
  Player: name draw draw_pile hand field discard
  Match: >-
    set_up legal_actions refusal perform describe view deal_again pick_first begin_turn prospects horizon copy_state tell
    pass_turn decide end_in_draw apply events clone resample settings sides player first turns history outcome chance
    shuffles played dealt
  Engine: match bot board fields settings has_secrets game quick_bot exact seats
  Piece: name cost fields wording
  Side: name pieces choices sections
  Outcome: SIDE_0 SIDE_1 SIDE_2 SIDE_3 SIDE_4 SIDE_5 DRAW SHARED NOBODY
  ExactOdds: win_rate first_player_win_rate mean_turns
  Action: ""
  BoardLine: ""
  IllegalActionError: ""
  effect: ""
  odds: ""
  random_bot: ""
  redeal: ""

# READING stands for --game -g --pool --choose --set --sheet --all-sheets --encoding --language.
# After `=` are the words that a flag takes.
commands:
  studio: READING --engine-file --seats --port --no-open --template --art --icons --font
  validate: READING --as-pool --pool-only --strict --format=text,json,github
  cost: >-
    READING --as-pool --compare --formula --where --fit --target --by --using --terms --report --output -o --force
    --keep --like --format=text,json,csv
  render: >-
    READING --as-pool --output -o --to=png,tts,vtt --open --watch --ink-saver --template --engine=auto,browser --base-url
    --paper --size --gap --bleed --backs=none,long-edge,short-edge,fold --back-offset --calibration --unique --only
    --where --changed-since --art --icons --font --aids --shop=game-crafter,mpc --force --format=text,json
  build: >-
    READING --output -o --maximize --minimize --against --include --exclude --where --seed --time-limit --force --owned
    --strongest --engine-file
    --format=text,json
  fix: READING --output -o --time-limit --force --owned --format=text,json
  generate: --game -g --choose --set --output -o --cost --count --seed --force --format=text,json
  stats: READING --as-pool --odds --draws --at-least --report --force --format=text,json
  simulate: >-
    READING --engine-file --games --seats --seed --jobs --exact --bots --effort --log --report --force --allow-illegal
    --format=text,json
  balance: READING --engine-file --games --seats --seed --jobs --bots --effort --report --force --format=text,json
  play: READING --engine-file --effort --seats --players --seed --allow-illegal
  games: --engine-file --pool --set --format=text,json
  schema: --set
  convert: READING --as-pool --output -o --force --format=text,json
  pull: READING --output -o --force --format=text,json
  upgrade: READING --format=text,json
  symbols: --output -o --force
  new deck: READING --force
  new game: --extends --from --sheet --force --all-sheets --encoding --language
  new engine: --game -g --kind=duel,shared,market --pool --force
  new design: READING --from --frame --back --force
  new template: --game -g --force

# For each command, the keys of the objects at each path.
json:
  validate dice-duel/broken.yaml:
    .: decks
    decks: file game legal totals findings rules notes
    decks.findings: rule severity message hint file line column card id actual limit
  cost dice-duel/broken.yaml:
    .: cards total fit like like_range findings notes
    cards: name id count cost declared terms estimate verdict estimate_terms unpriced actual
  cost wildwood.csv --fit:
    fit: target terms error baseline_error groups judged summary advice worths budgets outclassed alike
    fit.terms: name formula weight interval cards group is_kept
    fit.outclassed: first second
    fit.groups: name cards error baseline_error caveat
  cost wildwood.csv attack=2 health=3:
    like: card id cost differences
  render dice-duel/ember-pack.yaml --changed-since dice-duel/broken.yaml:
    .: files cards pages take_out findings notes
    take_out: card count
  build --game dice-duel: &built
    .: cards choices totals objective proved_best against best_reply findings notes seed
    cards: card id section count cost fields
  generate --game dice-duel: *built
  build --game dice-duel --strongest --pool pup.csv --set max_cards=1:
    against: decks names games wins draws win_rate interval first_player_win_rate mean_turns exact lengths
    best_reply: cards choices
    best_reply.cards: card id section count cost fields
  fix dice-duel/broken.yaml:
    .: changes legal corrected proved_fewest findings notes
    changes: card id section change
  stats outclassed.csv --game game.yaml --odds true --draws 1:
    .: cards different_cards sections mean_cost curve breakdowns outclassed odds findings notes
    curve: cost count
    breakdowns.type: value count
    outclassed: card by
    odds: formula draws at_least matching cards probability exact
  simulate dice-duel/ember-pack.yaml dice-duel/tide-and-thorn.yaml --games 10 --jobs 1:
    .: matches cards seed findings notes seats bots decks games draws shared_wins losses mean_turns
    seats: seat win_rate interval
    bots: bot win_rate interval
    decks: deck win_rate interval
    matches: decks names games wins draws win_rate interval first_player_win_rate mean_turns exact lengths
    cards: deck card played win_rate mean_damage
  balance dice-duel/ember-pack.yaml --games 300 --jobs 1 --seed 1:
    .: cards fields first_player_win_rate going_first games search_games seed findings notes seats methods
    seats: seat win_rate effect interval verdict
    cards: card id cost effect interval verdict suggested_cost advice check
    cards.check: cost effect interval
    fields: field value effect interval verdict is_choice
    going_first: effect interval verdict
  convert dice-duel/ember-pack.yaml -o deck.csv:
    .: files cards findings notes
  pull:
    .: files changes findings notes
  upgrade old-rules.yaml:
    .: files steps findings notes
    steps: file change
  games dice-duel:
    .: games findings notes
    games: >-
      id title description fields abilities cost estimate estimate_of values choices sections rules settings starters
  games --engine-file harbour/engine.py --pool harbour/deck.yaml:
    .: checks findings notes seats unhandled
    checks: name claim problem

# The keys of a ruleset, by the names that its schema gives to the parts. Some file in format-1/ uses each.
ruleset:
  RulesetFile: >-
    format id title description extends engine settings setting_types fields required shared_names abilities cost
    estimate estimate_of values deck_values sections choices rules draws_with_replacement generate print aids
    sources columns seats resources worth
  SourceSpec: file sheets shape encoding from
  Field: >-
    type title description default examples $comment format enum const minimum maximum exclusiveMinimum
    exclusiveMaximum multipleOf minLength maxLength pattern items contains minItems maxItems uniqueItems properties
    required additionalProperties propertyNames minProperties maxProperties anyOf oneOf allOf not aliases headings value_aliases
    ignore notation required_when waived equals better words text join
  Waivers: minimum maximum multipleOf
  Ability: text fields required description
  Section: aliases ignore fixed shared description
  Seats: min max
  Rule: each count sum check min max once_per_name in where when per severity message hint description
  GenerateSpec: upgrades ranges
  PrintSpec: >-
    size template font art icons replace glossary color_by symbol_by palette symbols subtitle stats text groups
    illustrate back layouts
  LayoutSpec: >-
    size template font art icons replace glossary color_by symbol_by palette symbols subtitle stats text groups
    illustrate back where
  FontSpec: title text bold italic bold_italic
  ArtSpec: folder name fit focus
  BackSpec: image color symbol text by images template card
  Aid: title count when color symbol text table track spaces tokens
  Track: from to step marks digits start
  Numbers: from to step marks

notations: with-cost offset brackets distance placeholder amount
formula_functions: min max abs floor ceil round len sum any all number clause

# A design's keys, and the blanks beside a game's fields.
design:
  DesignFile: format size font safe_zone omit boxes
  BoxSpec: >-
    text image icon shape group row column name at size when repeat rotate opacity color fill fill_to outline
    outline_width shadow shadow_offset clip radius padding align valign gap font points min_points bold italic caps
    line_spacing fit focus
  blanks: color rest subtitle emblem illustration game caption item sheet

# What a designer's template may use: what the manual lists, and what else `new template` writes.
template:
  manual: >-
    card words title_of cost_text rules_text rich color emblem illustration image stats subtitle settings game ink_saver
    color_of on darker lighter W H scale view_box background full_bleed rect circle polygon symbol picture label text
  written: >-
    worded filled cost_term cost_width name_parts has_name is_only_words tab seed has_symbol is_picture INK WHITE ACCENTS
    deep readable n show is_small bleed label_width text_height

# House rules and `--set` name these.
games:
  dice-duel:
    rules: deck-size power no-free-cards
    fields: type earth fire water health total image
    settings: >-
      max_cards max_power min_card_cost default_health max_health default_type die_sides heart_cost hit_damage
      type_bonus beats
  energy-clash:
    rules: max-cost deck-size
    fields: type life attack isInvoked canAttack
    settings: >-
      base_cost base_life base_attack life_step max_life max_attack max_cost max_cards pricing player_life
      starting_energy starting_hand energy_per_turn cards_per_turn field_size turn_seconds passes_to_lose max_turns
      strong_multiplier weak_multiplier matchups odd_life max_hand burn_refund
  fighter:
    rules: deck-size max-copies
    fields: max_copies choose range strength effects aerial_effects trigger blocks
    settings: >-
      deck_size max_range brackets player_hp stage_spaces starting_spaces starting_hand hand_size actions_per_turn
      max_triggers max_turns first_turn_actions
  spellcasters:
    rules: deck-size counter-size counter-missing class-cards idle-minions no-summons max-copies
    fields: kind mana ember class attack health duration effects
    abilities: >-
      damage drain ignite destroy heal pay-hp draw mill gain-mana gain-ember summon sacrifice raise command empower
      lose opponent-loses
    settings: >-
      deck_size counter_size max_copies ember classes ember_thresholds ember_extra_damage ember_extra_targets
      ember_mana_factor ember_per_burning max_ember zombie cards_per_turn max_structures max_effects_per_turn
      max_turns classes_without_summons
  warframe:
    rules: deck-size max-copies class-role
    fields: name id class faction health_type rarity health shields overguard on_play on_turn status_effects
    abilities: >-
      damage heal restore-shields extra-damage extra-attacks credits status summon grant-overguard strip-shields kill
      sacrifice revive
    settings: >-
      deck_size max_copies credits operator starting_hand cards_per_turn board_size starting_credits income max_turns
      max_stacks max_repeats status_chance critical_chance critical_multiplier strong_multiplier weak_multiplier
      damage_types statuses syndicate_effect syndicates schools map maps turn_order cephalons
