// What the page's blocks of JSON hold, and what its modules hand to each other.

/** What an element may be filled with. A string is always text, and what is empty or false is left out. */
export type Content = Node | string | number | boolean | null | undefined | Content[];
/** All that the reader has chosen, as the page's address has it. */
export type Address = Record<string, string | undefined>;
export type Summary = [tone: string, text: string][];

// Views

export interface Row {
  /** What the search looks through. */
  text: string;
  studyGroups?: string[];
}

export interface Cell<R = Row> {
  row: R;
  column: number;
}

export interface Column<R = Row> {
  id: string;
  title: string;
  /** A class of its cells. */
  kind?: string;
  /** In em. Without it, the column takes what the others leave. */
  width?: number;
  /** The title in full. */
  hint?: string;
  /** A heading above the title, which it shares with its neighbours. */
  band?: string;
  key(row: R): string | number;
  cell(row: R): HTMLElement;
  foot?(rows: R[]): Content;
}

export interface Filter<R = Row> {
  id: string;
  title: string;
  tone?: string;
  test(row: R): unknown;
}

export interface Detail {
  heading: string;
  under: Content;
  body: Content;
}

/** A table, and the panel that opens from its cells. */
export interface View<R extends Row = Row> {
  id: string;
  title: string;
  kind: "list" | "ranking" | "class";
  rows: R[];
  columns: Column<R>[];
  filters: Filter<R>[];
  /** How many rows still ask for something, for the view's tab. */
  count?(): number;
  legend?: Content;
  /** The part of the address that names a cell, which `locate` finds again. */
  address(cell: Cell<R>): Address;
  locate(address: Address, rows: R[]): Cell<R> | undefined;
  /** The column that an arrow key leads to. */
  beside?(column: number, by: number): number;
  detail(cell: Cell<R>, shown: R[]): Detail;
  /** What paper has under a row, where no panel can be opened. */
  printed?(row: R): Content;
}

// Pictures

export interface Tile {
  text: string;
  corner: string;
  fill: string;
  ink: string;
  marked?: boolean;
  circled?: boolean;
  bar_right?: boolean;
  bar_below?: boolean;
}

/** `tiles`, `frames` and `items` are the names of blocks. */
export interface Picture {
  columns: number;
  tiles?: string;
  texts?: string | string[];
  marked?: number[];
  caption?: string;
  facts?: Record<string, string>;
  frames?: string;
  items?: string;
  puzzle?: Picture;
}

// A run

export interface RankingTable {
  title: string;
  figures: string[];
  rows: [number: number, place: number | null, name: string, figures: string[]][];
}

export interface RunReport {
  title: string;
  summary: Summary;
  results: [path: string, status: string, tone: string, note: string, keywords: string][];
  rankings: RankingTable[];
}

export interface ResultDetail {
  title?: string;
  expected?: string;
  reason?: string;
  text?: string;
  picture?: Picture;
}

export interface ListRow extends Row {
  number: number;
  path: string;
  status: string;
  tone: string;
  note: string;
}

// A class

export type Verdict = "correct" | "wrong" | "unreadable" | "missing" | "fault";
/** Why an answer waits for the teacher, if it does or did. */
export type Hold = "held" | "byHand" | "stale" | "";

export interface Grade {
  puzzle: string;
  isByHand: boolean;
  verdict: Verdict;
  score: number | null;
  most: number;
  override: string | null;
  hold: Hold;
}

export interface StudentRecord {
  name: string;
  id: string;
  studyGroup: string;
  late: boolean;
  /** The points that lateness cost. */
  lost: number;
  score: number;
  most: number;
  mark: string | null;
  isDecided: boolean;
  groups: [name: string, score: number | null, most: number][];
  override: string | null;
  comment: string;
  program: string;
  /** The commonest error among their held answers. */
  reason: string;
  whyHeld: string;
  keywords: string;
  /** The fingerprint of what they sent. */
  work: string;
  grades: ([Verdict, score: number | null, most: number, override: string | null, Hold] | null)[];
}

export interface Student extends Omit<StudentRecord, "grades">, Row {
  number: number;
  grades: (Grade | null)[];
}

export interface Answer {
  hidden?: boolean;
  reason?: string;
  comment?: string;
  text?: string;
  /** The name of a block. */
  given?: string;
  written?: string;
  file?: string;
  seconds?: number;
  picture?: Picture;
}

export interface Work {
  answers: Answer[];
  example: { puzzle: string; output: string; solution: string } | null;
  way: string;
  command: string;
}

/** Each file's text in pieces, of which each has its class. */
export type Sources = [file: string, pieces: [kind: string, text: string][]][];

export interface Passage {
  file: string;
  first: number;
  last: number;
}

export interface Notice {
  code: string;
  message: string;
  help: string | null;
  students: string[];
}

export interface Decision {
  score: number | null;
  mark: string;
  comment: string;
  /** Whether their lateness is. */
  excused: boolean;
}

/** A row of an overrides file. One with a `similar` student says that the teacher has looked at the pair. */
export interface Override extends Decision {
  student: string;
  puzzle: string;
  similar: string;
  /** The fingerprint of the work that it was made for, or the two of a pair. */
  work: string;
  more: Record<string, string>;
}

export interface ClassReport {
  title: string;
  /** By study group, and under "" for the whole class. */
  summaries: Record<string, Summary>;
  single: boolean;
  puzzles: string[];
  students: StudentRecord[];
  notices: Notice[];
  similar: { students: [string, string]; similarity: number; isCopy: boolean }[];
  overrides: Override[];
  assignment: string;
  /** The name of the assignment's overrides file. */
  file: string;
  byHand: string[];
  /** In percent. */
  latePenalty: number;
  /** It differs between two gradings that show anything different. */
  stamp: string;
  delimiter: string;
}

/** All that differs between the pages of a run, of a class and of one student. */
export interface Page {
  title: string;
  views: View[];
  summary(address: Address): Content;
  /** What stands above the table. */
  banner?(address: Address): Content;
  toolbar?: Content;
}
