// The students of a class, and how their scores are put into words.

/** @import { ClassReport, Content, Grade, Student, StudentRecord, Verdict, Work } from "./types.js" */
import { linkTo } from "./address.js";
import { block, distinct, meanings, present, say, words } from "./data.js";
import { badge, html } from "./dom.js";

/** The page of a run has none of this. @type {ClassReport} */
export const book = { puzzles: [], students: [], overrides: [], byHand: [], ...block("class") };

/** @type {Record<Verdict, { sign: string, tone: string }>} */
export const VERDICTS = {
  correct: { sign: "✓", tone: "good" },
  wrong: { sign: "✕", tone: "bad" },
  unreadable: { sign: "?", tone: "doubt" },
  missing: { sign: "–", tone: "quiet" },
  fault: { sign: "!", tone: "fault" },
};

// What a decision is for: a puzzle or a part by its name, or one of these.
export const TOTAL = "";
export const ALL_TESTS = "*";

/** @param {string} target */
export const titleOf = (target) =>
  target === TOTAL ? words.wholeWork : target === ALL_TESTS ? words.allTests : target;

/** @param {string} name */
export const noticesOf = (name) => book.notices.filter((notice) => notice.students.includes(name));

/** @type {(record: StudentRecord, number: number) => Student} */
function studentOf(record, number) {
  const told = noticesOf(record.name).map(({ code, message }) => `${code} ${message}`);
  const grades = record.grades.map((each, index) => {
    if (!each) return null;
    const [[verdict, score, most, override, hold], puzzle] = [each, book.puzzles[index]];
    return { puzzle, verdict, score, most, override, hold, isByHand: book.byHand.includes(puzzle) };
  });
  const { name, id, studyGroup, program, keywords } = record;
  const text = [name, id, studyGroup, program, keywords, ...told, ...statesOf(record, present(grades))].join(" ");
  return { ...record, number, grades, text, studyGroups: [studyGroup] };
}

/** What the search knows a student's state by, in English and in the reader's words. @type {(record: StudentRecord, grades: Grade[]) => string[]} */
function statesOf({ isDecided, late }, grades) {
  const verdicts = grades.filter((grade) => !grade.hold && !grade.isByHand).map((grade) => grade.verdict);
  const states = distinct([...verdicts, isDecided ? "" : "held", late ? "late" : ""]);
  return states.flatMap((state) => [state, words[state]]);
}

export const students = book.students.map(studentOf);
export const studentsByName = new Map(students.map((student) => [student.name, student]));

/** @type {(student: Student) => Work} */
export const workOf = (student) => block(`work${student.number}`);

/** The grades that a decision is for. @type {(student: Student, target: string) => Grade[]} */
export function gradesOf(student, target) {
  const grades = present(student.grades);
  if (target === TOTAL) return grades;
  return grades.filter((grade) => (target === ALL_TESTS ? !grade.isByHand : grade.puzzle === target));
}

/** The puzzles of which this student's answers wait for the teacher. @type {(student: Student, hold: Grade["hold"]) => string[]} */
export function waiting(student, hold) {
  const waits = (/** @type {Grade | null} */ grade) => grade?.score === null && grade.hold === hold;
  return student.isDecided ? [] : book.puzzles.filter((_, puzzle) => waits(student.grades[puzzle]));
}

/** @type {(student: string, puzzle?: string) => HTMLElement} */
export function linkToWork(student, puzzle) {
  return html("a", { href: linkTo({ view: "class", student, puzzle }) }, puzzle ?? student);
}

/** @param {number} number */
export const points = (number) => String(Math.round(number * 100) / 100);

/** @type {(score: number | null, most: number) => string} */
export const outOf = (score, most) =>
  say(words.outOf, { score: score === null ? "–" : points(score), most: points(most) });

/** @param {string} comment */
export const overrideText = (comment) => present([words.override, comment]).join(": ");

/**
 * A verdict as the reader should take it. A `fault` is held, or is the teacher's to mark, or has been settled by them.
 * @type {(student: Student, grade: Grade) => { status: string, sign: string, tone: string, meaning: string }}
 */
export function lookOf(student, { verdict, score, most, hold, override, isByHand }) {
  if (isByHand && override !== null) {
    return { status: words.byHand, sign: "0", tone: score === most ? "good" : "settled", meaning: "" };
  }
  if (!hold) return { status: words[verdict], ...VERDICTS[verdict], meaning: meanings[verdict] };
  if (score !== null) return { status: words.settled, sign: "0", tone: "settled", meaning: "" };
  if (student.isDecided) return { status: words.settled, sign: "·", tone: "settled", meaning: words.settledByTotal };
  return { status: words[hold], ...VERDICTS.fault, meaning: words.waitsForTeacher };
}

/** Whether this is a student's own check, which cannot know all that their mark depends on. */
export const isPartial = book.single && (book.byHand.length > 0 || book.latePenalty > 0);

/** @type {(student: Student) => Content} */
export function standingOf(student) {
  const soFar = student.score > 0 && html("span", {}, say(words.soFar, { score: points(student.score) }));
  const total = html("b", {}, `${words.points}: ${outOf(student.score, student.most)}`);
  return [
    student.isDecided ? total : [badge(words.noTotal, "fault"), soFar],
    student.mark && !isPartial && html("b", {}, say(words.markIs, { mark: student.mark })),
    student.late && badge(student.lost ? say(words.lateCost, { points: points(student.lost) }) : words.late, "doubt"),
    student.override !== null && html("span", {}, overrideText(student.override)),
    student.comment && html("span", {}, `${words.teachersComment}: ${student.comment}`),
  ];
}

/** @type {(student: Student) => [string, string][]} */
export const groupFacts = (student) => student.groups.map(([name, score, most]) => [name, outOf(score, most)]);
