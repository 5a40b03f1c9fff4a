// The table of a class: students by puzzles.

/** @import { Column, Content, Grade, Student, View } from "./types.js" */
import { distinct, meanings, present, say, words } from "./data.js";
import { draftOf } from "./decisions.js";
import { badge, html } from "./dom.js";
import { decisionForm, wholesOf } from "./form.js";
import { ALL_TESTS, book, gradesOf, lookOf, outOf, points, students, TOTAL, VERDICTS } from "./students.js";
import { textColumn, widthFor } from "./table.js";
import { hasDrafts, isRight, totalOf } from "./totals.js";
import { answerDetail, studentDetail } from "./work.js";

// In em.
const NARROWEST = 2.8;
const WIDEST_LEVEL_HEADINGS = 64;

/** @returns {View<Student>} */
export function classView() {
  const leading = studentColumns();
  const marks = distinct(students.toSorted((a, b) => b.score - a.score).map((student) => student.mark));
  return {
    id: "class",
    title: words.students,
    kind: "class",
    rows: students,
    columns: [...leading, ...scoreColumns()],
    filters: [
      { id: "failed", title: words.withMistakes, test: hasMistakes },
      { id: "fault", title: words.undecided, tone: "fault", test: (row) => !row.isDecided },
      { id: "late", title: words.lateWork, test: (row) => row.late },
      ...marks.map((mark) => {
        return {
          id: `mark ${mark}`,
          title: say(words.markIs, { mark }),
          test: (/** @type {Student} */ row) => row.mark === mark,
        };
      }),
    ],
    legend: legend(),
    address: ({ row, column }) => ({ view: "class", student: row.name, puzzle: book.puzzles[column - leading.length] }),
    // The columns before the puzzles all open the student, so they are one stop for the arrow keys.
    beside(column, by) {
      const puzzle = Math.min(book.puzzles.length - 1, Math.max(-1, column - leading.length) + by);
      return puzzle < 0 ? 0 : leading.length + puzzle;
    },
    locate(address, rows) {
      const [row, puzzle] = [
        rows.find((each) => each.name === address.student),
        book.puzzles.indexOf(address.puzzle ?? ""),
      ];
      return row && { row, column: puzzle < 0 ? 0 : leading.length + puzzle };
    },
    detail({ row, column }, shown) {
      const puzzle = column - leading.length;
      const grade = row.grades[puzzle];
      if (!grade) return studentDetail(row, decisionForm(row, wholesOf(row).toReversed(), shown));
      const targets = grade.hold && !grade.isByHand ? [grade.puzzle, ...wholesOf(row)] : [grade.puzzle];
      return answerDetail(row, puzzle, grade, decisionForm(row, targets, shown));
    },
  };
}

/** A total under the maximum does not say which held answer is wrong, but one of them is. @param {Student} student */
function hasMistakes(student) {
  const tests = gradesOf(student, ALL_TESTS);
  const { score, isWhole } = totalOf(student);
  const isShort = isWhole && score < student.most;
  return tests.some((grade) => !(isRight(student, grade) ?? !isShort));
}

/** @returns {Column<Student>[]} */
function studentColumns() {
  /** @type {(title: string, text: (row: Student) => string) => number} */
  const widthOf = (title, text) => widthFor([...title.split(" "), ...students.map(text)]);
  /** @type {(id: string, title: string, text: (row: Student) => string) => Column<Student>[]} */
  const short = (id, title, text) =>
    students.some(text) ? [textColumn({ id, title, kind: id, width: widthOf(title, text) }, text)] : [];
  return [
    {
      id: "name",
      title: words.student,
      kind: "name",
      width: 1 + widthOf(words.student, (row) => `${row.name}  ${lateness(row)}`),
      key: (row) => row.name,
      cell: (row) =>
        html("th.name", { scope: "row", title: row.name }, row.name, row.late && [" ", badge(lateness(row), "doubt")]),
      foot: () => words.passRate,
    },
    {
      id: "score",
      title: words.points,
      kind: "total",
      width: widthOf(words.points, (row) => `${points(row.score)} / ${points(row.most)}`),
      key: (row) => (row.isDecided ? row.score : -1),
      cell: totalCell,
    },
    ...short("mark", words.mark, (row) => draftOf(row, TOTAL)?.mark || (row.mark ?? "")),
    ...short("studyGroup", words.studyGroup, (row) => row.studyGroup),
  ];
}

/** @param {Student} student */
const lateness = ({ late, lost }) => present([late && words.late, lost > 0 && `−${points(lost)}`]).join(" ");

/** @param {Student} student */
function totalCell(student) {
  const { score, isWhole } = totalOf(student);
  const total = isWhole ? html("b", {}, points(score)) : html("b.fault", { title: words.waitsForTeacher }, "!");
  return html(
    `td.total.${cornerOf(hasDrafts(student), student.override)}`,
    {},
    total,
    html("span", {}, ` / ${points(student.most)}`),
  );
}

/** @type {(draft: unknown, override: string | null) => string} */
const cornerOf = (draft, override) => (draft ? "draft" : override === null ? "" : "override");

/** The puzzles under their folders, and then the groups. Where level headings would not fit a screen, all stand upright. */
function scoreColumns() {
  const groups = distinct(students.flatMap((student) => student.groups.map(([name]) => name)));
  const columns = [...book.puzzles.map(puzzleColumn), ...groups.map(groupColumn)];
  const level = columns.map((column) => ({ ...column, width: Math.max(NARROWEST, widthFor([column.title]) - 0.8) }));
  if (level.reduce((sum, { width }) => sum + width, 0) <= WIDEST_LEVEL_HEADINGS) return level;
  return columns.map((column) => ({ ...column, kind: `${column.kind}.upright`, width: NARROWEST }));
}

/** @type {(path: string, puzzle: number) => Column<Student>} */
function puzzleColumn(path, puzzle) {
  const bare = (/** @type {string} */ name) => name.replace(/(?<=[^/])\.[^./]+$/, "");
  const name = book.puzzles.filter((other) => bare(other) === bare(path)).length === 1 ? bare(path) : path;
  const slash = name.lastIndexOf("/");
  /** @param {Grade | null} grade */
  const standing = (grade) => (grade ? (grade.score ?? 0) - Object.keys(VERDICTS).indexOf(grade.verdict) / 1e6 : -1);
  return {
    id: `puzzle ${path}`,
    title: shortened(name.slice(slash + 1)),
    band: slash < 0 ? undefined : name.slice(0, slash),
    hint: path,
    kind: "grade",
    key: ({ grades }) => standing(grades[puzzle]),
    cell: (student) => gradeCell(student, puzzle),
    foot: (rows) => passRate(puzzle, rows),
  };
}

/** A long name loses its middle, since puzzles often differ only at the end. @param {string} name */
const shortened = (name) => name.replace(/^(.{7}).{3,}(.{8})$/u, "$1…$2");

/** @type {(name: string) => Column<Student>} */
function groupColumn(name) {
  const score = (/** @type {Student} */ { groups }) => groups.find(([each]) => each === name)?.[1] ?? -1;
  const column = { id: `group ${name}`, title: name, kind: "group", band: words.byGroup, hint: `Σ ${name}` };
  return {
    ...textColumn(column, (/** @type {Student} */ row) => (score(row) < 0 ? "" : points(score(row)))),
    key: score,
  };
}

/** It shows the points where there are any, and else why there are none. @type {(student: Student, puzzle: number) => HTMLElement} */
function gradeCell(student, puzzle) {
  const [graded, draft] = [student.grades[puzzle], draftOf(student, book.puzzles[puzzle])];
  if (!graded) return html("td");
  const grade = { ...graded, score: draft?.score ?? graded.score };
  const { status, sign, tone } = lookOf(student, grade);
  const corner = cornerOf(draft, grade.override);
  const title = present([status, outOf(grade.score, grade.most), corner && words[corner]]).join(", ");
  const look = grade.score && grade.verdict !== "correct" && !grade.hold && !grade.isByHand ? "doubt" : tone;
  const text = grade.score ? points(grade.score) : sign;
  return html(`td.grade.${corner}`, { title, "aria-label": title }, html(`span.${look}`, {}, text));
}

/** An answer that is not known to be right or wrong counts neither way. @type {(index: number, rows: Student[]) => Content} */
function passRate(index, rows) {
  const outcomes = rows.flatMap((student) => {
    const grade = student.grades[index];
    return (grade && !grade.isByHand ? isRight(student, grade) : null) ?? [];
  });
  const [puzzle, all, passed] = [book.puzzles[index], outcomes.length, present(outcomes).length];
  const percent = passed === all ? 100 : Math.min(99, Math.ceil((100 * passed) / all - 0.5));
  const attributes = { title: say(words.passed, { puzzle, passed, all }), style: `--share: ${percent}%` };
  return all > 0 && html("span.rate", attributes, percent);
}

function legend() {
  const signs = new Map();
  for (const student of students) {
    for (const grade of present(student.grades).filter((each) => !each.score)) {
      const { sign, tone, meaning } = lookOf(student, grade);
      const text = meaning === meanings.correct ? words.rightInVain : meaning;
      if (text && !signs.has(sign)) signs.set(sign, html("span", {}, html(`b.${tone}`, {}, sign), text));
    }
  }
  const isOverridden = students.some((each) =>
    [each, ...present(each.grades)].some(({ override }) => override !== null),
  );
  return [
    [...signs.values()],
    isOverridden && html("span", {}, html("b.override"), words.override),
    html("span.of-drafts", {}, html("b.draft"), words.draft),
  ];
}
