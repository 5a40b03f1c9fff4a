// The teacher's decisions: the overrides that the grading read, under the drafts made here since.
//
// The browser keeps a draft until a grading has read it. Like a row of the file, a draft names the work that it was made
// for, and is stale on any other.

/** @import { Decision, Override, Student } from "./types.js" */
import { ALL_TESTS, book, gradesOf, studentsByName, TOTAL } from "./students.js";

/**
 * `page` is the stamp of the page that was opened last. `forAll` has what the last decision for many made and replaced.
 * @typedef {Record<string, Override>} Drafts
 * @typedef {{ made: Drafts, replaced: Drafts }} ForAll
 * @typedef {{ drafts: Drafts, isSaved: boolean, page: string, forAll: ForAll | null }} Stored
 */

// Some browsers give all local files one storage, and the next assignment's page may have the same path.
const STORAGE_KEY = `puzzle-batch ${JSON.stringify([location.pathname, book.assignment])}`;
/** @type {Decision} */
export const NO_DECISION = { score: null, mark: "", comment: "", excused: false };

/** A pair is the same in either order. @param {{ student: string, puzzle: string, similar?: string }} row */
const keyOf = ({ student, puzzle, similar = "" }) => JSON.stringify([puzzle, ...[student, similar].sort()]);
/** @type {Drafts} */
const earlier = Object.fromEntries(book.overrides.map((row) => [keyOf(row), row]));

/** Whether it bears on the grade, which a comment does not. @param {Decision} decision */
export const isFinal = ({ score, mark, excused }) => score !== null || mark !== "" || excused;
/** @param {Decision & { similar?: string }} decision */
export const isEmpty = (decision) => !isFinal(decision) && !decision.comment && !decision.similar;

/** @type {(...names: string[]) => string} */
const worksOf = (...names) => names.flatMap((name) => studentsByName.get(name)?.work ?? []).join(" ");
/** @param {Override} row */
export const isStale = (row) => (isFinal(row) || row.similar !== "") && row.work !== worksOf(row.student, row.similar);

/** @type {(() => void)[]} */
const listeners = [];
let isKept = true;
let stored = load();

/** @returns {Stored} */
function load() {
  const nothing = { drafts: {}, isSaved: false, page: book.stamp, forAll: null };
  try {
    return { ...nothing, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };
  } catch {
    return nothing;
  }
}

/** @param {Partial<Stored>} changes */
function store(changes) {
  stored = { ...stored, ...changes };
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(stored));
    isKept = true;
  } catch {
    isKept = false; // the browser refuses storage, or it is full
  }
  for (const listener of listeners) listener();
}

/** Whether the grading has read the draft. A row with its time was saved from it, even if it was edited since. @type {(key: string, draft: Override) => boolean} */
function isSpent(key, draft) {
  const row = earlier[key];
  if (!row) return isEmpty(draft);
  const isForLaterWork = row.work === worksOf(row.student, row.similar) && row.work !== draft.work;
  if (isForLaterWork || isEmpty(draft)) return isForLaterWork;
  const gist = (/** @type {Override} */ each) => String([each.score, each.mark, each.comment, each.excused, each.work]);
  return row.more.decided === draft.more.decided || gist(row) === gist(draft);
}

/** @param {() => void} listener */
export const onDecision = (listener) => listeners.push(listener);

/** Starts to keep the storage, this page and the same page in other tabs in step. */
export function watchStorage() {
  const unread = Object.entries(stored.drafts).filter(([key, draft]) => !isSpent(key, draft));
  store({ drafts: Object.fromEntries(unread), page: book.stamp });
  addEventListener("storage", catchUp);
  addEventListener("beforeunload", (event) => !isKept && progress().unsaved > 0 && event.preventDefault());
}

/**
 * Takes in what other tabs did, and tells whether this page is still the newest. A later grading's page has dropped
 * the drafts that were read, so this one would save a file without them. It gives way by loading that page.
 */
export function catchUp() {
  if (!isKept) return true;
  stored = load();
  if (stored.page !== book.stamp) location.reload();
  for (const listener of listeners) listener();
  return stored.page === book.stamp;
}

/** The draft, if it is for the student's present work. @type {(student: Student, puzzle: string) => Override | undefined} */
export function draftOf(student, puzzle) {
  const draft = stored.drafts[keyOf({ student: student.name, puzzle })];
  return draft && !isStale(draft) ? draft : undefined;
}

/** @type {(subject: Parameters<typeof keyOf>[0]) => Override | undefined} */
const rowOf = (subject) => stored.drafts[keyOf(subject)] ?? earlier[keyOf(subject)];

/** @type {(student: Student, puzzle: string) => Decision & { stale: boolean }} */
export function decisionOf(student, puzzle) {
  const row = rowOf({ student: student.name, puzzle });
  return row ? { ...row, stale: isStale(row) } : { ...NO_DECISION, stale: false };
}

/** The score that the teacher gave to the present work, if any. @type {(student: Student, puzzle: string) => number | null} */
export function scoreOf(student, puzzle) {
  const { score, stale } = decisionOf(student, puzzle);
  return stale ? null : score;
}

/** What a change does not name stays as it was. @type {(student: Student, puzzle: string, values: Partial<Decision>) => Override} */
function changed(student, puzzle, values) {
  const { score, mark, comment, excused } = { ...decisionOf(student, puzzle), ...values };
  return dated({ student: student.name, puzzle, similar: "", score, mark, comment, excused, work: student.work });
}

/** @type {(row: Omit<Override, "more">) => Override} */
const dated = (row) => ({ ...row, more: { ...earlier[keyOf(row)]?.more, decided: new Date().toISOString() } });

/** @type {(rows: Override[]) => Drafts} */
const byKeys = (rows) => Object.fromEntries(rows.map((row) => [keyOf(row), row]));

/** An empty draft removes an earlier row, and is needless without one. @type {(drafts: Drafts, more?: Partial<Stored>) => void} */
function keep(drafts, more = {}) {
  const needed = Object.entries(drafts).filter(([key, draft]) => !isEmpty(draft) || key in earlier);
  store({ drafts: Object.fromEntries(needed), isSaved: false, ...more });
}

/** @type {(student: Student, puzzle: string, values: Partial<Decision>) => void} */
export const decide = (student, puzzle, values) =>
  keep({ ...stored.drafts, ...byKeys([changed(student, puzzle, values)]) });

/** Gives a function that puts this decision back as it is now. @type {(student: Student, puzzle: string) => () => void} */
export function checkpoint(student, puzzle) {
  const key = keyOf({ student: student.name, puzzle });
  const before = stored.drafts[key];
  return () => putBack([key], before ? { [key]: before } : {});
}

/** @type {(keys: string[], before: Drafts, more?: Partial<Stored>) => void} */
function putBack(keys, before, more) {
  const drafts = { ...stored.drafts };
  for (const key of keys) {
    if (key in before) drafts[key] = before[key];
    else delete drafts[key];
  }
  keep(drafts, more);
}

/** One decision for many, which can be undone until the next. @type {(changes: [Student, string, Partial<Decision>][]) => void} */
export function decideForAll(changes) {
  const made = byKeys(changes.map((change) => changed(...change)));
  const replaced = byKeys(Object.keys(made).flatMap((key) => stored.drafts[key] ?? []));
  keep({ ...stored.drafts, ...made }, { forAll: { made, replaced } });
}

/** The keys of what the last decision for many made, and the teacher has not changed since. */
function undoable() {
  const made = Object.entries(stored.forAll?.made ?? {});
  return made
    .filter(([key, draft]) => JSON.stringify(stored.drafts[key]) === JSON.stringify(draft))
    .map(([key]) => key);
}

export const undoForAll = () => putBack(undoable(), stored.forAll?.replaced ?? {}, { forAll: null });

/** @type {(pair: string[]) => boolean} */
export function hasLooked([student, similar]) {
  const row = rowOf({ student, puzzle: TOTAL, similar });
  return row !== undefined && !isEmpty(row) && !isStale(row);
}

/** Records that the teacher has looked at these pairs, or takes that back. @type {(pairs: string[][], has: boolean) => void} */
export function setLooked(pairs, has) {
  const drafts = pairs.map(([student, similar]) => {
    const subject = { student, puzzle: TOTAL, similar };
    const comment = has ? (rowOf(subject)?.comment ?? "") : "";
    const row = dated({ ...NO_DECISION, ...subject, comment, work: worksOf(student, similar) });
    return [keyOf(subject), has ? row : { ...row, similar: "" }];
  });
  keep({ ...stored.drafts, ...Object.fromEntries(drafts) });
}

/** The grader refuses a file with a student or a puzzle that it does not know. @param {Override} row */
function fits({ student, puzzle, similar }) {
  const author = studentsByName.get(student);
  if (!author || (similar && !studentsByName.has(similar))) return false;
  return [TOTAL, ALL_TESTS].includes(puzzle) || gradesOf(author, puzzle).length > 0;
}

/** All decisions, old and new, the stale ones too. */
export const allRows = () =>
  Object.values({ ...earlier, ...stored.drafts }).filter((row) => !isEmpty(row) && fits(row));

export const markSaved = () => store({ isSaved: true });

/** How many drafts there are, and how many of them the saved file may lack, no longer fit, and can be undone. */
export function progress() {
  const all = Object.values(stored.drafts);
  const drafts = all.filter(fits).length;
  const unsaved = stored.isSaved ? 0 : drafts;
  return { drafts, unsaved, outdated: all.length - drafts, undoable: undoable().length, isKept };
}
