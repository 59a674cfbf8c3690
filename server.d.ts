// Generated from the Rust types by .ci/server-types. Do not edit.

export type Arm = "infantry" | "cavalry" | "artillery" | "tank";

/**
 * Scenarios in which battles of the same numbers are fought.
 */
export type Arms = {
  /**
   * Each with all of its rules, as TOML.
   */
  scenarios: Array<string>;
  general: string;
  seed: number;
};

export type Batch = { arms: Arms; first: number; count: number };

/**
 * What came of a batch.
 */
export type BatchResult = {
  /**
   * What the study had done when these were the next. At any other point they are not taken.
   */
  after: number;
  accounts: string;
};

/**
 * What a game that has been begun is called.
 */
export type Begun = { id: string };

/**
 * A box to type in.
 */
export type Blank = {
  label: string;
  doc: string;
  path: Array<PathStep>;
  text: string;
  /**
   * Whether what looks like a number is one.
   */
  figure: boolean;
  offered: Array<string>;
};

export type BrigadeId = number;

export type Button = {
  label: string;
  reply: Reply;
  /**
   * The unit that this choice is aimed at.
   */
  target?: UnitId;
  odds?: ChargeOdds;
  /**
   * Those of the roll that it leads to, under an optional house rule.
   */
  chances?: Chances;
};

/**
 * A breaking point under way.
 */
export type Cascade = {
  units: Array<CascadeUnit>;
  /**
   * Those yet to test for the present source.
   */
  testing: Array<UnitId>;
  /**
   * The routs that have yet to be tested for.
   */
  sources: Array<UnitId>;
};

export type CascadeUnit = {
  name: string;
  reactivity: number;
  /**
   * With its failed tests counted.
   */
  morale: Morale;
  broken: boolean;
  /**
   * Its facts as it now stands, to carry over to the next breaking point.
   */
  facts: { [key in string]: number };
};

/**
 * What the players have said.
 */
export type Case = {
  topic: Topic;
  /**
   * Those to lay beneath the rules given to `play`.
   */
  rules: Array<RulesPick>;
  facts: { [key in string]: number };
  units: Array<Entered>;
  answers: Array<PocketAnswer>;
};

/**
 * A roll that is yet to be made, and what may come of it.
 */
export type Chances = {
  /**
   * As in "1d6 needs 4 or more".
   */
  terms: string;
  outcomes: Array<Outcome>;
};

export type ChangedKey = { name: string; meaning: string; value: string; standard: string };

/**
 * What a charge may come to, from the charger's side. `win`, `draw` and `lose` sum to `contact`.
 */
export type ChargeOdds = {
  unit: UnitId;
  target: UnitId;
  /**
   * What the target is taken to do.
   */
  response: string;
  /**
   * How far out any chance may be, 19 times in 20, if they are sampled.
   */
  margin: number | null;
  contact: number;
  shock: number;
  countered: number;
  win: number;
  draw: number;
  lose: number;
  fates: Array<MoraleOdds>;
};

/**
 * A command check that has yet to be made. `pass`, `fail` and `blunder` sum to 1.
 */
export type Check = {
  commander: CommanderId;
  pass: number;
  fail: number;
  blunder: number;
  /**
   * For an order, the chance of exactly 0, 1, 2 and 3 steps.
   */
  steps: [number, number, number, number] | null;
  /**
   * As in "2d6 needs 7 or less (staff 8, enemy within 18 cm −1)".
   */
  text: string;
  /**
   * As in "command check".
   */
  purpose: string;
  dice: number;
  sides: number;
  /**
   * As in "7 or less".
   */
  need: string | null;
  /**
   * As in `[["staff", "8"], ["enemy within 18 cm", "−1"]]`.
   */
  working: Array<[string, string]>;
};

/**
 * A general or a brigade's commander.
 */
export type CommanderId = number;

export type Control =
  | { kind: "switch"; note: string | null }
  | {
      kind: "choice";
      options: Array<string>;
      /**
       * What the chosen one means.
       */
      note: string | null;
    }
  | { kind: "number"; usual: Array<number>; least: number; most: number };

/**
 * A rule of the cookbook.
 */
export type CookbookRule = { name: string; summary: string; text: string };

/**
 * The places for a unit's centre where one enemy could support charge it.
 */
export type Danger = {
  unit: UnitId;
  /**
   * Closed rings, to fill even-odd.
   */
  ground: Array<Array<[number, number]>>;
  check: Check;
};

export type Departures = {
  house_rules: Array<Paragraph>;
  keys: Array<ChangedKey>;
  new_types: Array<string>;
};

/**
 * A text as the loader reads it, however much is wrong with it. The last four parts are missing
 * if it is not even TOML.
 */
export type Draft = {
  text: string;
  problems: Array<DraftProblem>;
  /**
   * Its values, with each word and name as the loader reads it.
   */
  document: unknown;
  vocabulary: Vocabulary | null;
  /**
   * The rules in force, as far as they are sound.
   */
  rules: InForce | null;
  sketch: Sketch | null;
};

export type DraftProblem = {
  error: boolean;
  /**
   * The part that it is in, if that is known.
   */
  path: Array<PathStep>;
  message: string;
  help: string | null;
  file: string | null;
  line: number | null;
};

export type Edit =
  | { op: "set"; path: Array<PathStep>; value: unknown }
  | { op: "add"; path: Array<PathStep>; value: unknown; after?: number }
  | { op: "remove"; path: Array<PathStep> }
  | { op: "move"; path: Array<PathStep>; to: Array<PathStep> };

/**
 * A unit as the players entered it.
 */
export type Entered = { name: string; facts: { [key in string]: number } };

/**
 * One battle of one arm.
 */
export type Example = { arms: Arms; arm: number; battle: number };

/**
 * A battle under the rules in force, and perhaps a change to them. Give `scenario` or `text`.
 */
export type Experiment = {
  /**
   * An id from the start page.
   */
  scenario?: string;
  text?: string;
  rules: Array<RulesPick>;
  change?: RuleChange;
};

/**
 * The answer to a request that has changed nothing.
 */
export type Failure = {
  /**
   * A sentence for the player.
   */
  error: string;
  problems: Array<FileProblem>;
};

/**
 * The table, the armies and the rules. Lists run in step with the scenario's.
 */
export type Field = {
  name: string;
  briefing: string;
  /**
   * Its width and depth.
   */
  table: [number, number];
  turns: number;
  /**
   * Whether a coach is to teach it.
   */
  lesson: boolean;
  /**
   * What the players measure in.
   */
  measure: MeasureSize;
  /**
   * Those of each side's turn, in order.
   */
  phases: Array<Phase>;
  /**
   * There is none when that rule is off.
   */
  breaking_radius: number | null;
  /**
   * The rules in short, with this game's figures.
   */
  guide: Array<Paragraph>;
  departures: Departures;
  /**
   * What a map looks like.
   */
  symbols: string;
  inks: PerSide<Ink>;
  terrain: Array<FieldTerrain>;
  objectives: Array<FieldObjective>;
  sides: PerSide<string>;
  brigades: Array<FieldBrigade>;
  commanders: Array<FieldCommander>;
  units: Array<FieldUnit>;
};

export type FieldBrigade = { name: string; side: number; commander: CommanderId };

export type FieldCommander = {
  name: string;
  side: number;
  brigade: BrigadeId | null;
  staff: number;
  tags: Array<string>;
};

export type FieldObjective = {
  name: string;
  at: [number, number];
  /**
   * There is none if each is worth 1.
   */
  worth: number | null;
};

export type FieldTerrain = {
  kind: TerrainKind;
  name: string | null;
  level: number;
  outline: Array<[number, number]>;
};

export type FieldUnit = {
  name: string;
  side: number;
  brigade: BrigadeId;
  type: string;
  arm: Arm;
  men: number;
  melee: number;
  fire: string | null;
  range: number;
  save: number;
  stamina: number;
  reactivity: number;
  discipline: number;
  /**
   * When fresh.
   */
  cohesion: number;
  traits: Array<Trait>;
  /**
   * What house rules know it by, with its brigade's and its side's.
   */
  tags: Array<string>;
  /**
   * Those that it can take.
   */
  formations: Array<Formation>;
};

/**
 * Something that is wrong with a file that a page has sent or named.
 */
export type FileProblem = {
  message: string;
  help: string | null;
  file: string | null;
  line: number | null;
};

/**
 * A file's text, with its line endings and any byte-order mark as they are.
 */
export type FileText = { text: string };

export type Finding = {
  title: string;
  heading: string;
  verdict: string;
  warnings: Array<string>;
  /**
   * What the change was understood to mean.
   */
  differences: Array<string>;
  notes: Array<string>;
  shifts: Array<Shift>;
  turned: TurnedBattle | null;
  report: Paper | null;
  /**
   * A balanced scenario, with all of its rules.
   */
  scenario: string | null;
};

/**
 * The most of a commander's brigade that can share an order.
 */
export type Flag = {
  commander: CommanderId;
  units: Array<UnitId>;
  /**
   * Why any unit of his is left out.
   */
  notes: Array<string>;
};

export type Formation =
  "line" | "column" | "square" | "march" | "skirmish" | "deployed" | "limbered";

/**
 * How things stand. Lists run in step with the scenario's, and a side is 0 or 1.
 */
export type Frame = {
  units: Array<UnitState>;
  commanders: Array<[number, number] | null>;
  /**
   * The markers of each commander.
   */
  commander_markers: Array<Array<string>>;
  turn: number;
  side: number;
  phase: Phase;
  /**
   * For each brigade.
   */
  broken: Array<boolean>;
  /**
   * For each piece of terrain.
   */
  trench_levels: Array<number>;
  /**
   * Who holds each.
   */
  objectives: Array<number | null>;
};

/**
 * What turns one frame into the next: the parts that have changed, with units and commanders
 * by their index.
 */
export type FrameDiff = {
  units?: { [key in number]: UnitState };
  commanders?: { [key in number]: [number, number] | null };
  commander_markers?: Array<Array<string>> | null;
  turn?: number | null;
  side?: number | null;
  phase?: Phase | null;
  broken?: Array<boolean> | null;
  trench_levels?: Array<number> | null;
  objectives?: Array<number | null> | null;
};

/**
 * Where the first unit is to go. The others keep station on it.
 */
export type Goal = {
  at: [number, number];
  /**
   * Left out, it keeps its own.
   */
  facing?: number;
};

export type Home = {
  scenarios: Array<ScenarioCard>;
  /**
   * The most recently played first.
   */
  games: Array<SavedGame>;
  rule_sets: Array<RuleSet>;
  /**
   * The last is the usual opponent.
   */
  generals: Array<string>;
  opening: OpeningId | null;
  /**
   * Whether other devices can join a game.
   */
  shared: boolean;
};

export type ImportOptions = {
  /**
   * Make troop types even of two armies.
   */
  types: boolean;
  rules: Array<RulesPick>;
};

export type Imported = {
  text: string;
  /**
   * There is none if it is rules.
   */
  scenario: string | null;
  summary: string;
  /**
   * What was read, left out or supposed, as a paragraph for each file.
   */
  accounts: Array<string>;
  warnings: Array<FileProblem>;
};

/**
 * The rules in force.
 */
export type InForce = {
  /**
   * Where they come from, the lowest layer first.
   */
  names: Array<string>;
  /**
   * Each way in which they differ from the standard rules.
   */
  differences: Array<string>;
};

/**
 * The shades of one colour.
 */
export type Ink = {
  /**
   * For lettering and outlines.
   */
  dark: string;
  /**
   * For a unit's block, under a white emblem.
   */
  full: string;
  pale: string;
};

export type Input = { key: string; label: string; value: number; rare: boolean } & (
  | { kind: "switch"; note: string | null }
  | {
      kind: "choice";
      options: Array<string>;
      /**
       * What the chosen one means.
       */
      note: string | null;
    }
  | { kind: "number"; usual: Array<number>; least: number; most: number }
);

/**
 * The way to one seat.
 */
export type Invitation = {
  /**
   * There is none for watchers.
   */
  side: number | null;
  /**
   * Its address on whichever host the page came from.
   */
  path: string;
  /**
   * Its address for other devices, and the QR code of that, if they can connect.
   */
  address: string | null;
  code: string | null;
};

/**
 * A line of the log. Rolls come before the event that they decide.
 */
export type LogEntry = {
  /**
   * Empty when there is only a `change` to show.
   */
  text: string;
  /**
   * Those concerned: the one that acts first, then its target or enemy.
   */
  units: Array<UnitId>;
  change?: FrameDiff;
  /**
   * How it went, if it tells of a check or a test.
   */
  passed?: boolean;
} & (
  | { kind: "turn" }
  | { kind: "phase" }
  | { kind: "roll"; roll: RollMade }
  | { kind: "order" }
  | { kind: "move" }
  | { kind: "support" }
  | { kind: "charge" }
  | { kind: "response" }
  | { kind: "fire" }
  | { kind: "shock"; mark: UnitId | null; countered: boolean }
  | { kind: "blows" }
  | { kind: "result" }
  | { kind: "break" }
  | { kind: "morale" }
  | { kind: "panic"; source: Rectangle; radius: number }
  | { kind: "test" }
  | { kind: "rule" }
  | { kind: "edit" }
  | { kind: "note" }
  | { kind: "end" }
);

/**
 * What an entry is about, so that the page can show it in its own way.
 */
export type LogKind =
  | { kind: "turn" }
  | { kind: "phase" }
  | { kind: "roll"; roll: RollMade }
  | { kind: "order" }
  | { kind: "move" }
  | { kind: "support" }
  | { kind: "charge" }
  | { kind: "response" }
  | { kind: "fire" }
  | { kind: "shock"; mark: UnitId | null; countered: boolean }
  | { kind: "blows" }
  | { kind: "result" }
  | { kind: "break" }
  | { kind: "morale" }
  | { kind: "panic"; source: Rectangle; radius: number }
  | { kind: "test" }
  | { kind: "rule" }
  | { kind: "edit" }
  | { kind: "note" }
  | { kind: "end" };

export type Marker = { path: Array<PathStep>; name: string; at: [number, number] };

export type Measure = "cm" | "in";

export type MeasureSize = { name: Measure; cm: number };

export type Menu = {
  /**
   * What it is for, for those who cannot see where it stands.
   */
  label: string;
  /**
   * What it shows while it is closed.
   */
  text: string;
  role: MenuRole;
  items: Array<MenuItem>;
};

export type MenuItem = {
  text: string;
  /**
   * The heading that it goes under.
   */
  group: string | null;
  doc: string;
  edits: Array<Edit>;
};

export type MenuRole = "chosen" | "optional" | "wanted";

/**
 * A rung of the morale ladder, from best to worst.
 */
export type Morale = "steady" | "shaken" | "retreating" | "routed" | "eliminated";

/**
 * The chance that a unit ends on each rung.
 */
export type MoraleOdds = {
  unit: UnitId;
  steady: number;
  shaken: number;
  retreating: number;
  routed: number;
  eliminated: number;
};

export type Move = { unit: UnitId; steps: Array<StepEnd>; hindrance: string | null };

/**
 * Give `scenario`, `text` or a file. A record is copied, and goes on from where it stops.
 */
export type NewGame = {
  /**
   * An id from the start page.
   */
  scenario?: string;
  text?: string;
  /**
   * Those to lay between a scenario's own rules and those given to `play`.
   */
  rules: Array<RulesPick>;
  /**
   * For each side, "human" or a general.
   */
  players?: PerSide<string>;
  /**
   * The players roll real dice and type them.
   */
  typed_dice?: boolean;
  umpire?: boolean;
  /**
   * Each player has a device of his own.
   */
  seated?: boolean;
};

/**
 * What the command line named.
 */
export type OpeningId = { scenario: string } | { game: string };

export type Outcome = {
  words: string;
  chance: number;
  /**
   * Whether it is a success, if the roll can be one.
   */
  passed: boolean | null;
};

/**
 * A page that stands alone, to be read, printed or saved.
 */
export type Paper = { title: string; html: string };

export type Paragraph = { name: string; text: string };

/**
 * A step on the way to a part of a file.
 */
export type PathStep = number | string;

export type PerSide<T> = [T, T];

export type Phase =
  | "recovery"
  | "initiative"
  | "orders"
  | "commanders"
  | "fire"
  | "melee"
  | "breaking-point"
  | "enemy-fire";

export type Piece =
  | { kind: "words"; text: string }
  | ({ kind: "menu" } & Menu)
  | ({ kind: "blank" } & Blank)
  | { kind: "phrase"; label: string; pieces: Array<Piece>; removal: Array<Edit> | null };

/**
 * A pose as the page gives it.
 */
export type Placement = { at: [number, number]; facing: number };

/**
 * What a wish comes to. It has a reply or a refusal.
 */
export type Plan = {
  reply: Reply | null;
  refusal: string | null;
  /**
   * What would be done, as in "Piré orders 5e Lanciers to charge the Guard".
   */
  text: string;
  /**
   * Whether it is a step on initiative, which takes no check.
   */
  initiative: boolean;
  /**
   * What the player should know first, such as whose orders this would end.
   */
  notes: Array<string>;
  moves: Array<Move>;
  check: Check | null;
  odds: ChargeOdds | null;
  threats: Array<Threat>;
};

export type PlanRequest = {
  version: number;
  units: Array<UnitId>;
  /**
   * Left out, the best placed one gives the order.
   */
  commander?: CommanderId;
  goal?: Goal;
  /**
   * The enemy to charge, after a run-up if it takes one.
   */
  charge?: UnitId;
  /**
   * With `goal`, the units change formation and then go.
   */
  form?: Formation;
  rally: boolean;
  /**
   * Where `commander` is to move.
   */
  ride?: [number, number];
};

export type PocketAnswer = number | Array<UnitId>;

export type PocketQuestion =
  | {
      kind: "roll";
      title: string;
      terms: string;
      need: string | null;
      totals: Array<[number, boolean | null]>;
      /**
       * Whether the inputs may still be changed, because no die has been read by them yet.
       */
      open: boolean;
    }
  | { kind: "choice"; title: string; note: string; options: Array<string> }
  | { kind: "units"; title: string; note: string; among: Array<UnitId>; open: boolean };

/**
 * A ruling, and the rules that it was made under.
 */
export type PocketView = {
  rules: InForce;
  /**
   * The sets that can be ticked, which for a record is none.
   */
  rule_sets: Array<RuleSet>;
  /**
   * When the rule applies.
   */
  reminder: string;
  /**
   * The facts of the roll in hand, or of the unit being entered.
   */
  inputs: Array<Input>;
  told: Array<Telling>;
  /**
   * There is none once it is settled.
   */
  question: PocketQuestion | null;
  cascade: Cascade;
  /**
   * The facts to switch off before the next check.
   */
  spent: Array<string>;
};

/**
 * What a game would be.
 */
export type Preview = {
  name: string;
  briefing: string;
  sides: PerSide<string>;
  inks: PerSide<Ink>;
  rules: InForce;
  record: Seating | null;
  warnings: Array<FileProblem>;
};

/**
 * How far a study has got.
 */
export type Progress = {
  id: string;
  done: number;
  planned: number;
  arms: Arms;
  /**
   * There is none once it is over.
   */
  work: Work | null;
  /**
   * Whether it was stopped before it had finished.
   */
  stopped: boolean;
  finding: Finding | null;
};

/**
 * What the game is waiting for. A list is empty where it does not apply.
 */
export type Prompt = {
  kind: PromptKind;
  side: number;
  text: string;
  /**
   * The unit that is asked about, or rolls.
   */
  unit: UnitId | null;
  /**
   * The mover, the charger, or the enemy in the roll.
   */
  enemy: UnitId | null;
  /**
   * Those that may act: on initiative, or under orders.
   */
  units: Array<UnitId>;
  flags: Array<Flag>;
  /**
   * Those that may still give orders, or move.
   */
  commanders: Array<CommanderId>;
  /**
   * Every button but undo and delegate.
   */
  options: Array<Button>;
  /**
   * For a support charge.
   */
  check: Check | null;
  /**
   * For a roll.
   */
  terms: Terms | null;
};

export type PromptKind =
  | "initiative"
  | "orders"
  | "commanders"
  | "support-charge"
  | "response"
  | "fire-target"
  | "blow-target"
  | "sweep-on"
  | "rule"
  | "roll"
  | "watch"
  | "wait";

export type Proposal = {
  experiment: Experiment;
  /**
   * How many each way.
   */
  battles: number;
  general: string;
  seed?: number;
};

/**
 * A game's record as a file.
 */
export type RecordFile = { name: string; text: string };

/**
 * A footprint as the page draws it. `facing` is in compass degrees.
 */
export type Rectangle = { at: [number, number]; facing: number; width: number; depth: number };

/**
 * Something about one turn.
 */
export type Remark = {
  /**
   * The place of the turn among those of the review.
   */
  place: number;
  text: string;
};

/**
 * A battle to look through, which is all that the page of `replay --html` holds.
 */
export type Replay = {
  players: PerSide<string>;
  /**
   * Each side's own, which for a computer's side or another seat's is kept back until the end.
   */
  briefings: PerSide<string>;
  field: Field;
  /**
   * How things stood before the log's first entry.
   */
  first: Frame;
  /**
   * How things stand: `first` with every entry's `change`.
   */
  frame: Frame;
  log: Array<LogEntry>;
  outcome: string | null;
  winner: number | null;
};

/**
 * What a person can do at a prompt.
 */
export type Reply =
  | { choice: unknown }
  | { faces: Array<number> }
  | { edit: UmpireEdit }
  | "undo"
  | "delegate"
  | "continue";

export type ReplyRequest = {
  version: number;
  /**
   * How much of the log the page has.
   */
  from: number;
  reply: Reply;
};

/**
 * A review as far as it has got.
 */
export type Reviewed = {
  /**
   * From 0 to 1.
   */
  progress: number;
  /**
   * The first side's at the start, after the roll to move first, and after each side's turn.
   */
  chances: Array<number>;
  /**
   * There is none until it is done.
   */
  story: Story | null;
};

export type Revision = { text: string; edits: Array<Edit>; rules: Array<RulesPick> };

export type RollMade = {
  faces: Array<number>;
  result: string;
  /**
   * As in "2d6 needs 7 or less (staff 8, enemy within 18 cm −1)".
   */
  text: string;
  /**
   * As in "command check".
   */
  purpose: string;
  dice: number;
  sides: number;
  /**
   * As in "7 or less".
   */
  need: string | null;
  /**
   * As in `[["staff", "8"], ["enemy within 18 cm", "−1"]]`.
   */
  working: Array<[string, string]>;
};

export type RuleCard = { name: Array<Piece>; lines: Array<Array<Piece>>; removal: Edit };

/**
 * What goes on top of all other rules.
 */
export type RuleChange = { file: string } | { typed: string };

export type RuleDraft = {
  text: string;
  /**
   * The name of the battle, and the rules that the change goes on top of.
   */
  battle: string;
  rules: InForce;
  /**
   * There is none if the text is not even TOML.
   */
  form: RuleForm | null;
  errors: Array<FileProblem>;
  warnings: Array<FileProblem>;
  /**
   * Whether the battle is any different with it.
   */
  changes: boolean;
  /**
   * What it was understood to mean.
   */
  differences: Array<string>;
  /**
   * Each of its rules that can never apply in this battle, and why.
   */
  idle: Array<string>;
};

export type RuleForm = {
  /**
   * That of its first house rule.
   */
  name: string | null;
  rules: Array<RuleCard>;
  /**
   * A line for each figure that is changed for all troops.
   */
  figures: Array<Piece>;
  /**
   * The ways to begin another rule, and the menu of the other figures.
   */
  kinds: Array<MenuItem>;
  other_figures: Piece;
  /**
   * Whether the file says nothing at all.
   */
  empty: boolean;
  /**
   * Whether there is a menu in which something must be chosen.
   */
  unfinished: boolean;
  /**
   * The file's other keys, which only its text shows.
   */
  unshown: Array<string>;
};

export type RuleRevision = {
  /**
   * It needs no change: that is `text`.
   */
  experiment: Experiment;
  text: string;
  edits: Array<Edit>;
};

/**
 * A built-in set of rules that a page can tick.
 */
export type RuleSet = {
  id: string;
  summary: string;
  /**
   * Whether the club's rules include it, so that it cannot be taken off.
   */
  given: boolean;
};

/**
 * A set of rules that is ticked on a page.
 */
export type RulesPick = string | { name: string; text: string };

/**
 * What has come of it, and what must be asked next.
 */
export type Ruling = {
  /**
   * When the rule applies.
   */
  reminder: string;
  /**
   * The facts of the roll in hand, or of the unit being entered.
   */
  inputs: Array<Input>;
  told: Array<Telling>;
  /**
   * There is none once it is settled.
   */
  question: PocketQuestion | null;
  cascade: Cascade;
  /**
   * The facts to switch off before the next check.
   */
  spent: Array<string>;
};

export type SavedGame = {
  id: string;
  name: string;
  sides: PerSide<string>;
  turn: number;
  turns: number;
  result: string | null;
  /**
   * When it was last played, in seconds since 1970.
   */
  saved: number;
  players: PerSide<string>;
  typed_dice: boolean;
  umpire: boolean;
  over: boolean;
};

export type ScenarioCard = {
  id: string;
  name: string;
  briefing: string;
  sides: PerSide<string>;
  inks: PerSide<Ink>;
  units: number;
  turns: number;
  /**
   * The file that the command line named.
   */
  file: string | null;
};

export type Seat = "all" | "host" | "watcher" | number;

/**
 * Who plays the game in a record and how, and whether there is any more of it to play.
 */
export type Seating = {
  players: PerSide<string>;
  typed_dice: boolean;
  umpire: boolean;
  over: boolean;
};

/**
 * A rule as `key=value`, with what it means.
 */
export type Setting = { setting: string; doc: string };

/**
 * What a change does to the chance of one result.
 */
export type Shift = {
  label: string;
  /**
   * Its chance each way.
   */
  text: string;
  colour: string;
  /**
   * The low end of its interval, the difference and the high end, from −1 to 1.
   */
  span: [number, number, number];
};

/**
 * The things in a scenario that is being edited, each with its place in the file.
 */
export type Sketch = {
  table: [number, number] | null;
  terrain: Array<SketchTerrain>;
  objectives: Array<Marker>;
  commanders: Array<SketchCommander>;
  units: Array<SketchUnit>;
};

export type SketchCommander = {
  side: number;
  brigade: number | null;
  path: Array<PathStep>;
  name: string;
  at: [number, number];
};

export type SketchTerrain = {
  path: Array<PathStep>;
  name: string;
  kind: TerrainKind;
  level: number;
  outline: Array<[number, number]>;
};

export type SketchUnit = {
  side: number;
  arm: Arm;
  facing: number;
  width: number;
  depth: number;
  formation: Formation;
  morale: Morale;
  awaited: boolean;
  path: Array<PathStep>;
  name: string;
  at: [number, number];
};

export type StepEnd = {
  kind: StepKind;
  formation: Formation;
  at: [number, number];
  facing: number;
  width: number;
  depth: number;
};

export type StepKind = "go" | "form" | "charge";

/**
 * What a review found.
 */
export type Story = {
  verdict: string;
  /**
   * In the order of the game.
   */
  moments: Array<Remark>;
  /**
   * The costliest first.
   */
  mistakes: Array<Remark>;
  /**
   * How the figures were got.
   */
  method: string;
};

/**
 * What there is to know about one unit, as things stand.
 */
export type Survey = {
  /**
   * Why it cannot act at this prompt.
   */
  refusal: string | null;
  danger: Array<Danger>;
  /**
   * The enemies that it could charge, with a run-up or without.
   */
  targets: Array<UnitId>;
  /**
   * A ring for where its centre can get to in one step, in two and in three.
   */
  reach: Array<Array<[number, number]>>;
  /**
   * What would become of each friend in reach of the panic, if it routed.
   */
  spread: Array<MoraleOdds>;
  spread_margin: number | null;
  /**
   * Itself, and those of its brigade that could share an order with it.
   */
  group: Array<UnitId>;
};

/**
 * Something that has happened.
 */
export type Telling = {
  headline: string;
  detail: string;
  /**
   * Whether it went well for the unit, if it was a test.
   */
  passed: boolean | null;
};

/**
 * What a roll needs, and why.
 */
export type Terms = {
  /**
   * As in "2d6 needs 7 or less (staff 8, enemy within 18 cm −1)".
   */
  text: string;
  /**
   * As in "command check".
   */
  purpose: string;
  dice: number;
  sides: number;
  /**
   * As in "7 or less".
   */
  need: string | null;
  /**
   * As in `[["staff", "8"], ["enemy within 18 cm", "−1"]]`.
   */
  working: Array<[string, string]>;
};

export type TerrainKind =
  "rough" | "woods" | "hill" | "hedge" | "building" | "trench" | "water" | "road";

/**
 * A support charge that a move would invite.
 */
export type Threat = {
  unit: UnitId;
  mover: UnitId;
  /**
   * Where the mover would halt.
   */
  halt: Rectangle;
  check: Check;
};

export type Topic = "support" | "shock" | "breaking-point" | "house-rule";

/**
 * A special ability that the rules know by name.
 */
export type Trait =
  | "charge"
  | "disrupt"
  | "countercharge"
  | "opportunist"
  | "lancer"
  | "heavy"
  | "horse"
  | "skirmisher"
  | "reliable"
  | "unreliable"
  | "marauder";

export type TurnedBattle = { battle: number; text: string };

export type TypeSummary = {
  arm: Arm;
  /**
   * Each key and its value, in the order of a form.
   */
  figures: Array<[string, string]>;
  traits: Array<Trait>;
};

export type UmpireEdit = UnitChange | { commander: CommanderId; to: [number, number] };

export type Unbalanced = { experiment: Experiment; general: string; seed?: number };

/**
 * What is left out stays as it is.
 */
export type UnitChange = {
  unit: UnitId;
  pose?: Placement;
  formation?: Formation;
  morale?: Morale;
  casualties?: number;
  cohesion?: number;
  disordered?: boolean;
};

export type UnitId = number;

export type UnitState = {
  formation: Formation;
  morale: Morale;
  casualties: number;
  cohesion: number;
  disordered: boolean;
  in_melee: boolean;
  awaited: boolean;
  /**
   * Those that house rules have given it, as in "Blown" or "Fatigue ×2".
   */
  markers?: Array<string>;
  at: [number, number];
  facing: number;
  width: number;
  depth: number;
};

export type View = {
  /**
   * Goes with the next reply or plan.
   */
  version: number;
  seat: Seat;
  /**
   * Whether the game has seats, or could be given them.
   */
  shared: boolean;
  typed_dice: boolean;
  umpire: boolean;
  /**
   * There is none once the game is over.
   */
  prompt: Prompt | null;
  /**
   * What the players must know of how the saved game was opened.
   */
  notice: string | null;
  can_undo: boolean;
  /**
   * Whether the umpire may edit at this prompt.
   */
  can_edit: boolean;
  /**
   * Where in the whole log this one begins. After an undo it is less than was asked for.
   */
  from: number;
  players: PerSide<string>;
  /**
   * Each side's own, which for a computer's side or another seat's is kept back until the end.
   */
  briefings: PerSide<string>;
  field: Field;
  /**
   * How things stood before the log's first entry.
   */
  first: Frame;
  /**
   * How things stand: `first` with every entry's `change`.
   */
  frame: Frame;
  log: Array<LogEntry>;
  outcome: string | null;
  winner: number | null;
};

/**
 * What may be written, under the scenario's rules.
 */
export type Vocabulary = {
  /**
   * That of the file's bare lengths.
   */
  measure: MeasureSize;
  types: { [key in string]: TypeSummary };
  /**
   * Those of each arm, the usual one first.
   */
  formations: { [key in string]: Array<Formation> };
  words: { [key in string]: Array<string> };
  /**
   * What a map looks like.
   */
  symbols: string;
  inks: PerSide<Ink>;
  settings: Array<Setting>;
};

/**
 * What a player has dragged or clicked: one of `goal` or `form`, `charge`, `rally` and `ride`.
 */
export type Wish = {
  units: Array<UnitId>;
  /**
   * Left out, the best placed one gives the order.
   */
  commander?: CommanderId;
  goal?: Goal;
  /**
   * The enemy to charge, after a run-up if it takes one.
   */
  charge?: UnitId;
  /**
   * With `goal`, the units change formation and then go.
   */
  form?: Formation;
  rally: boolean;
  /**
   * Where `commander` is to move.
   */
  ride?: [number, number];
};

/**
 * The battles that are wanted, and how they may be divided.
 */
export type Work = {
  first: number;
  count: number;
  /**
   * A smaller batch would leave cores idle.
   */
  least: number;
  most: number;
};
