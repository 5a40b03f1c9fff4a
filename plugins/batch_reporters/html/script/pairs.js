// Similar programs: a pair of students, or a group who all have copies of one program.

/** @import { Content, Student } from "./types.js" */
import { block, distinct, present, say, words } from "./data.js";
import { hasLooked, onDecision, setLooked } from "./decisions.js";
import { closed, fill, html, textButton, titled } from "./dom.js";
import { decisionForm } from "./form.js";
import { sideBySide, sourceOf } from "./source.js";
import { book, linkToWork, standingOf, studentsByName, TOTAL } from "./students.js";

/** `pairs` are places in the book's `similar`. @typedef {{ students: Student[], pairs: number[], reason: string }} Likeness */

/** @param {string[]} names */
const studentsOf = (names) => present(distinct(names).map((name) => studentsByName.get(name)));
/** @param {number[]} pairs */
const namesOf = (pairs) => pairs.map((pair) => book.similar[pair].students);

/** @returns {Likeness[]} */
export function likenesses() {
  /** @type {number[][]} */
  const groups = [];
  /** The group of copies that each student is in. @type {Map<string, number[]>} */
  const copies = new Map();
  for (const [pair, { students, isCopy }] of book.similar.entries()) {
    const group = (isCopy && students.map((name) => copies.get(name)).find(Boolean)) || [];
    if (group.push(pair) === 1) groups.push(group);
    if (isCopy) for (const name of students) copies.set(name, group);
  }
  return groups.map((pairs) => {
    const { isCopy, similarity } = book.similar[pairs[0]];
    const reason = isCopy ? words.copies : say(words.alike, { percent: Math.round(100 * similarity) });
    return { students: studentsOf(namesOf(pairs).flat()), pairs, reason };
  });
}

/** @param {number[]} pairs */
export const areSettled = (pairs) => namesOf(pairs).every(hasLooked);

/** Draws the control of the open panel anew. */
let showLook = () => {};
onDecision(() => showLook());

/** A decision on any of the students settles them too: it was made with the programs in sight. @type {(likeness: Likeness) => Content} */
export function likenessBody({ students, pairs }) {
  const look = (/** @type {boolean} */ has) => setLooked(namesOf(pairs), has);
  const toggle = textButton("look", () => look(!areSettled(pairs)), "");
  const state = html("b.good");
  showLook = () => {
    fill(state, areSettled(pairs) && words.hasLooked);
    fill(toggle, areSettled(pairs) ? words.reopen : words.isFine);
  };
  showLook();
  /** @type {(student: Student) => Content} */
  const decision = (student) => {
    const about = html("p.under", {}, linkToWork(student.name), standingOf(student));
    const form = decisionForm(student, [TOTAL], [], () => areSettled(pairs) || look(true));
    return html("div", {}, about, form);
  };
  const [first, ...others] = pairs.map((pair) => {
    const names = book.similar[pair].students;
    return { title: names.join(" · "), passages: sideBySide(studentsOf(names), block(`passages${pair}`)) };
  });
  const sources = students.map((each) => sourceOf(each, each.name));
  return [
    html("p.reason.doubt", {}, words.noProof),
    html("div.actions", {}, toggle, state),
    html("div.pair", {}, students.map(decision)),
    titled(words.passages, first.passages),
    others.map(({ title, passages }) => closed(title, passages)),
    !book.similar[pairs[0]].isCopy && closed(words.bothInFull, html("div.passage", {}, sources)),
  ];
}
