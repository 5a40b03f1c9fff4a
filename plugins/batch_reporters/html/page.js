"use strict";

const PAGE_ROWS = 200; // a table of all 10,000 rows would take seconds to lay out

const find = (selector) => document.querySelector(selector);
const block = (id) => JSON.parse(document.getElementById(id).textContent);
const report = block("report");
const rows = report.rows.map(([label, good, ...cells], number) => ({ number, label, good, cells }));
const view = { label: null, student: null, matching: rows, limit: PAGE_ROWS, chosen: null, step: null };

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// The table

function toggle(key, value, text) {
  const button = element("button", {}, text);
  button.onclick = () => {
    view[key] = view[key] === value ? null : value;
    for (const other of button.parentNode.children) {
      other.setAttribute("aria-pressed", other === button && view[key] !== null);
    }
    filter();
  };
  return button;
}

function filter() {
  const words = find("#search").value.toLowerCase();
  view.matching = rows.filter((row) =>
    [null, row.label].includes(view.label) &&
    [null, row.cells[0]].includes(view.student) &&
    [row.label, ...row.cells].join(" ").toLowerCase().includes(words));
  view.limit = PAGE_ROWS;
  const stays = view.matching.includes(view.chosen);
  choose(stays ? view.chosen : view.matching.find((row) => !row.good) ?? view.matching[0]);
}

function showTable() {
  find("tbody").replaceChildren(...view.matching.slice(0, view.limit).map(tableRow));
  const left = view.matching.length - view.limit;
  Object.assign(find("#more"), { hidden: left <= 0, textContent: `Show more (${left} left)` });
}

function tableRow(row) {
  const label = element("td", { className: row.good ? "good" : "bad" }, row.label);
  const cells = row.cells.map((cell) => element("td", { title: cell }, cell));
  const made = element("tr", { onclick: () => choose(row) }, label, ...cells);
  made.setAttribute("aria-selected", row === view.chosen);
  return made;
}

// The chosen result

function choose(row) {
  Object.assign(view, { chosen: row, step: null });
  showTable();
  const detail = find("#detail");
  if (!row) return detail.replaceChildren("Nothing matches.");
  const { text, picture } = block(`d${row.number}`);
  const label = element("span", { className: row.good ? "good" : "bad" }, row.label);
  detail.replaceChildren(element("h2", {}, label, ` ${row.cells.slice(0, -1).join(": ")}`));
  if (picture) detail.append(figure(picture, detail.clientWidth - 44));
  if (text) detail.append(element("pre", {}, text));
}

function figure(picture, width) {
  const grid = element("div", { className: "grid" });
  const side = Math.max(12, Math.min(40, Math.floor(width / picture.columns) - 1));
  grid.style.setProperty("--side", `${side}px`);
  grid.style.gridTemplateColumns = `repeat(${picture.columns}, auto)`;
  for (const tile of picture.tiles) paint(grid.appendChild(element("div")), tile);
  const caption = element("figcaption", {}, picture.caption);
  const controls = picture.frames.length ? [stepper(picture, grid, caption)] : [];
  return element("figure", {}, grid, ...controls, caption);
}

function paint(square, number) {
  if (square.tile === number) return;
  const tile = report.palette[number];
  Object.assign(square, { tile: number, className: tile.marked ? "tile marked" : "tile", textContent: tile.text });
  Object.assign(square.style, { backgroundColor: tile.fill, color: tile.ink });
  if (tile.corner) square.dataset.corner = tile.corner;
  else delete square.dataset.corner;
}

function stepper(picture, grid, caption) {
  const frames = picture.frames.map(([text, marked, changes]) => ({ text, marked, changes }));
  const slider = element("input", { type: "range", min: 0, max: frames.length, ariaLabel: "Step" });
  const squares = [...grid.children];
  function show(step) {
    slider.value = step;
    const tiles = [...picture.tiles];
    const shown = frames.slice(0, slider.valueAsNumber);
    for (const frame of shown) for (const [index, tile] of frame.changes) tiles[index] = tile;
    tiles.forEach((tile, index) => paint(squares[index], tile));
    caption.textContent = shown.at(-1)?.text ?? picture.caption;
  }
  slider.oninput = () => show(slider.valueAsNumber);
  view.step = (by) => show(slider.valueAsNumber + by);
  show(frames.length);
  const jumps = frames.flatMap((frame, index) =>
    frame.marked ? [element("button", { title: frame.text, onclick: () => show(index + 1) }, `${index + 1}`)] : []);
  return element("div", { className: "steps" }, slider, ...(jumps.length ? ["Marked steps:", ...jumps] : []));
}

function onKey(event) {
  if (event.target.id === "search" || event.altKey || event.ctrlKey || event.metaKey) return;
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const next = view.matching.indexOf(view.chosen) + down;
  if (across && view.step) {
    view.step(across);
  } else if (view.matching[next]) {
    view.limit = Math.max(view.limit, next + 1);
    choose(view.matching[next]);
    find("tr[aria-selected=true]").scrollIntoView({ block: "nearest" });
  } else {
    return;
  }
  event.preventDefault();
}

// The start

const failed = rows.filter((row) => !row.good).length;
document.title = find("h1").textContent = report.title;
Object.assign(find("#verdict"), {
  className: failed ? "bad" : "good",
  textContent: failed ? `${failed} of ${rows.length} failed` : "All passed",
});
find("thead tr").append(...report.columns.map((name) => element("th", {}, name)));
find("#filters").append(...Object.entries(report.counts).map(([label, n]) => toggle("label", label, `${n} ${label}`)));
for (const notice of report.notices ?? []) find("#notices").append(element("li", {}, notice));
for (const [name, score] of report.scores ?? []) find("#scores div").append(toggle("student", name, `${name}: ${score}`));
find("#scores").hidden = !report.scores;
find("#search").oninput = filter;
find("#more").onclick = () => {
  view.limit += 5 * PAGE_ROWS;
  showTable();
};
document.addEventListener("keydown", onKey);
filter();
