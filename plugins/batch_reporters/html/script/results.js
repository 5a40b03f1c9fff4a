// The page of a run: its results, and its rankings.

/** @import { Address, Column, Detail, ListRow, Page, RankingTable, ResultDetail, RunReport, View } from "./types.js" */
import { block, distinct, meanings, say, words } from "./data.js";
import { badge, html, reportText, summaryOf, titled } from "./dom.js";
import { pictureOf } from "./picture.js";
import { textColumn, widthFor } from "./table.js";

/** @typedef {ListRow & { place: number | null, name: string, figures: string[] }} RankedRow */

/** @type {(report: RunReport) => Page} */
export function runPage(report) {
  const rows = report.results.map(([path, status, tone, note, keywords], number) => {
    return { number, path, status, tone, note, text: `${path} ${status} ${note} ${keywords}` };
  });
  /** @type {View<ListRow>} */
  const results = {
    ...listView(words.file, words.status, rows),
    detail: ({ row }) => resultDetail(row),
    printed: printedReport,
  };
  const rankings = report.rankings.map((ranking, index) => rankingView(String(index + 1), ranking, rows));
  return { title: report.title, views: [results, ...rankings], summary: () => summaryOf(report.summary) };
}

/** @type {(pathTitle: string, statusTitle: string, rows: ListRow[]) => Omit<View<ListRow>, "detail">} */
export function listView(pathTitle, statusTitle, rows) {
  const statuses = distinct(rows.map((row) => row.status)).sort();
  return {
    id: "",
    title: words.results,
    rows,
    kind: "list",
    columns: [
      { id: "path", title: pathTitle, key: (row) => row.path, cell: (row) => pathCell(row.path, row.note) },
      { id: "status", title: statusTitle, kind: "status", width: 9, key: (row) => row.status, cell: statusCell },
    ],
    filters: [
      { id: "failed", title: words.failed, tone: "bad", test: (row) => row.tone === "bad" },
      { id: "expected", title: words.expectedFailures, test: (row) => row.tone === "expected" },
      ...statuses.map((id) => ({ id, title: id, test: (/** @type {ListRow} */ row) => row.status === id })),
    ],
    address: ({ row }) => ({ result: row.path }),
    locate: locateResult,
  };
}

/** @type {(path: string, note: string) => HTMLElement} */
function pathCell(path, note) {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const parts = [html("span.folder", {}, path.slice(0, path.length - name.length)), html("span", {}, name)];
  return html("td", { title: path }, html("div.path", {}, parts), html("div.remark", {}, note));
}

/** @param {ListRow} row */
function statusCell({ status, tone }) {
  return html("td.status", {}, badge(status, tone), tone === "expected" && html("div.remark", {}, words.asExpected));
}

/**
 * Where the address names none, it is the first that failed or is held, or else the first success.
 * @type {<R extends ListRow>(address: Address, rows: R[]) => { row: R, column: number } | undefined}
 */
function locateResult(address, rows) {
  const first = (/** @type {string} */ tone) => rows.find((row) => row.tone === tone);
  const row =
    rows.find((each) => each.path === address.result) ?? first("bad") ?? first("fault") ?? first("good") ?? rows[0];
  return row && { row, column: 0 };
}

/** @type {(id: string, ranking: RankingTable, results: ListRow[]) => View<RankedRow>} */
function rankingView(id, { title, figures, rows: written }, results) {
  const rows = written.map(([number, place, name, figures]) => {
    return { ...results[number], place, name, figures, text: `${name} ${figures.join(" ")} ${results[number].text}` };
  });
  const isRanked = rows[0].place !== null;
  return {
    id,
    title,
    kind: isRanked ? "ranking" : "list",
    rows,
    columns: isRanked ? placeColumns(figures, rows) : reasonColumns(figures[0]),
    filters: [],
    address: ({ row }) => ({ result: row.path }),
    locate: locateResult,
    detail: ({ row }) => resultDetail(row),
  };
}

/** @type {(figures: string[], rows: RankedRow[]) => Column<RankedRow>[]} */
function placeColumns(figures, rows) {
  /** @type {(title: string, index: number) => Column<RankedRow>} */
  const figure = (title, index) => {
    const text = (/** @type {RankedRow} */ row) => row.figures[index];
    const width = 0.6 + widthFor([title, ...rows.map(text)]);
    return {
      ...textColumn({ id: `figure${index}`, title, kind: "number", width }, text),
      key: (row) => valueIn(text(row)),
    };
  };
  const width = 1.5 + widthFor([words.place]);
  return [
    textColumn({ id: "place", title: words.place, kind: "place", width }, (row) => String(row.place)),
    textColumn({ id: "name", title: words.name, kind: "name" }, (row) => row.name || row.path),
    ...figures.map(figure),
  ];
}

/** @type {(title: string) => Column<RankedRow>[]} */
const reasonColumns = (title) => [
  { id: "why", title, key: (row) => row.figures[0], cell: (row) => pathCell(row.path, row.figures[0]) },
  textColumn({ id: "name", title: words.name, kind: "name", width: 9 }, (row) => row.name),
];

/** The number in a figure such as `36.78 s`. As text, that would come before `36.734 s`. @param {string} figure */
function valueIn(figure) {
  const number = figure.match(/^(-?\d+(?:[.,]\d+)?)\D*$/)?.[1];
  return number ? Number(number.replace(",", ".")) : figure;
}

/** @type {(row: ListRow) => ResultDetail} */
const detailOf = (row) => block(`detail${row.number}`);

/** A file that passed has a reason only if it has a warning. @param {ListRow} row */
function printedReport(row) {
  const { reason, text = "" } = detailOf(row);
  const hasFailed = ["bad", "expected"].includes(row.tone);
  return (hasFailed || Boolean(reason)) && reportText(text);
}

/** @type {(row: ListRow) => Detail} */
function resultDetail(row) {
  const { path, status, tone } = row;
  const { title, expected, reason, text, picture } = detailOf(row);
  const surprise = expected && expected !== status && say(words.notAsExpected, { status: expected });
  const expectation = tone === "expected" ? words.asExpected : surprise;
  const drawn = picture?.tiles;
  return {
    heading: path,
    under: [badge(status, tone), expectation && html("b", {}, expectation), html("span", {}, meanings[status])],
    body: [
      title && html("p.title", {}, title),
      drawn && reason && html(`p.reason.${tone === "good" ? "doubt" : tone}`, {}, reason),
      picture && pictureOf(picture),
      text && (drawn ? titled(words.report, reportText(text)) : reportText(text)),
    ],
  };
}
