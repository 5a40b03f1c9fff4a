// What follows from the teacher's decisions, before the next grading has counted them.

/** @import { Grade, Student } from "./types.js" */
import { present, words } from "./data.js";
import { decisionOf, draftOf, isEmpty, scoreOf } from "./decisions.js";
import { ALL_TESTS, book, gradesOf, outOf, TOTAL, titleOf } from "./students.js";

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** All that a decision on this student may be for. @param {Student} student */
const targetsOf = (student) => [TOTAL, ALL_TESTS, ...present(student.grades).map((grade) => grade.puzzle)];

/** @param {Student} student */
export const hasDrafts = (student) => targetsOf(student).some((target) => draftOf(student, target));

/** @type {(student: Student, target: string) => number} */
export const mostOf = (student, target) => sum(gradesOf(student, target).map((grade) => grade.most));

/** It `isWhole` unless some part has no score yet. @type {(student: Student) => { score: number, isWhole: boolean }} */
export function totalOf(student) {
  if (!hasDrafts(student)) return { score: student.score, isWhole: student.isDecided };
  const total = scoreOf(student, TOTAL);
  if (total !== null) return { score: total, isWhole: true };

  const ofTests = scoreOf(student, ALL_TESTS);
  const rest = present(student.grades).filter((grade) => ofTests === null || grade.isByHand);
  const kept = isLate(student) ? 1 - book.latePenalty / 100 : 1;
  // Once an override is removed, only the next grading knows what its answer earns.
  const earned = (/** @type {Grade} */ { score, override }) =>
    score === null || override !== null ? null : score * kept;
  const scores = rest.map((grade) => scoreOf(student, grade.puzzle) ?? earned(grade));
  return { score: sum([ofTests, ...scores].map((score) => score ?? 0)), isWhole: !scores.includes(null) };
}

/** The grading takes a student whom it excused for one who was on time. @param {Student} student */
export const wasLate = (student) =>
  student.late || book.overrides.some((row) => row.student === student.name && row.excused);

/** @param {Student} student */
function isLate(student) {
  const decisions = targetsOf(student).map((target) => decisionOf(student, target));
  return wasLate(student) && !decisions.some(({ excused, stale }) => excused && !stale);
}

/** A held answer is right if the teacher gave it all its points. Null says that it is not known. @type {(student: Student, grade: Grade) => boolean | null} */
export function isRight(student, grade) {
  if (!grade.hold) return grade.verdict === "correct";
  const score = draftOf(student, grade.puzzle)?.score ?? grade.score;
  if (score !== null) return score + 1e-6 >= grade.most;
  for (const target of [TOTAL, ALL_TESTS]) {
    const given = scoreOf(student, target);
    if (given === 0) return false;
    if (given !== null) return given + 1e-6 >= mostOf(student, target) ? true : null;
  }
  return null;
}

/** One line for each decision that the teacher has made on these. @type {(student: Student, targets?: string[]) => string[]} */
export function decisionsInWords(student, targets = targetsOf(student)) {
  return targets.flatMap((target) => {
    const decision = decisionOf(student, target);
    const { score, mark, comment, excused, stale } = decision;
    const parts = [
      score !== null && outOf(score, mostOf(student, target)),
      mark && `${words.mark}: ${mark}`,
      excused && words.excused,
      comment,
      stale && words.stale,
    ];
    return isEmpty(decision) ? [] : [`${student.name}, ${titleOf(target)}: ${present(parts).join(" · ")}`];
  });
}
