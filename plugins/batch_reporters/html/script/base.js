// What every view uses: the data, the reader's words, and ways to make elements.

const find = (selector) => document.querySelector(selector);
const block = (name) => JSON.parse(document.getElementById(name).textContent);
const report = block("report");
const words = block("words");

const say = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const points = (number) => String(Math.round(number * 100) / 100);
const compare = new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;
const tidy = (children) => children.flat(Infinity).filter((child) => child || child === 0);

// `html("td.number", { title }, text)`. A child that is a string is always text, and an empty one is left out.
function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = dress(document.createElement(tag), attributes, children);
  made.classList.add(...classes.filter(Boolean));
  return made;
}

function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function dress(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value !== undefined && value !== null) element.setAttribute(name, value);
  }
  element.append(...tidy(children));
  return element;
}

const fill = (element, ...children) => element.replaceChildren(...tidy(children));

const ICONS = {
  play: "M5 2.5v11l9-5.5z",
  pause: "M4 3h3v10H4zM9 3h3v10H9z",
  toStart: "M3 3h2v10H3zM13 3v10L5.5 8z",
  toEnd: "M11 3h2v10h-2zM3 3v10l7.5-5z",
  stepBack: "M10 2.6 11.4 4l-4 4 4 4-1.4 1.4L4.6 8z",
  stepOn: "M6 2.6 4.6 4l4 4-4 4L6 13.4 11.4 8z",
  previous: "M2.6 10 4 11.4l4-4 4 4 1.4-1.4L8 4.6z",
  next: "M2.6 6 4 4.6l4 4 4-4L13.4 6 8 11.4z",
  close: "M4.2 3 8 6.8 11.8 3 13 4.2 9.2 8l3.8 3.8-1.2 1.2L8 9.2 4.2 13 3 11.8 6.8 8 3 4.2z",
  toList: "M2 3h12v2H2zM2 7h12v2H2zM2 11h12v2H2z",
};

// Makes the button stand for the action of this name, in its icon and its label.
function showAction(button, name) {
  fill(button, svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[name] })));
  return dress(button, { title: words[name], "aria-label": words[name], "data-action": name });
}

const iconButton = (name, onclick) => showAction(html("button.icon", { onclick }), name);
const badge = (status, tone) => html(`span.badge.${tone}`, { lang: "en", title: words.meanings[status] }, status);
const titled = (title, ...content) => html("div.part", {}, html("h3", {}, title), content);

const factWidth = ({ length }) => (length > 28 ? "long" : length > 13 ? "middling" : "");

function factList(pairs) {
  const known = pairs.filter(([, value]) => value);
  const facts = known.map(([name, value]) => html(`div.${factWidth(value)}`, {},
    html("dt", {}, name), html("dd", {}, value)));
  return known.length > 0 && html("dl.facts", {}, facts);
}

// An error report, with each diagnostic's first line and its carets made to stand out.
function reportText(text) {
  const parts = text.split(/^((?:error|warning)\[.*|[ \d]*\| +\^+.*)$/m);
  let tone = "bad";
  return html("pre.report", {}, parts.map((part, index) => {
    if (index % 2 === 0) return part;
    if (/^\w+\[/.test(part)) tone = part.startsWith("error") ? "bad" : "doubt";
    return html(`b.${tone}`, {}, part);
  }));
}

// A text as the search compares it: in one case and one Unicode form, with Ё as Е.
const folded = (text) => text.normalize("NFKC").toUpperCase().replaceAll("Ё", "Е");
