// The bar that counts the teacher's decisions, and saves them as an overrides file.

/** @import { Override } from "./types.js" */
import { compare, distinct, present, say, words } from "./data.js";
import { allRows, catchUp, markSaved, onDecision, progress, undoForAll } from "./decisions.js";
import { fill, html, textButton } from "./dom.js";
import { book, students } from "./students.js";

export function saveBar() {
  const status = html("span", { role: "status" });
  const givenToAll = html("span.actions");
  const marks = distinct(students.map((student) => student.mark)).sort(compare);
  const known = html(
    "datalist",
    { id: "marks" },
    marks.map((value) => html("option", { value })),
  );
  const how = words.howToApply
    .split("{flag}")
    .map((text, index) => [index > 0 && html("code", {}, `--overrides ${book.file}`), text]);
  const save = textButton("save", download, say(words.save, { file: book.file }));
  const undo = textButton("undo", undoForAll);
  const bar = html("footer", { id: "save" }, save, status, givenToAll, html("span.remark", {}, how), known);
  const update = () => {
    const { drafts, unsaved, outdated, undoable, isKept } = progress();
    const sentences = [
      drafts > 0 && say(unsaved ? words.unsaved : words.saved, { number: drafts }),
      unsaved > 0 && !isKept && words.notKept,
      outdated > 0 && say(words.outdated, { number: outdated }),
    ];
    fill(status, present(sentences).join(" "));
    fill(givenToAll, undoable > 0 && [html("span", {}, say(words.givenToAll, { number: undoable })), undo]);
    bar.classList.toggle("pending", drafts > 0);
    bar.classList.toggle("unsaved", unsaved > 0);
  };
  onDecision(update);
  update();
  return bar;
}

function download() {
  if (!catchUp()) return;
  const href = URL.createObjectURL(new Blob([csvOf(allRows())], { type: "text/csv" }));
  html("a", { href, download: book.file }).click();
  markSaved();
}

/** @param {Override[]} rows */
function csvOf(rows) {
  const more = distinct(rows.flatMap((row) => Object.keys(row.more)));
  const header = ["student", "puzzle", "score", "mark", "comment", "late", "similar", "work", ...more];
  const lines = rows.map((row) => {
    const { student, puzzle, score, mark, comment, excused, similar, work } = row;
    return [
      student,
      puzzle,
      score,
      mark,
      comment,
      excused ? "no" : "",
      similar,
      work,
      ...more.map((name) => row.more[name]),
    ];
  });
  // After a score and a comma, the grader would take a comment of digits for the rest of a decimal fraction.
  const delimiter = book.delimiter === "," && !rows.some((row) => /^\p{Nd}+$/u.test(row.comment)) ? "," : ";";
  /** @param {string | number | null | undefined} value */
  const cell = (value) => {
    // Where Excel splits on semicolons, it reads 1.5 as the first of May.
    if (typeof value === "number") return delimiter === ";" ? String(value).replace(".", ",") : String(value);
    const text = (value ?? "").replace(/^(?=[-=+@])/, "'"); // no spreadsheet may take it for a formula
    return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return `\ufeff${[header, ...lines].map((line) => `${line.map(cell).join(delimiter)}\r\n`).join("")}`;
}
