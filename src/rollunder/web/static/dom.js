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
export function select(pairs, chosen, attributes = {}) {
  const same = (value) => String(value) === String(chosen);
  const all = pairs.some(([value]) => same(value)) ? pairs : [...pairs, [chosen, String(chosen)]];
  const option = ([value, label]) => h("option", { value, selected: same(value) }, label);
  return h("select", attributes, all.map(option));
}

let fading;
export function toast(message) {
  const box = byId("toast");
  // A modal dialog covers all that is outside it.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => box.replaceChildren(), 3000 + 50 * message.length);
}
