// Building elements. Text only ever goes in as text, so a name cannot become markup.

import { listen, patchChildren } from "./patch.js";

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  const handlers = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) handlers[name.slice(2)] = value || undefined;
    else if (name === "style") Object.assign(element.style, value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  listen(element, handlers);
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(3).filter((child) => child || child === 0);

export const h = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const asNode = (child) => (child instanceof Node ? child : new Text(child));

/** Redraw an element's children in place, losing nothing that a person has done: see patch.js. */
export const patch = (parent, ...children) => patchChildren(parent, present(children).map(asNode));

/** Put new content in an element, as when a dialog opens. To redraw, use `patch`. */
export function show(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...present(children));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
export const sideClass = (side) => `side-${side % 4}`;
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A share as a percentage, where rare is not shown as never, nor likely as certain. */
export function percent(share, digits = 0) {
  const step = 10 ** -digits;
  if (share > 0 && 100 * share < step / 2) return `<${step}%`;
  if (share < 1 && 100 * share >= 100 - step / 2) return `>${100 - step}%`;
  return `${(100 * share).toFixed(digits)}%`;
}

export const bar = (...parts) =>
  h(
    "span",
    { class: "share" },
    parts.map(([share, kind]) => h("span", { class: kind, style: { width: `${100 * share}%` } })),
  );

export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", onclick, ...attributes }, label);

export const field = (label, control) => h("label", {}, label, control);

export const checkbox = (label, attributes) =>
  h("label", { class: "check" }, h("input", { type: "checkbox", ...attributes }), label);

/** A list of [value, label] pairs. A chosen value that is not among them is added. */
export function select(choices, chosen, attributes = {}) {
  const same = (value) => String(value) === String(chosen);
  const all = choices.some(([value]) => same(value))
    ? choices
    : [...choices, [chosen, String(chosen)]];
  const option = ([value, label]) => h("option", { value, selected: same(value) }, label);
  return h("select", attributes, all.map(option));
}

/** Pair each name with a label for it, as `select` takes them. */
export const pairs = (names) => names.map((name) => [name, capital(name)]);

export const bullets = (lines) =>
  h(
    "ul",
    { class: "bullets" },
    lines.map((line) => h("li", {}, line)),
  );

/** A heading that starts with ">" marks a column of numbers, as the server's do. It may be a list. */
export function dataTable(headings, rows, attributes = {}) {
  const parts = headings.map((each) => [each].flat());
  const isNumber = (n) => parts[n][0].startsWith(">");
  const cell = (tag, more) => (content, n) =>
    h(tag, { class: isNumber(n) && "number", ...more }, content);
  const titles = parts.map(([first, ...rest]) => [first.replace(/^>/, ""), rest]);
  const head = h("tr", {}, titles.map(cell("th", { scope: "col" })));
  const body = rows.map((cells) => h("tr", {}, cells.map(cell("td"))));
  return h("table", attributes, h("thead", {}, head), h("tbody", {}, body));
}

export const scrolling = (label, content) =>
  h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": label }, content);

export const saveFile = (blob, name) =>
  h("a", { href: URL.createObjectURL(blob), download: name }).click();

let fading;
export function toast(message) {
  const box = byId("toast");
  // A modal dialog covers all that is outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => box.replaceChildren(), 3000 + 50 * message.length);
}
