// The teacher's page of a class, and a student's page of their own work.

/** @import { Address, Content, ListRow, Notice, Page, Student, View } from "./types.js" */
import { folded, present, say, searchFor, words } from "./data.js";
import { watchStorage } from "./decisions.js";
import { deskView } from "./desk.js";
import { badge, html, reportText, summaryOf } from "./dom.js";
import { classView } from "./gradebook.js";
import { listView } from "./results.js";
import { saveBar } from "./saving.js";
import {
  book,
  groupFacts,
  isPartial,
  linkToWork,
  lookOf,
  outOf,
  standingOf,
  students,
  studentsByName,
  workOf,
} from "./students.js";
import { answerDetail, teachersWord } from "./work.js";

const NOTICES_IN_GIST = 5;

export const gradesPage = () => (book.single ? studentsPage(students[0]) : teachersPage());

/** @returns {Page} */
function teachersPage() {
  watchStorage();
  const [desk, summaries] = [deskView(), new Map(Object.entries(book.summaries))];
  return {
    title: book.title,
    views: desk.rows.length > 0 ? [desk, classView()] : [classView()],
    summary: (address) => [badge(words.teachersOwn, "expected"), summaryOf(summaries.get(address.class ?? "") ?? [])],
    banner: notices,
    toolbar: saveBar(),
  };
}

/** A search opens the notices that it finds, and leaves out the others. @type {(address: Address) => Content} */
function notices({ q }) {
  const isFound = searchFor(q);
  const found = book.notices.filter(({ code, message, help, students }) =>
    isFound(folded([code, message, help, ...students].join(" "))),
  );
  const gist = found
    .slice(0, NOTICES_IN_GIST)
    .map(({ message }) => message)
    .join("; ");
  const summary = html(
    "summary",
    {},
    html("b", {}, say(words.notices, { number: found.length })),
    html("span", {}, gist),
  );
  const list = html("ul", { tabindex: 0 }, found.map(noticeLine));
  return found.length > 0 && html("details.notices", { open: q?.trim() ? "" : null }, summary, list);
}

/** @param {Notice} notice */
function noticeLine({ code, message, help, students: names }) {
  const links = names.filter((name) => studentsByName.has(name)).map((name) => linkToWork(name));
  const more = [help && html("div", {}, help), links.length > 0 && html("p.links", {}, links)];
  return html("li", {}, message, " ", html("code", {}, code), more);
}

/** @type {(student: Student) => Page} */
function studentsPage(student) {
  const { answers } = workOf(student);
  const grades = present(student.grades);
  const rows = grades.map((grade, number) => {
    const [path, answer, look] = [book.puzzles[number], answers[number], lookOf(student, grade)];
    const tone = grade.hold || grade.verdict === "correct" ? look.tone : "bad";
    const score = grade.score !== null && outOf(grade.score, grade.most);
    const note = present([score, teachersWord(grade, answer), answer.reason]).join(" · ");
    return {
      number,
      path,
      status: look.status,
      tone,
      note,
      text: `${path} ${look.status} ${note} ${answer.text ?? ""}`,
    };
  });
  /** @type {View<ListRow>} */
  const view = {
    ...listView(words.puzzle, words.verdict, rows),
    detail: ({ row }) => answerDetail(student, row.number, grades[row.number]),
    printed: ({ number }) => answers[number].text && reportText(answers[number].text),
  };
  const groups = groupFacts(student).map(([name, score]) => html("span.quiet", {}, `${name}: ${score}`));
  return {
    title: book.title,
    views: [view],
    summary: () => [standingOf(student), groups],
    banner: () => [!student.isDecided && html("p.reason.fault", {}, words.whatToDo), isPartial && whatIsLeftOut()],
  };
}

function whatIsLeftOut() {
  const sentences = [
    words.testsAlone,
    book.byHand.length > 0 && say(words.withoutParts, { parts: book.byHand.join(", ") }),
    book.latePenalty > 0 && say(words.withoutLateness, { percent: book.latePenalty }),
  ];
  return html("p.reason.quiet", {}, present(sentences).join(" "));
}
