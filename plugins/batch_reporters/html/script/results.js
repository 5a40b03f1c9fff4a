// The views of a run: its results, and its rankings.
//
// A view has a `title`, a `kind` (a class), `columns`, `rows` with their `text` for the search, and `filters`.
// `address(chosen)` is the part of the link that names a cell, and `locate(state, rows)` finds that cell again.
// `detail(chosen)` gives the `heading`, the line `under` it, and the `body` of the panel.

function runViews() {
  const results = report.results.map(([path, status, tone, note, keywords], number) => (
    { number, path, status, tone, note, text: `${path} ${status} ${note} ${keywords}` }
  ));
  const detail = ({ row }) => resultDetail(results[row.number]);
  const rankings = report.rankings.map((ranking) => rankingView(ranking, results));
  return [listView(words.results, words.file, words.status, results), ...rankings].map((view) => ({ ...view, detail }));
}

// Rows with a `path`, a `status`, a `tone` and a `note`. It opens on the first failure, or else the first success.
function listView(title, pathTitle, statusTitle, rows) {
  const name = (row) => html("td", { title: row.path },
    html("div.path", {}, html("span.folder", {}, row.path.replace(/[^/]*$/, "")), html("span", {}, row.path.split("/").at(-1))),
    html("div.remark", {}, row.note));
  const status = (row) => html("td.status", {},
    badge(row.status, row.tone), row.tone === "expected" && html("div.remark", {}, words.asExpected));
  const statuses = [...new Set(rows.map((row) => row.status))].sort();
  return {
    title,
    rows,
    kind: "list",
    columns: [
      { id: "path", title: pathTitle, key: (row) => row.path, cell: name },
      { id: "status", title: statusTitle, kind: "status", width: 9, key: (row) => row.status, cell: status },
    ],
    filters: [
      { id: "failed", title: words.failed, tone: "bad", test: (row) => row.tone === "bad" },
      { id: "expected", title: words.expectedFailures, test: (row) => row.tone === "expected" },
      ...statuses.map((id) => ({ id, title: id, test: (row) => row.status === id })),
    ],
    address: ({ row }) => ({ result: row.path }),
    locate: locateResult,
  };
}

function locateResult(state, rows) {
  const first = (tone) => rows.find((row) => row.tone === tone);
  const row = rows.find((each) => each.path === state.result) ?? first("bad") ?? first("good") ?? rows[0];
  return row && { row, column: 0 };
}

function rankingView({ title, figures, rows }, results) {
  const ranked = rows[0][1] !== null;
  const width = (index) => 0.6 + widthFor([figures[index], ...rows.map((row) => row[3][index])]);
  const figure = (name, index) => textColumn(`figure${index}`, name, "number", width(index), (row) => row.figures[index]);
  const why = (row) => html("td", { title: row.figures[0] },
    html("div.path", {}, row.path), html("div.remark", {}, row.figures[0]));
  const name = textColumn("name", words.name, "name", ranked ? null : 9, (row) => row.name || (ranked ? row.path : ""));
  return {
    title,
    kind: ranked ? "ranking" : "list",
    rows: rows.map(([number, place, name, figures]) => {
      const { path, text } = results[number];
      return { number, place, name, figures, path, text: `${name} ${figures.join(" ")} ${text}` };
    }),
    columns: ranked
      ? [textColumn("place", words.place, "place", 1.5 + widthFor([words.place]), (row) => row.place), name, ...figures.map(figure)]
      : [{ id: "why", title: figures[0], key: (row) => row.figures[0], cell: why }, name],
    filters: [],
    address: ({ row }) => ({ result: row.path }),
    locate: locateResult,
  };
}

function resultDetail({ number, path, status, tone }) {
  const { title, expected, reason, text, picture } = block(`detail${number}`);
  const surprise = expected && expected !== status && say(words.notAsExpected, { status: expected });
  const expectation = tone === "expected" ? words.asExpected : surprise;
  const drawn = picture?.tiles;
  return {
    heading: path,
    under: [badge(status, tone), expectation && html("b", {}, expectation), html("span", {}, words.meanings[status])],
    body: [
      title && html("p.title", {}, title),
      drawn && reason && html(`p.reason.${tone === "good" ? "doubt" : tone}`, {}, reason),
      picture && pictureOf(picture),
      text && (drawn ? titled(words.report, reportText(text)) : reportText(text)),
    ],
  };
}
