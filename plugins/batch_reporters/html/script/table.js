// A table of any length. Only the rows near the window exist, and the whole is one stop for the Tab key.
//
// A column has `title`, `cell(row)`, and may have `kind` (a class), `width` (in em), `key(row)` to sort by, a
// `hint`, a `band` that it shares with its neighbours above the titles, and `foot(rows)` for a line under them.

const SPARE_ROWS = 12;

class Table {
  constructor(view, { onChoose, onSort, onKey }) {
    this.columns = view.columns;
    this.rows = [];
    this.chosen = null;
    this.place = 0; // the `order` of the row that the reader last scrolled to
    this.rowHeight = 36;
    this.titles = html("tr", {}, this.columns.map((column) => heading(column, onSort)));
    this.feet = this.columns.some((column) => column.foot) && html("tr.feet");
    this.head = html("thead", {}, bands(this.columns), this.titles, this.feet);
    [...this.head.rows].forEach((line, index) => (line.ariaRowIndex = index + 1));
    this.body = html("tbody", { onclick: (event) => this.click(event, onChoose) });
    const widths = this.columns.map(({ width }) => html("col", { style: width && `width: ${width}em` }));
    const attributes = { role: "grid", tabindex: 0, "aria-label": view.title, onkeydown: onKey };
    this.grid = html(`table.${view.kind}`, attributes, html("colgroup", {}, widths), this.head, this.body);
    this.grid.style.setProperty("--ems", this.columns.reduce((sum, { width }) => sum + (width ?? 9), 0));
    this.box = html("div.scroller", { onscroll: () => this.scrolled() }, this.grid);
  }

  // Shows other rows, from where the reader was.
  show(rows, sorted) {
    this.rows = rows;
    this.grid.setAttribute("aria-rowcount", rows.length + this.head.rows.length);
    [...this.titles.cells].forEach((cell, index) => {
      cell.ariaSort = this.columns[index] === sorted?.column ? sorted.direction : null;
    });
    const foot = (column) => html(`td.${column.kind ?? ""}`, {}, column.foot?.(rows));
    if (this.feet) fill(this.feet, this.columns.map(foot));
    const first = rows.findIndex((row) => row.order >= this.place);
    this.scrollTo((first < 0 ? rows.length : first) * this.rowHeight);
  }

  mark(chosen) {
    this.chosen = chosen;
    this.body.querySelector("#chosen")?.removeAttribute("id");
    for (const line of this.body.rows) {
      line.ariaSelected = line.row === chosen?.row;
      if (line.row === chosen?.row) line.cells[chosen.column].id = "chosen";
    }
    if (this.body.querySelector("#chosen")) this.grid.setAttribute("aria-activedescendant", "chosen");
    else this.grid.removeAttribute("aria-activedescendant");
  }

  // Scrolls no further than it takes to bring the chosen cell into view.
  reveal() {
    const index = this.rows.indexOf(this.chosen?.row);
    if (index < 0) return;
    const top = index * this.rowHeight;
    const lowest = top + this.rowHeight + this.head.offsetHeight - this.box.clientHeight;
    this.scrollTo(Math.min(top, Math.max(this.box.scrollTop, lowest)));
    this.notePlace();
    const cell = this.body.querySelector("#chosen");
    if (!cell?.cellIndex) return;
    const rightmost = cell.offsetLeft - cell.parentNode.cells[0].offsetWidth;
    const leftmost = cell.offsetLeft + cell.offsetWidth - this.box.clientWidth;
    this.box.scrollLeft = Math.min(rightmost, Math.max(this.box.scrollLeft, leftmost));
  }

  get pageRows() {
    return Math.max(1, Math.floor((this.box.clientHeight - this.head.offsetHeight) / this.rowHeight));
  }

  scrollTo(top) {
    this.drawAround(top);
    const height = this.body.rows[0]?.getBoundingClientRect().height || this.rowHeight;
    if (Math.abs(height - this.rowHeight) > 0.1) {
      top *= height / this.rowHeight;
      this.rowHeight = height;
      this.drawAround(top);
    }
    this.box.scrollTop = top;
    this.ownScroll = this.box.scrollTop;
  }

  scrolled() {
    if (this.box.scrollTop === this.ownScroll || this.whole) return;
    this.ownScroll = null;
    this.notePlace();
    const first = Math.floor(this.box.scrollTop / this.rowHeight);
    if (first < this.first || first + this.pageRows + 2 > this.last) this.drawAround(this.box.scrollTop);
  }

  notePlace() {
    this.place = this.rows[Math.round(this.box.scrollTop / this.rowHeight)]?.order ?? 0;
  }

  drawAround(top) {
    const count = Math.ceil(innerHeight / this.rowHeight);
    const first = Math.min(Math.floor(top / this.rowHeight), this.rows.length - count);
    this.draw(Math.max(0, first - SPARE_ROWS), Math.min(this.rows.length, first + count + SPARE_ROWS));
  }

  // Paper has no window, so for printing every row is drawn.
  setWhole(whole) {
    this.whole = whole;
    if (whole) this.draw(0, this.rows.length);
    else this.scrollTo(Math.max(0, this.rows.findIndex((row) => row.order >= this.place)) * this.rowHeight);
  }

  draw(first, last) {
    Object.assign(this, { first, last });
    const drawn = new Map([...this.body.rows].map((line) => [line.row, line]));
    fill(this.body, this.rows.slice(first, last).map((row, index) => {
      const line = drawn.get(row) ?? Object.assign(html("tr", {}, this.columns.map((each) => each.cell(row))), { row });
      return dress(line, { "aria-rowindex": first + index + this.head.rows.length + 1 });
    }));
    this.body.style.setProperty("--above", `${first * this.rowHeight}px`);
    this.body.style.setProperty("--below", `${(this.rows.length - last) * this.rowHeight}px`);
    this.mark(this.chosen);
  }

  click(event, onChoose) {
    const cell = event.target.closest("td, th");
    if (cell) onChoose({ row: cell.parentNode.row, column: cell.cellIndex });
  }
}

function bands(columns) {
  const cells = [];
  columns.forEach(({ band }, index) => {
    if (index > 1 && band === columns[index - 1].band) cells.at(-1).colSpan++;
    else cells.push(band ? html("th", { scope: "colgroup", title: band }, html("div", {}, band)) : html("td"));
  });
  return columns.some(({ band }) => band) && html("tr.bands", {}, cells);
}

function heading(column, onSort) {
  const title = html("span", {}, column.title);
  const content = column.key ? html("button", { onclick: () => onSort(column), title: column.hint ?? column.title }, title) : title;
  return html(`th.${column.kind ?? ""}`, { scope: "col" }, content);
}

// Enough for the longest of these texts, within reason. The rows are not all drawn, so the browser cannot tell.
const widthFor = (texts) => Math.min(19, 2 + 0.58 * texts.reduce((most, text) => Math.max(most, text.length), 0));

// A column that shows one short text of each row, and sorts by it.
function textColumn(id, title, kind, width, text, key = text) {
  return { id, title, kind, width, key, cell: (row) => html(`td.${kind}`, { title: text(row) }, text(row)) };
}
