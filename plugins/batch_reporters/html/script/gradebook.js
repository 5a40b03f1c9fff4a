// The view of a class: students by puzzles. One student's work is a list of their answers.

const VERDICTS = {
  correct: { sign: "✓", tone: "good" },
  wrong: { sign: "✕", tone: "bad" },
  unreadable: { sign: "?", tone: "doubt" },
  missing: { sign: "–", tone: "quiet" },
  fault: { sign: "!", tone: "fault" },
};
// In em.
const NARROWEST = 2.8;
const WIDEST_LEVEL_HEADINGS = 64;

const outOf = (score, most) => say(words.outOf, { score: score === null ? "–" : points(score), most: points(most) });
const hasFault = (student) => student.grades.some((grade) => grade?.verdict === "fault");
const distinct = (values) => [...new Set(values.filter(Boolean))];

function classViews() {
  const students = report.students.map((student, number) => ({
    ...student,
    number,
    groups: new Map(student.groups),
    grades: student.grades.map((each) => each && { verdict: each[0], score: each[1], most: each[2], override: each[3] }),
    text: [student.name, student.id, student.studyGroup, student.program, ...student.codes].join(" "),
  }));
  return [report.single ? workView(students[0]) : classView(students)];
}

function classView(students) {
  const leading = studentColumns(students);
  const puzzleAt = (column) => column - leading.length;
  const marks = distinct([...students].sort((a, b) => b.score - a.score).map((student) => student.mark));
  const studyGroups = distinct(students.map((student) => student.studyGroup)).sort(compare);
  return {
    title: words.students,
    kind: "class",
    rows: students,
    columns: [...leading, ...scoreColumns(students)],
    filters: [
      { id: "failed", title: words.withMistakes, test: (row) => row.grades.some((g) => g && g.verdict !== "correct") },
      { id: "fault", title: words.notGraded, tone: "bad", test: hasFault },
      { id: "late", title: words.lateWork, test: (row) => row.late },
      ...marks.map((mark) => ({ id: `mark ${mark}`, title: say(words.markIs, { mark }), test: (row) => row.mark === mark })),
    ],
    studyGroups,
    legend: legendOf(students),
    address: ({ row, column }) => ({ student: row.name, puzzle: report.puzzles[puzzleAt(column)] }),
    // The columns before the puzzles all open the student, so they are one stop for the arrow keys.
    beside: (column, by) => {
      const puzzle = Math.min(report.puzzles.length - 1, Math.max(-1, puzzleAt(column)) + by);
      return puzzle < 0 ? 0 : leading.length + puzzle;
    },
    locate(state, rows) {
      const [row, puzzle] = [rows.find((each) => each.name === state.student), report.puzzles.indexOf(state.puzzle)];
      return row && { row, column: puzzle < 0 ? 0 : leading.length + puzzle };
    },
    detail: ({ row, column }) => (row.grades[puzzleAt(column)] ? answerDetail(row, puzzleAt(column)) : studentDetail(row)),
  };
}

function workView(student) {
  const { answers } = block(`detail${student.number}`);
  const rows = student.grades.map(({ verdict, score, most }, puzzle) => {
    const [path, tone] = [report.puzzles[puzzle], verdict === "correct" ? "good" : "bad"];
    const note = tidy([outOf(score, most), answers[puzzle].reason]).join(" · ");
    return { puzzle, path, status: verdict, tone, note, text: `${path} ${verdict} ${note}` };
  });
  return {
    ...listView(words.results, words.puzzle, words.verdict, rows),
    summary: standingOf(student),
    detail: ({ row }) => answerDetail(student, row.puzzle),
  };
}

// The table

function studentColumns(students) {
  const some = (key) => students.some((student) => student[key]);
  const widthOf = (title, text) => widthFor([...title.split(" "), ...students.map(text)]);
  const name = (row) => html("th.name", { scope: "row", title: row.name },
    html("div", {}, html("span", {}, row.name), row.late && html("span.badge.doubt", {}, words.late)));
  const nameWidth = 1 + widthOf(words.student, (row) => `${row.name}${row.late ? `  ${words.late}` : ""}`);
  const total = (row) => html(`td.total.${row.override === null ? "" : "override"}`, {},
    hasFault(row) && html("b.fault", { title: words.meanings.fault }, "! "),
    html("b", {}, points(row.score)), html("span", {}, ` / ${points(row.most)}`));
  const totalWidth = widthOf(words.points, (row) => `${points(row.score)} / ${points(row.most)}`);
  const short = (id, title, text) => textColumn(id, title, id, widthOf(title, text), text);
  return tidy([
    { id: "name", title: words.student, kind: "name", width: nameWidth, key: (row) => row.name, cell: name, foot: () => words.passRate },
    { id: "score", title: words.points, kind: "total", width: totalWidth, key: (row) => row.score, cell: total },
    some("mark") && short("mark", words.mark, (row) => row.mark ?? ""),
    some("studyGroup") && short("studyGroup", words.studyGroup, (row) => row.studyGroup),
  ]);
}

// The puzzles under their folders, and then the groups. Where level headings would not fit a screen, all stand upright.
function scoreColumns(students) {
  const groups = distinct(students.flatMap((student) => [...student.groups.keys()]));
  const columns = [...report.puzzles.map(puzzleColumn), ...groups.map(groupColumn)];
  const level = columns.map((column) => ({ ...column, width: Math.max(NARROWEST, widthFor([column.title]) - 0.8) }));
  if (level.reduce((sum, { width }) => sum + width, 0) <= WIDEST_LEVEL_HEADINGS) return level;
  return columns.map((column) => ({ ...column, kind: `${column.kind}.upright`, width: NARROWEST }));
}

function puzzleColumn(path, puzzle) {
  const bare = (name) => name.replace(/(?<=[^/])\.[^./]+$/, "");
  const isAlone = report.puzzles.filter((other) => bare(other) === bare(path)).length === 1;
  const [, band, title] = (isAlone ? bare(path) : path).match(/^(?:(.*)\/)?(.*)$/);
  const verdicts = Object.keys(VERDICTS);
  const standing = ({ score, verdict }) => (score ?? 0) - verdicts.indexOf(verdict) / 1e6;
  return {
    id: `puzzle ${path}`,
    title,
    band,
    hint: path,
    kind: "grade",
    key: ({ grades }) => (grades[puzzle] ? standing(grades[puzzle]) : -1),
    cell: ({ grades }) => (grades[puzzle] ? gradeCell(grades[puzzle]) : html("td")),
    foot: (rows) => passRate(path, rows.map(({ grades }) => grades[puzzle]?.verdict)),
  };
}

function groupColumn(name) {
  const text = ({ groups }) => (groups.has(name) ? points(groups.get(name)) : "");
  return { ...textColumn(`group ${name}`, name, "group", NARROWEST, text), band: words.byGroup };
}

// A cell shows the points where there are any, and else why there are none.
function gradeCell({ verdict, score, most, override }) {
  const { sign, tone } = VERDICTS[verdict];
  const title = tidy([`${verdict}, ${outOf(score, most)}`, override !== null && words.override]).join(", ");
  const look = score && verdict !== "correct" ? "doubt" : tone;
  const attributes = { title, "aria-label": title };
  return html(`td.grade.${override === null ? "" : "override"}`, attributes, html(`span.${look}`, {}, score ? points(score) : sign));
}

// An answer that could not be graded counts neither way.
function passRate(puzzle, verdicts) {
  const all = verdicts.filter((verdict) => verdict && verdict !== "fault").length;
  const passed = verdicts.filter((verdict) => verdict === "correct").length;
  const percent = passed === all ? 100 : Math.min(99, Math.ceil((100 * passed) / all - 0.5));
  const attributes = { title: say(words.passed, { puzzle, passed, all }), style: `--share: ${percent}%` };
  return all > 0 && html("span.rate", attributes, percent);
}

function legendOf(students) {
  const grades = students.flatMap((student) => student.grades).filter(Boolean);
  const met = new Set(grades.filter((grade) => !grade.score).map((grade) => grade.verdict));
  const signs = Object.entries(VERDICTS).filter(([verdict]) => met.has(verdict));
  const meaning = (verdict) => (verdict === "correct" ? words.rightInVain : words.meanings[verdict]);
  const overridden = [...students, ...grades].some(({ override }) => override !== null);
  return [
    signs.map(([verdict, { sign, tone }]) => html("span", {}, html(`b.${tone}`, {}, sign), meaning(verdict))),
    overridden && html("span", {}, html("b.override"), words.override),
  ];
}

// The panel

function standingOf(student) {
  return [
    html("b", {}, `${words.points}: ${outOf(student.score, student.most)}`),
    student.mark && html("b", {}, say(words.markIs, { mark: student.mark })),
    student.late && html("span.badge.doubt", {}, words.late),
    student.override !== null && html("span", {}, overrideText(student.override)),
  ];
}

const overrideText = (comment) => tidy([words.override, comment]).join(": ");

function studentDetail(student) {
  const { answers, example } = block(`detail${student.number}`);
  const groups = [...student.groups].map(([name, score]) => [name, points(score)]);
  const line = (grade, puzzle) => grade && html("li", {},
    html("a", { href: linkTo({ student: student.name, puzzle: report.puzzles[puzzle] }) }, report.puzzles[puzzle]),
    badge(grade.verdict, VERDICTS[grade.verdict].tone),
    html("span.score", {}, outOf(grade.score, grade.most)),
    answers[puzzle].reason && html("span.remark", {}, answers[puzzle].reason));
  return {
    heading: student.name,
    under: standingOf(student),
    body: [
      factList([[words.id, student.id], [words.studyGroup, student.studyGroup], [words.program, student.program], ...groups]),
      html("ul.answers", {}, student.grades.map(line)),
      example && exampleOf(example),
    ],
  };
}

function answerDetail(student, puzzle) {
  const { answers, example } = block(`detail${student.number}`);
  const { verdict, score, most, override } = student.grades[puzzle];
  const { hidden, reason, text, file, seconds } = answers[puzzle];
  const { tone } = VERDICTS[verdict];
  return {
    heading: report.single ? report.puzzles[puzzle] : `${student.name} · ${report.puzzles[puzzle]}`,
    under: [badge(verdict, tone), html("b", {}, outOf(score, most)), html("span", {}, words.meanings[verdict])],
    body: [
      override !== null && html("p.reason.expected", {}, overrideText(override)),
      hidden && html("p.reason.quiet", {}, words.hidden, !report.single && ` ${words.hiddenWhere}`),
      reason && html(`p.reason.${verdict === "correct" ? "doubt" : tone}`, {}, reason),
      answerBesidePuzzle(answers[puzzle]),
      text && titled(words.feedback, reportText(text)),
      example && verdict !== "correct" && exampleOf(example),
      factList([[words.file, file], [words.cpuTime, seconds && say(words.seconds, { seconds })], [words.program, student.program]]),
    ],
  };
}

function answerBesidePuzzle({ picture, written }) {
  const asWritten = written && html("pre.written", { tabindex: 0 }, written);
  const answer = picture?.tiles
    ? [pictureOf(picture), written && html("details", {}, html("summary", {}, words.written), asWritten)]
    : tidy([asWritten, picture?.caption && pictureOf(picture)]);
  const parts = tidy([answer.length > 0 && titled(words.answer, answer), picture?.puzzle && titled(words.puzzle, pictureOf(picture.puzzle))]);
  return parts.length > 0 && html(`div.pair.${picture?.columns > 21 ? "wide" : ""}`, {}, parts);
}

function exampleOf({ puzzle, output, solution }) {
  const part = (title, text) => html("div", {}, html("h4", {}, title), html("pre.written", { tabindex: 0 }, text || " "));
  const parts = [part(words.given, puzzle), part(words.printed, output), part(words.solution, solution)];
  return titled(words.example, html("div.example", {}, parts));
}
