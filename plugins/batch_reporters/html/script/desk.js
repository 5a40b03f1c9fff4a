// What waits for the teacher: held work, stale overrides, parts to mark by hand, and similar pairs.

/** @import { Content, Detail, Row, Student, View } from "./types.js" */
import { present, say, words } from "./data.js";
import { allRows, decisionOf, isStale, scoreOf } from "./decisions.js";
import { badge, closed, html } from "./dom.js";
import { decisionForm, wholesOf } from "./form.js";
import { areSettled, likenessBody, likenesses } from "./pairs.js";
import {
  ALL_TESTS,
  book,
  linkToWork,
  points,
  standingOf,
  students,
  TOTAL,
  titleOf,
  waiting,
  workOf,
} from "./students.js";
import { decisionsInWords } from "./totals.js";
import { answerList, evidenceOf, programOf } from "./work.js";

const SORTS = /** @type {const} */ (["held", "stale", "byHand", "similar"]);

/**
 * One thing to decide. `puzzles` are those that wait, or the one that a stale override is for.
 * @typedef {{ sort: typeof SORTS[number], students: Student[], puzzles: string[], reason: string, pairs?: number[] }} Facts
 * @typedef {Facts & Row & { id: string, title: string }} Matter
 */

/** @returns {View<Matter>} */
export function deskView() {
  const rows = [...students.flatMap(heldOf), ...staleOverrides(), ...students.flatMap(partsOf), ...pairs()].map(
    matterOf,
  );
  const isOpen = (/** @type {Matter} */ row) => !isSettled(row);
  return {
    id: "desk",
    title: words.toDecide,
    kind: "list",
    rows,
    columns: [
      { id: "name", title: words.student, key: (row) => row.title, cell: titleCell },
      {
        id: "sort",
        title: words.status,
        kind: "status",
        width: 10.5,
        key: (row) => SORTS.indexOf(row.sort),
        cell: statusCell,
      },
    ],
    filters: [
      { id: "open", title: words.undecided, test: isOpen },
      ...SORTS.map((id) => ({ id, title: words[id], test: (/** @type {Matter} */ row) => row.sort === id })),
    ],
    count: () => rows.filter(isOpen).length,
    address: ({ row }) => ({ view: "desk", matter: row.id }),
    locate(address, shown) {
      const row = shown.find((each) => each.id === address.matter) ?? shown.find(isOpen) ?? shown[0];
      return row && { row, column: 0 };
    },
    detail: ({ row }, shown) => (row.pairs ? pairDetail(row, row.pairs) : matterDetail(row, shown)),
    printed(row) {
      const lines = row.students.flatMap((student) => decisionsInWords(student, targetsOf(row)));
      return lines.length > 0 && lines.map((line) => html("div", {}, line));
    },
  };
}

/** @type {(student: Student) => Facts[]} */
function heldOf(student) {
  const puzzles = waiting(student, "held");
  return puzzles.length > 0 ? [{ sort: "held", students: [student], puzzles, reason: student.reason }] : [];
}

/** @type {(student: Student) => Facts[]} */
function partsOf(student) {
  return waiting(student, "byHand").map((part) => {
    return { sort: "byHand", students: [student], puzzles: [part], reason: say(words.toMark, { part }) };
  });
}

/** The book has no rows of another assignment, but their students are held all the same. @returns {Facts[]} */
function staleOverrides() {
  const stale = [...book.overrides, ...allRows()].filter((row) => !row.similar && isStale(row));
  return students.flatMap((student) => {
    const targets = new Set(stale.filter((row) => row.student === student.name).map((row) => row.puzzle));
    /** @type {(puzzle: string, reason: string) => Facts} */
    const facts = (puzzle, reason) => ({ sort: "stale", students: [student], puzzles: [puzzle], reason });
    if (targets.size === 0 && waiting(student, "stale").length > 0) return [facts(TOTAL, words.otherAssignment)];
    return [...targets].map((target) => facts(target, say(words.hasChanged, { target: titleOf(target) })));
  });
}

/** @returns {Facts[]} */
const pairs = () => likenesses().map((likeness) => ({ ...likeness, sort: "similar", puzzles: [TOTAL] }));

/** @type {(facts: Facts) => Matter} */
function matterOf(facts) {
  const title = facts.students.map((student) => student.name).join(" · ");
  return {
    ...facts,
    id: present([facts.sort, title, facts.sort !== "held" && facts.puzzles[0]]).join(":"),
    title,
    text: [facts.sort, words[facts.sort], facts.reason, ...facts.students.map((student) => student.text)].join(" "),
    studyGroups: facts.students.map((student) => student.studyGroup),
  };
}

/** @param {Matter} matter */
function isSettled({ sort, students: [student], puzzles, reason, pairs }) {
  if (pairs) return areSettled(pairs);
  const hasScore = (/** @type {string} */ puzzle) => scoreOf(student, puzzle) !== null;
  if (sort === "stale" && reason !== words.otherAssignment) return !decisionOf(student, puzzles[0]).stale;
  return hasScore(TOTAL) || (sort === "held" && hasScore(ALL_TESTS)) || puzzles.every(hasScore);
}

/** @param {Matter} matter */
function titleCell({ title, reason }) {
  return html("td", { title }, html("div.names", {}, title), html("div.remark", {}, reason));
}

/** @param {Matter} matter */
const sortBadge = ({ sort }) => badge(words[sort], sort === "similar" ? "doubt" : "fault");

/** @param {Matter} matter */
function statusCell(matter) {
  if (!isSettled(matter)) return html("td.status", {}, sortBadge(matter));
  const [student] = matter.students;
  const targets = matter.pairs ? [] : [TOTAL, ...targetsOf(matter)];
  const scores = targets.filter((each) => matter.puzzles.length === 1 || !matter.puzzles.includes(each));
  const score = scores.map((target) => scoreOf(student, target)).find((each) => each !== null) ?? null;
  return html(
    "td.status",
    {},
    badge(words.decided, "good"),
    score !== null && html("div.remark", {}, `${words.score}: ${points(score)}`),
  );
}

/** What a decision on this matter may be for, the likeliest first. @param {Matter} matter */
function targetsOf({ sort, students: [student], puzzles }) {
  return sort === "held" ? [...wholesOf(student), ...puzzles] : puzzles;
}

/** @type {(matter: Matter, shown: Matter[]) => Detail} */
function matterDetail(matter, shown) {
  const { sort, puzzles } = matter;
  const [student] = matter.students;
  // A score for all must not reach somebody who is in the list for another cause.
  const alike = shown.filter((each) => each.sort === sort && targetsOf(each)[0] === targetsOf(matter)[0]);
  const peers = alike.map((each) => each.students[0]);
  return {
    heading: matter.title,
    under: [sortBadge(matter), standingOf(student)],
    body: [
      html("p.reason.fault", {}, sort === "held" ? student.whyHeld : matter.reason),
      decisionForm(student, targetsOf(matter), peers),
      sort !== "byHand" && causesOf(student, puzzles),
      closed(words.allAnswers, answerList(student)),
      programOf(student),
    ],
  };
}

/** Each error among these answers once, the commonest first, with the first answer that shows it. @type {(student: Student, puzzles: string[]) => Content} */
function causesOf(student, puzzles) {
  const { answers } = workOf(student);
  const answerTo = (/** @type {string} */ puzzle) => answers[book.puzzles.indexOf(puzzle)];
  /** @type {Map<string, string[]>} */
  const causes = new Map();
  for (const puzzle of puzzles.filter(answerTo)) {
    const reason = answerTo(puzzle).reason ?? "";
    causes.set(reason, [...(causes.get(reason) ?? []), puzzle]);
  }
  const commonestFirst = [...causes].sort(([, one], [, other]) => other.length - one.length);
  return commonestFirst.map(([reason, alike], index) => {
    const links = alike.map((puzzle) => linkToWork(student.name, puzzle));
    const evidence = [html("p.links", {}, links), evidenceOf(answerTo(alike[0]))];
    const cause = closed(reason || alike[0], evidence);
    cause.toggleAttribute("open", index === 0);
    return cause;
  });
}

/** @type {(matter: Matter, pairs: number[]) => Detail} */
function pairDetail(matter, pairs) {
  return {
    heading: matter.title,
    under: [sortBadge(matter), html("b", {}, matter.reason)],
    body: likenessBody({ ...matter, pairs }),
  };
}
