// Ways to make elements. A user's text goes through them alone, so it cannot become markup.

/** @import { Content, Summary } from "./types.js" */
import { meanings, words } from "./data.js";

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/** One of the elements that the page always has. @param {string} selector */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {(content: Content) => (Node | string)[]} */
function nodesOf(content) {
  if (Array.isArray(content)) return content.flatMap(nodesOf);
  if (content instanceof Node) return [content];
  return content || content === 0 ? [String(content)] : [];
}

/** @type {(element: Element, ...content: Content[]) => void} */
export const fill = (element, ...content) => element.replaceChildren(...nodesOf(content));

/** @type {<E extends Element>(element: E, attributes: Attributes, content?: Content) => E} */
export function dress(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (value !== undefined && value !== null) element.setAttribute(name, String(value));
  }
  for (const node of nodesOf(content)) element.append(node);
  return element;
}

/**
 * `html("td.number", { title }, text)`
 * @type {(selector: string, attributes?: Attributes, ...content: Content[]) => HTMLElement}
 */
export function html(selector, attributes = {}, ...content) {
  const [tag, ...classes] = selector.split(".");
  const made = dress(document.createElement(tag), attributes, content);
  made.classList.add(...classes.filter(Boolean));
  return made;
}

/** @type {(tag: string, attributes?: Attributes, ...content: Content[]) => SVGElement} */
export function svg(tag, attributes = {}, ...content) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/** @param {Attributes} attributes */
export const input = (attributes) => dress(document.createElement("input"), attributes);

/** @type {(attributes: Attributes, options: [value: string, title: string][], chosen: string) => HTMLSelectElement} */
export function menu(attributes, options, chosen) {
  const choices = options.map(([value, title]) => new Option(title, value, false, value === chosen));
  return dress(document.createElement("select"), attributes, choices);
}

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

/**
 * Makes the button stand for the action of this name, in its icon and its label.
 * @type {(button: HTMLElement, name: keyof typeof ICONS) => HTMLElement}
 */
export function showAction(button, name) {
  fill(button, svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[name] })));
  return dress(button, { title: words[name], "aria-label": words[name], "data-action": name });
}

/** @type {(name: keyof typeof ICONS, onclick: () => unknown) => HTMLElement} */
export const iconButton = (name, onclick) => showAction(html("button.icon", { onclick }), name);

/** @type {(name: string, onclick: () => unknown, title?: string) => HTMLElement} */
export function textButton(name, onclick, title = words[name]) {
  return html("button.action", { type: "button", "data-action": name, onclick }, title);
}

/** A status is in English, and has its meaning as a hint. @type {(text: string, tone: string) => HTMLElement} */
export const badge = (text, tone) =>
  html(`span.badge.${tone}`, { lang: meanings[text] && "en", title: meanings[text] }, text);

/** @type {(title: string, ...content: Content[]) => HTMLElement} */
export const titled = (title, ...content) => html("div.part", {}, html("h3", {}, title), content);

/** @type {(title: string, ...content: Content[]) => HTMLElement} */
export const closed = (title, ...content) => html("details", {}, html("summary", {}, title), content);

/** @param {Summary} summary */
export const summaryOf = (summary) => summary.map(([tone, text]) => html(`span.${tone}`, {}, text));

/** @param {string} text */
const factWidth = ({ length }) => (length > 28 ? "long" : length > 13 ? "middling" : "");

/** @param {[name: string, value: string | undefined][]} pairs */
export function factList(pairs) {
  const facts = pairs.flatMap(([name, value]) =>
    value ? [html(`div.${factWidth(value)}`, {}, html("dt", {}, name), html("dd", {}, value))] : [],
  );
  return facts.length > 0 && html("dl.facts", {}, facts);
}

// A diagnostic's first line, or a quoted line together with its carets.
const STANDING_OUT = /^((?:error|warning)\[.*$|\d+ \|.*\n +\| +\^+$\n?)/m;

/** An error report, with each diagnostic's first line and its carets made to stand out. @param {string} text */
export function reportText(text) {
  let tone = "bad";
  const parts = text.split(STANDING_OUT).map((part, index) => {
    if (index % 2 === 0) return part;
    if (/^\d/.test(part)) return excerpt(part, tone);
    tone = part.startsWith("error") ? "bad" : "doubt";
    return html(`b.${tone}`, {}, part);
  });
  return html("pre.report", {}, parts);
}

/** The two lines scroll as one, since wrapping would part them. @type {(lines: string, tone: string) => HTMLElement} */
function excerpt(lines, tone) {
  const carets = lines.indexOf("\n") + 1;
  return html("span.excerpt", { tabindex: 0 }, lines.slice(0, carets), html(`b.${tone}`, {}, lines.slice(carets)));
}
