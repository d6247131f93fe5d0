// What the server sends. The functions in studio/screens/ make these.

interface Finding {
  rule: string;
  severity: "error" | "warning";
  message: string;
  hint: string | null;
  card: string | null;
  place: string | null;
}

interface Step {
  activity: string;
  subject: string;
  done: number;
  total: number;
}

interface Job {
  name: string;
  file: string;
  title: string;
  home: string;
  run: number;
  state: "running" | "done" | "failed" | "stopped";
  step: Step | null;
}

interface JobOutcome {
  result: unknown;
  /** The run that gave the result. */
  run: number;
  problems: Finding[];
  isOutOfDate: boolean;
}

interface News {
  /** Goes up when the files change. */
  number: number;
  jobs: Job[];
}

interface Folder {
  name: string;
  files: { name: string; isPool: boolean; isSource: boolean; hasDraft: boolean }[];
  games: string[];
  hasGame: boolean;
  hasSeveralSources: boolean;
  /** Each a ruleset, and a source of it that is not there. */
  missing: [string, string][];
  news: number;
}

interface Overview {
  title: string;
  game: string;
  isGuessed: boolean;
  hasEngine: boolean;
  hasAids: boolean;
  sharesItsDeck: boolean;
  seats: number[];
  usualSeats: number;
  isPool: boolean;
  isWorkbook: boolean;
  readAs: { game: string | null; is_pool: boolean | null; all_sheets: boolean };
  problems: Finding[];
  notes: string[];
}

interface Context {
  folder: Folder;
  file: string;
  overview: Overview;
  /** Aborted when the screen goes. */
  signal: AbortSignal;
}

interface View {
  element: HTMLElement;
  /** Called at first, when the address changes, and when the files do. */
  update(filesChanged: boolean): Promise<void> | void;
}

interface CardName {
  key: string;
  name: string;
  stamp: string;
}

interface Card extends CardName {
  copies: number;
  values: string[];
  findings: Finding[];
}

interface Stretch {
  text: string;
  is_bold: boolean;
  is_italic: boolean;
  is_symbol: boolean;
}

interface CloseUp extends Card {
  columns: [string, string][];
  texts: Stretch[][];
  terms: [string, string][];
  place: string;
  previous: string | null;
  next: string | null;
}

interface Printable {
  files: number;
  all: number;
  found: number;
  /** Each a key, a name and a count. */
  cards: [string, string, number][];
  skipped: string[];
}

interface Facet {
  name: string;
  title: string;
  counts: [string, number][];
  span: [number, number] | null;
}

interface CardPage {
  all: number;
  found: number;
  /** How many cards have each as their worst. */
  flawed: { error?: number; warning?: number };
  areFacesChecked: boolean;
  skipped: string[];
  page: number;
  pages: number;
  columns: [string, string][];
  facets: Facet[];
  cards: Card[];
  findings: Finding[];
}

interface Face {
  markup: string;
  width: number;
  height: number;
  styles: string[];
  findings: Finding[];
}

interface Drawn {
  faces: (Face | null)[];
  styles: Record<string, string>;
  problems: Finding[];
}

interface Meter {
  rule: string;
  description: string | null;
  broken: "error" | "warning" | null;
  total: number | null;
  least: number | null;
  most: number | null;
}

interface Line extends CardName {
  count: number;
  cost: string;
  isOwn: boolean;
  isFlawed: boolean;
}

interface FormField {
  name: string;
  title: string;
  description: string | null;
  start: string;
  options: string[];
  is_whole_number: boolean;
  least: number | null;
  most: number | null;
}

interface DeckState {
  title: string;
  isLegal: boolean;
  findings: Finding[];
  meters: Meter[];
  sections: { name: string; title: string; lines: Line[] }[];
  choices: { name: string; title: string; options: string[]; value: string }[];
  curve: [string, number, boolean][];
  questions: [string, string][];
  hand: number;
  canInvent: boolean;
  refusal?: Finding;
}

interface Proposal {
  changes: { card: string; section: string; change: number }[];
  notes: string[];
  ticket: string | null;
}

interface BadLine {
  number: number;
  finding: Finding;
  /** The line, by the word that may be meant. */
  mended: Record<string, string>;
}

interface Clash {
  file: string;
  what: string;
  mine: string;
  theirs: string;
}

interface Saving {
  unsaved: string[];
  /** Files with unsaved changes that this screen does not save. */
  elsewhere: string[];
  undo: string | null;
  redo: string | null;
  clashes: Clash[];
  /** Files whose unsaved changes cannot be made to them as they are now. */
  stuck: [string, Finding[]][];
  /** Files for which another studio left unsaved changes. */
  left: string[];
  trouble: Finding | null;
}

/** Calls one of the deck's functions, and shows the deck that it answers with. */
type Edit = (name: string, given?: object) => Promise<DeckState>;

interface Pieces {
  title: string;
  hand: number;
  /** Sections. */
  shared: string[];
  /** A card that is drawn stays in the deck. */
  isEndless: boolean;
  lines: (CardName & { count: number; section: string })[];
}

interface Kit {
  counters: [string, number][];
  boards: [string, [number, string][]][];
  tokens: { name: string; text: string; color: string; ink: string; symbol: string | null }[];
}

interface MatchView {
  names: string[];
  board: [string, string | null][][];
  events: string[];
  moves: string[];
  number: number;
  cards: string[];
  isOutOfDate: boolean;
  outcome: "won" | "lost" | "draw" | null;
}

interface FitGroup {
  name: string | null;
  cards: number;
  caveat: string | null;
  terms: {
    name: string;
    formula: string;
    meaning: string;
    weight: number;
    interval: [number, number];
    cards: number;
  }[];
}

/** A card, with its cost or some other number of it. */
interface Mention {
  key: string;
  name: string;
  detail: string;
}

interface CardPair {
  cards: Mention[];
  differences: string;
}

interface Comparison {
  like: { key: string; card: string; written: string; differences: string }[];
  suggestion: string;
}

interface Fit {
  target: string;
  cards: number;
  accused: number;
  error: number | null;
  baseline: number | null;
  groups: FitGroup[];
  dots: [number, number, string, string][];
  doubted: (CardName & {
    verdict: string;
    standing: string;
    working: string;
    unpriced: string[];
    suggestion: Suggestion | null;
  })[];
  judged: number;
  summary: string;
  advice: string[];
  worths: { resource: string; worth: number; interval: [number, number]; cards: number }[];
  budgets: { words: string; rule: { each: string; where?: string }; isRule: boolean; breaches: Mention[] }[];
  outclassed: CardPair[];
  alike: CardPair[];
  leftOut: Finding[];
}

interface Matchup {
  names: [string, string];
  games: number;
  win_rate: number;
  rival_win_rate: number;
  interval: [number, number];
  first_player_win_rate: number;
  mean_turns: number;
}

interface BotsResult {
  games: number;
  seed: number;
  findings: Finding[];
  notes: string[];
}

interface Simulated extends BotsResult {
  matches: Matchup[];
  standings: [string, number, [number, number]][];
  endings: string;
}

interface Measured extends BotsResult {
  cards: CardEffect[];
  beyond: { label: string; effect: number; interval: [number, number]; verdict: string }[];
  cardsLead: boolean;
  first: number | null;
  meaning: string;
}

interface CardEffect {
  card: string;
  key: string;
  cost: number | string | null;
  effect: number | null;
  interval: [number, number] | null;
  verdict: string;
  advice: string | null;
  suggestion: Suggestion | null;
}

interface GameStanding {
  /** The ruleset's file, or the one that the first change will make. */
  file: string;
  isNew: boolean;
  title: string;
  /** The game that it extends, or will. */
  base: string | null;
  /** The file to ask for the game's cards. */
  cardsFile: string;
  cards: number;
  flawed: number;
  decks: DeckStanding[];
  /** What the ruleset has that no screen shows. */
  kept: string[];
}

interface GameContext extends Context {
  standing: GameStanding;
}

/** A number as it is typed. With `setting`, it is that setting's value. */
interface Amount {
  value: string;
  setting?: string | null;
  /** Only on the page: it is one end of a range, even if the other is the same. */
  isApart?: boolean;
}

interface Trait {
  name: string;
  title: string;
  kind: "number" | "flag" | "list" | "word" | "text";
  choices: (string | number)[];
  cards: number;
  is_mixed: boolean;
}

interface Condition {
  trait: string;
  verb: string;
  values: (string | number)[];
  amount: Amount | null;
  blank_is_zero?: boolean;
}

interface RuleSentence {
  kind: string;
  least?: Amount | null;
  most?: Amount | null;
  counts?: string;
  stat?: string;
  must?: Condition[];
  names?: string[];
  formulas?: Record<string, string>;
  where?: Condition[];
  sections?: string[];
  when?: string;
  is_warning?: boolean;
  message?: string;
}

interface TermSentence {
  kind: string;
  price?: Amount;
  stat?: string;
  mark?: Amount | null;
  goes_both_ways?: boolean;
  wording?: string;
  where?: Condition[];
  formula?: string;
}

interface Entry<Sentence> {
  name: string;
  sentence: Sentence;
  isOn: boolean;
  isInherited: boolean;
  isChanged: boolean;
}

type RuleEntry = Entry<RuleSentence> & {
  formulas: Record<string, string>;
  description: string | null;
  hint: string | null;
  oncePerName: boolean;
};
type TermEntry = Entry<TermSentence> & { formula: string };
type Setting = { path: string[]; value: string | null; usual: string | null; choices: string[]; help: string | null };
type Pickers = { traits: Trait[]; words: [string, string][]; settings: Setting[] };
type FormulaFault = { before: string; part: string; after: string; message: string; hint: string | null };
type DeckStanding = {
  name: string;
  isLegal: boolean;
  findings: Finding[];
  warnings: Finding[];
  broken: string[];
  totals: Record<string, number>;
};
type PricedCard = {
  key: string;
  name: string;
  written: number | string | null;
  terms: Record<string, number>;
  total: number | null;
};
type RuleTrial = { name: string; decks: DeckStanding[]; breakers: Record<string, number>; faults: Finding[] };
type TermTrial = { name: string; cards: PricedCard[]; faults: Finding[] };

interface GameRules extends Pickers {
  rows: RuleEntry[];
  sections: string[];
  /** By rule, how many cards break it. */
  breakers: Record<string, number>;
  faults: Finding[];
}

interface GameCosts extends Pickers {
  rows: TermEntry[];
  cards: PricedCard[];
  faults: Finding[];
  group: "cost" | "estimate";
  used: string[];
  canMove: boolean;
  hasWritten: boolean;
  target: string;
}

interface TableColumn {
  name: string;
  title: string;
  options: string[];
  default: string;
  is_number: boolean;
  is_prose: boolean;
  is_computed: boolean;
}

interface CardCells extends CardName {
  /** Each with its column, and so are the findings. */
  texts: [string, string][];
  findings: [string, Finding][];
  cost: string;
  isInWorkbook: boolean;
}

interface Changed {
  keys: string[];
  notes: string[];
}

interface Suggestion {
  column: string;
  value: string;
}

interface Estimate extends Suggestion {
  about: string;
  working: string;
}

interface WorkbookCell {
  book: string;
  tab?: string;
  cell?: string;
}

interface Stat {
  title: string;
  kind: string;
  values: string;
}
