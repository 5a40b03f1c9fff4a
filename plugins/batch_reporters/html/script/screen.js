// One view on the screen: its filters, its table and its panel, kept in step with the address.

/** @import { Address, Cell, Row, View } from "./types.js" */
/** @import { Order } from "./table.js" */
import { address, go, linkTo } from "./address.js";
import { compare, distinct, folded, present, say, searchFor, words } from "./data.js";
import { fill, find, html, iconButton, menu } from "./dom.js";
import { stepPlayer } from "./player.js";
import { Table } from "./table.js";

/** Whether the panel stands under the table, as on a phone. */
export const stacked = matchMedia("(max-width: 860px)");
const panel = find("#detail");

export class Screen {
  /** @type {Cell | undefined} */ #chosen;
  /** The cell that was open last, from which the arrow keys go on. @type {Cell | undefined} */ #last;
  /** @type {Order} */ #order = { rows: [], direction: "ascending" };

  /** @param {View} view */
  constructor(view) {
    this.view = view;
    this.texts = new Map(view.rows.map((row) => [row, folded(row.text)]));
    this.table = new Table(view, {
      onChoose: (cell) => this.#open(cell),
      onSort: ({ id }) => go({ sort: address().sort === id ? `-${id}` : id }),
      onKey: (event) => this.onKey(event),
    });
    find("main").className = view.kind;
    fill(find("#table"), this.table.box);
    fill(find("#legend"), view.legend);
  }

  /** @param {(...keys: string[]) => boolean} changed tells whether any of these parts of the address is new */
  show(changed) {
    const hasOtherRows = changed("sort", "q", "show", "class");
    if (changed("sort")) this.#sort(address().sort ?? "");
    if (hasOtherRows) this.#filter(address());
    if (changed("show", "class")) this.#showFilters();
    const cell = this.view.locate(address(), this.table.rows);
    this.table.mark(cell);
    const isSame = cell && cell.row === this.#chosen?.row && cell.column === this.#chosen.column;
    // A form offers its decision to the rows that are shown.
    if (!isSame || (hasOtherRows && panel.querySelector("form"))) this.#choose(cell);
    if (changed("show", "class", "result", "student", "puzzle", "matter")) this.table.reveal();
  }

  /** After a decision. The rows stay, so that none slips away while the teacher types. */
  refresh() {
    if (this.#chosen) go(this.view.address(this.#chosen), "replaceState");
    this.table.redraw();
    this.#showFilters();
  }

  /** How many rows are shown, and what chose them. */
  describe() {
    const { show, class: studyGroup, q } = address();
    const filter = this.view.filters.find(({ id }) => id === show);
    const chosenBy = [filter?.title, studyGroup && `${words.studyGroup}: ${studyGroup}`, q && `${words.search}: ${q}`];
    return present([find("#shown").textContent, ...chosenBy]).join(" · ");
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowUp: () => this.move(-1),
      ArrowDown: () => this.move(1),
      PageUp: () => this.move(-this.table.pageRows),
      PageDown: () => this.move(this.table.pageRows),
      Home: () => this.move(-Infinity),
      End: () => this.move(Infinity),
      ArrowLeft: () => (this.view.beside ? this.move(0, -1) : stepPlayer(panel, -1)),
      ArrowRight: () => (this.view.beside ? this.move(0, 1) : stepPlayer(panel, 1)),
      Enter: () => (this.#chosen ? (scoreFields()[0] ?? panel).focus() : this.move(0)),
    };
    const isPlain = event.target === event.currentTarget && !(event.altKey || event.ctrlKey || event.metaKey);
    if (!isPlain || !actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  }

  /** @type {(down: number, across?: number) => void} */
  move(down, across = 0) {
    const { rows } = this.table;
    const from = this.#last ? rows.indexOf(this.#last.row) : -1;
    const index = from < 0 && Number.isFinite(down) ? 0 : from + down;
    const row = rows[Math.max(0, Math.min(rows.length - 1, index))];
    const last = this.#last?.column ?? 0;
    const column = (across && this.#last ? this.view.beside?.(last, across) : last) ?? 0;
    if (row) go(this.view.address({ row, column }), this.#chosen ? "replaceState" : "pushState");
  }

  close() {
    if (this.#chosen && this.view.kind === "class") go({ student: "", puzzle: "" });
    this.table.grid.focus();
  }

  /** @param {string} by a column's id, with a minus before it for the reverse order */
  #sort(by) {
    const sign = by.startsWith("-") ? -1 : 1;
    const column = this.view.columns.find(({ id }) => id === by.replace(/^-/, ""));
    /** @type {(a: string | number, b: string | number) => number} */
    const byKey = (a, b) => (typeof a === "number" && typeof b === "number" ? a - b : compare(String(a), String(b)));
    const rows = column
      ? this.view.rows.toSorted((a, b) => sign * byKey(column.key(a), column.key(b)))
      : this.view.rows;
    this.#order = { rows, column, direction: sign > 0 ? "ascending" : "descending" };
  }

  /** @param {Address} wanted */
  #filter({ q, show }) {
    const [isFound, filter] = [searchFor(q), this.view.filters.find(({ id }) => id === show)];
    const rows = this.#order.rows.filter(
      (row) => isFound(this.texts.get(row) ?? "") && isInGroup(row) && (!filter || filter.test(row)),
    );
    this.table.show(rows, this.#order);
    fill(
      find("#shown"),
      rows.length ? say(words.shown, { shown: rows.length, all: this.view.rows.length }) : words.nothing,
    );
  }

  #showFilters() {
    const { filters, rows } = this.view;
    const pressed = filters.find(({ id }) => id === address().show)?.id ?? "";
    const buttons = [{ id: "", title: words.all, test: () => true }, ...filters].map((filter) => {
      const count = rows.filter((row) => isInGroup(row) && filter.test(row)).length;
      const onclick = () => go({ show: pressed === filter.id ? "" : filter.id });
      const attributes = { "data-action": `show ${filter.id}`, "aria-pressed": pressed === filter.id, onclick };
      const tone = "tone" in filter ? filter.tone : "";
      return (
        (count > 0 || pressed === filter.id) &&
        html(`button.${tone}`, attributes, filter.title, " ", html("b", {}, count))
      );
    });
    refill(find("#filters"), [present(buttons).length > 1 && buttons, studyGroupMenu(rows)]);
  }

  /** @param {Cell} cell */
  #open(cell) {
    go(this.view.address(cell));
    if (stacked.matches) panel.scrollIntoView();
  }

  /** @param {Cell | undefined} cell */
  #choose(cell) {
    [this.#chosen, this.#last] = [cell, cell ?? this.#last];
    panel.hidden = !cell && this.view.kind === "class";
    refill(panel, cell ? this.#detail(cell) : html("p.caption", {}, words.nothing));
    panel.scrollTop = 0;
  }

  /** @param {Cell} cell */
  #detail(cell) {
    const { heading, under, body } = this.view.detail(cell, this.table.rows);
    const toList = () => {
      this.table.grid.focus();
      find("#list").scrollIntoView();
    };
    const buttons = [
      iconButton("toList", toList),
      iconButton("previous", () => this.move(-1)),
      iconButton("next", () => this.move(1)),
      this.view.kind === "class" && iconButton("close", () => this.close()),
    ];
    const link = html(
      "a",
      { href: linkTo({ view: this.view.id, ...this.view.address(cell) }), title: words.link },
      heading,
    );
    return [
      html("div.top", {}, html("h2", {}, link), html("span.buttons", {}, buttons)),
      html("p.under", {}, under),
      body,
    ];
  }
}

export const scoreFields = () => /** @type {HTMLInputElement[]} */ ([...panel.querySelectorAll("[name=score]")]);

/** @param {Row} row */
function isInGroup({ studyGroups }) {
  const wanted = address().class;
  return !wanted || studyGroups?.includes(wanted);
}

/** @param {Row[]} rows */
function studyGroupMenu(rows) {
  const names = distinct([...rows.flatMap((row) => row.studyGroups ?? []), address().class]).sort(compare);
  const attributes = {
    "aria-label": words.studyGroup,
    "data-action": "studyGroup",
    onchange: () => go({ class: choice.value }),
  };
  /** @type {[string, string][]} */
  const options = names.map((name) => [name, name]);
  const choice = menu(attributes, [["", words.allGroups], ...options], address().class ?? "");
  return (names.length > 1 || address().class) && choice;
}

/** Fills the element anew, and gives the focus back to the control that had it. @type {typeof fill} */
function refill(element, ...content) {
  const focus = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-action");
  fill(element, content);
  if (focus === false) return;
  const same = [...element.querySelectorAll("[data-action]")].find(
    (each) => each.getAttribute("data-action") === focus,
  );
  /** @type {HTMLElement} */ (same ?? element).focus({ preventScroll: true });
}
