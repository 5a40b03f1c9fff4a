// Starts the page, and shows the view that its address names.

/** @import { Address } from "./types.js" */
import { address, follow, go, linkTo } from "./address.js";
import { block, words } from "./data.js";
import { onDecision } from "./decisions.js";
import { dress, fill, find, html } from "./dom.js";
import { gradesPage } from "./grades.js";
import { preparePrinting } from "./paper.js";
import { onPlayerKey } from "./player.js";
import { runPage } from "./results.js";
import { Screen, scoreFields, stacked } from "./screen.js";

const run = block("run");
const page = run ? runPage(run) : gradesPage();
const search = /** @type {HTMLInputElement} */ (find("#search"));
/** @type {Screen} */
let screen;

/** @type {(now: Address, before: Address) => void} */
function show(now, before) {
  const id = now.view ?? (now.student && "class");
  const view = page.views.find((each) => each.id === id) ?? page.views[0];
  const isNew = view !== screen?.view;
  /** @type {(...keys: string[]) => boolean} */
  const changed = (...keys) => isNew || keys.some((key) => now[key] !== before[key]);
  if (isNew) screen = new Screen(view);
  if (changed("class")) fill(find("#summary"), page.summary(now));
  if (changed("class")) showTabs();
  if (changed("q")) fill(find("#banner"), page.banner?.(now));
  if (search.value !== (now.q ?? "")) search.value = now.q ?? "";
  screen.show(changed);
  // A link that leads to a result must show it. The keys keep the table in view.
  if (stacked.matches && isNew && (now.result || now.student || now.matter)) find("#detail").scrollIntoView();
}

function showTabs() {
  const tabs = page.views.map((view) => {
    const attributes = {
      href: linkTo({ view: view.id, class: address().class }),
      "aria-current": view === screen.view ? "page" : null,
    };
    return html("a", attributes, view.title, view.count && [" ", html("b", {}, view.count())]);
  });
  fill(find("#views"), tabs.length > 1 && tabs);
}

/** Enter in a decision's form goes on to the next form of the panel, or else to the next row. @param {SubmitEvent} event */
function onSubmit(event) {
  event.preventDefault();
  const fields = scoreFields();
  const following = fields[fields.findIndex((field) => field.form === event.target) + 1];
  if (!following) screen.move(1);
  const field = following ?? scoreFields()[0];
  field?.focus();
  field?.select();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.key === "Escape" && event.target !== search) screen.close();
  else if (!stacked.matches) screen.onKey(event);
}

document.title = page.title;
fill(find("h1"), page.title);
dress(document.body, { onkeydown: onKey }, page.toolbar);
dress(find("#views"), { "aria-label": words.views });
dress(find("#filters"), { "aria-label": words.filters });
dress(find("#list"), { "aria-label": words.results });
dress(find("#detail"), { "aria-label": words.details, onsubmit: onSubmit, onkeydown: onPlayerKey });
dress(search, {
  "aria-label": words.search,
  placeholder: words.searchResults,
  oninput: () => go({ q: search.value }, "replaceState"),
});
follow(show);
onDecision(() => {
  screen.refresh();
  showTabs();
});
addEventListener("resize", () => screen.table.redraw());
preparePrinting(() => [screen.view, screen.table.rows, screen.describe()]);
