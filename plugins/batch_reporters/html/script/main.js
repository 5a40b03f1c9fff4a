// Keeps the page in step with its address, which holds all that the reader has chosen.

const views = report.students ? classViews() : runViews();
const panel = find("#detail");
const stacked = matchMedia("(max-width: 860px)");

// What the address says, and what is on the screen.
let state = {};
let view, table, order, chosen;

function linkTo(changes) {
  const pairs = Object.entries({ ...state, ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(pairs)}`.replaceAll("%2F", "/");
}

// A click is a step for Back to undo. Typing and the arrow keys only amend the last.
function go(changes, step = "pushState") {
  const link = linkTo(changes);
  show(link);
  if (link !== (location.hash || "#")) history[step](null, "", link);
}

function show(link) {
  const before = state;
  state = Object.fromEntries(new URLSearchParams(link.slice(1)));
  const wanted = views[Number(state.view)] ?? views[0];
  const isNew = wanted !== view;
  const changed = (...keys) => isNew || keys.some((key) => state[key] !== before[key]);
  if (isNew) openView(wanted);
  if (changed("sort")) sortRows();
  if (changed("sort", "q", "show", "class")) filterRows();
  choose(view.locate(state, table.rows));
  if (changed("show", "class", "result", "student", "puzzle")) table.reveal();
}

// The table

function openView(wanted) {
  [view, chosen] = [wanted, undefined];
  for (const row of view.rows) row.folded ??= folded(row.text);
  table = new Table(view, { onChoose: openCell, onSort, onKey });
  find("main").className = view.kind;
  fill(find("#table"), table.box);
  fill(find("#legend"), view.legend);
  fill(find("#filters"), filterButtons(), studyGroupMenu());
  [...find("#views").children].forEach((tab, index) => (tab.ariaCurrent = views[index] === view ? "page" : null));
}

function filterButtons() {
  const filters = [{ id: "", title: words.all, test: () => true }, ...view.filters];
  const buttons = tidy(filters.map(({ id, title, tone = "", test }) => {
    const count = view.rows.filter(test).length;
    return count > 0 && html(`button.${tone}`, { value: id, onclick: () => go({ show: state.show === id ? "" : id }) },
      title, " ", html("b", {}, count));
  }));
  return buttons.length > 1 && buttons;
}

function studyGroupMenu() {
  const onchange = (event) => go({ class: event.target.value });
  return view.studyGroups?.length > 1 && html("select", { "aria-label": words.studyGroup, onchange },
    html("option", { value: "" }, words.allGroups), view.studyGroups.map((name) => html("option", { value: name }, name)));
}

function onSort(column) {
  go({ sort: state.sort === column.id ? `-${column.id}` : column.id });
}

function sortRows() {
  const sign = state.sort?.startsWith("-") ? -1 : 1;
  const column = view.columns.find(({ id }) => id === state.sort?.replace(/^-/, ""));
  const rows = [...view.rows];
  const byKey = (a, b) => (isNaN(a - b) ? compare(a, b) : a - b);
  if (column) rows.sort((a, b) => sign * byKey(column.key(a), column.key(b)));
  rows.forEach((row, index) => (row.order = index));
  order = { rows, column, direction: sign > 0 ? "ascending" : "descending" };
  table.place = 0;
}

function filterRows() {
  const wanted = folded(state.q ?? "").split(/\s+/).filter(Boolean);
  const filter = view.filters.find(({ id }) => id === state.show);
  const rows = order.rows.filter((row) =>
    wanted.every((word) => row.folded.includes(word)) &&
    (!filter || filter.test(row)) &&
    (!state.class || row.studyGroup === state.class));
  table.show(rows, order);
  const counts = { shown: rows.length, all: view.rows.length };
  find("#shown").textContent = rows.length ? say(words.shown, counts) : words.nothing;
  if (find("#search").value !== (state.q ?? "")) find("#search").value = state.q ?? "";
  for (const button of find("#filters").querySelectorAll("button")) button.ariaPressed = button.value === (filter?.id ?? "");
  for (const menu of find("#filters").querySelectorAll("select")) menu.value = state.class ?? "";
}

// The panel

function openCell(cell) {
  go(view.address(cell));
  if (stacked.matches) panel.scrollIntoView();
}

function closePanel() {
  go({ student: "", puzzle: "" });
  table.grid.focus();
}

function choose(cell = null) {
  table.mark(cell);
  if (chosen !== undefined && cell?.row === chosen?.row && cell?.column === chosen?.column) return;
  chosen = cell;
  panel.hidden = !cell && view.kind === "class";
  const focus = panel.contains(document.activeElement) && document.activeElement;
  fill(panel, cell ? detailOf(cell) : html("p.caption", {}, words.nothing));
  panel.scrollTop = 0;
  if (focus) (panel.querySelector(`.top [data-action="${focus.dataset.action}"]`) ?? panel).focus({ preventScroll: true });
}

function detailOf(cell) {
  const { heading, under, body } = view.detail(cell);
  const link = `#${new URLSearchParams(Object.entries({ view: state.view, ...view.address(cell) }).filter(([, value]) => value))}`;
  const buttons = [
    iconButton("toList", () => table.grid.focus() ?? find("#list").scrollIntoView()),
    iconButton("previous", () => move(-1, 0)),
    iconButton("next", () => move(1, 0)),
    view.kind === "class" && iconButton("close", closePanel),
  ];
  const top = html("div.top", {},
    html("h2", {}, html("a", { href: link, title: words.link }, heading)), html("span.buttons", {}, buttons));
  return [top, html("p.under", {}, under), body];
}

// The keyboard

function move(down, across) {
  const index = chosen ? table.rows.indexOf(chosen.row) + down : 0;
  const row = table.rows[Math.max(0, Math.min(table.rows.length - 1, index))];
  const column = across && chosen ? view.beside(chosen.column, across) : chosen?.column ?? 0;
  if (row) go(view.address({ row, column }), chosen ? "replaceState" : "pushState");
}

function sideways(by) {
  const player = panel.querySelector(".player")?.player;
  if (view.beside) move(0, by);
  else player?.jump(player.step + by);
}

function onKey(event) {
  const action = {
    ArrowUp: () => move(-1, 0),
    ArrowDown: () => move(1, 0),
    PageUp: () => move(-table.pageRows, 0),
    PageDown: () => move(table.pageRows, 0),
    Home: () => move(-Infinity, 0),
    End: () => move(Infinity, 0),
    ArrowLeft: () => sideways(-1),
    ArrowRight: () => sideways(1),
    Enter: () => (chosen ? panel.focus() : move(0, 0)),
  }[event.key];
  if (!action || event.target !== event.currentTarget || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

// The start

function showNotices(notices) {
  const line = ([code, message, help]) => html("li", {}, message, " ", html("code", {}, code), help && html("div", {}, help));
  const gist = html("span", {}, notices.slice(0, 5).map(([, message]) => message).join("; "));
  const summary = html("summary", {}, html("b", {}, say(words.notices, { number: notices.length })), gist);
  find("#list").prepend(html("details", { id: "notices" }, summary, html("ul", { tabindex: 0 }, notices.map(line))));
  addEventListener("beforeprint", () => (find("#notices").open = true));
}

document.title = find("h1").textContent = report.title;
fill(find("#summary"), views[0].summary, report.summary.map(([tone, text]) => html(`span.${tone}`, {}, text)));
if (views.length > 1) {
  fill(find("#views"), views.map(({ title }, index) => html("a", { href: index ? `#view=${index}` : "#" }, title)));
}
if (report.notices?.length) showNotices(report.notices);
dress(find("#views"), { "aria-label": words.views });
dress(find("#filters"), { "aria-label": words.filters });
dress(find("#list"), { "aria-label": words.results });
dress(panel, { "aria-label": words.details });
dress(find("#search"), {
  "aria-label": words.search,
  placeholder: words.searchResults,
  oninput: (event) => go({ q: event.target.value }, "replaceState"),
});
document.body.onkeydown = (event) => {
  if (event.key === "Escape" && chosen && view.kind === "class" && event.target.id !== "search") closePanel();
  else if (!stacked.matches) onKey(event);
};
addEventListener("popstate", () => show(location.hash));
addEventListener("resize", () => table.drawAround(table.box.scrollTop));
addEventListener("beforeprint", () => table.setWhole(true));
addEventListener("afterprint", () => table.setWhole(false));
show(location.hash);
if (stacked.matches && (state.result || state.student)) panel.scrollIntoView();
