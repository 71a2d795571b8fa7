// Redrawing in place. What is on the page is changed to match what has just been built, so typed
// text, the caret, the focus, open folds and scroll positions are never disturbed.
//
// An element that has a match on the page is therefore thrown away: a handler should reach the
// page through its event. One that must be itself on the page is marked `data-fresh`. A `data-key`
// tells like elements apart, and a new key starts a control afresh. What is in a `data-slot` is
// left alone.

/** The controls that hold something of a person's which the page has not yet taken in. */
const typedIn = new WeakSet();
const isHeard = (control) => control.handlers?.change || control.handlers?.input;

addEventListener("input", ({ target }) => typedIn.add(target), true);
addEventListener("change", ({ target }) => isHeard(target) && typedIn.delete(target), true);
addEventListener("reset", ({ target }) => {
  for (const control of target.elements) typedIn.delete(control);
});

function dispatch(event) {
  this.handlers[event.type]?.call(this, event);
}

/** Give an element handlers that a redraw can replace. */
export function listen(element, handlers) {
  element.handlers = handlers;
  for (const type of Object.keys(handlers)) element.addEventListener(type, dispatch);
}

const isFresh = (node) => node.hasAttribute?.("data-fresh");

function ownKey(node) {
  if (!node.dataset) return "";
  const label = node.form !== undefined && (node.getAttribute("name") ?? node.ariaLabel);
  return node.dataset.key ?? (node.id || label || "");
}

/** A box with no key of its own is known by the first thing in it that has one. */
const likeness = (node) =>
  `${node.nodeName} ${ownKey(node) || (node.querySelector?.("[data-key]")?.dataset.key ?? "")}`;

function copyAttributes(live, fresh) {
  const isPersons = (name) => name === "open" && live.nodeName === "DETAILS";
  for (const name of live.getAttributeNames())
    if (!fresh.hasAttribute(name) && !isPersons(name)) live.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (live.getAttribute(name) === value || isPersons(name)) continue;
    // The pages' security policy forbids a style attribute.
    if (name === "style") live.style.cssText = value;
    else live.setAttribute(name, value);
  }
}

function update(live, fresh) {
  if (!live.dataset) {
    if (live.data !== fresh.data) live.data = fresh.data;
    return;
  }
  const isControl = ["INPUT", "SELECT", "TEXTAREA"].includes(live.nodeName);
  const state = ["checkbox", "radio"].includes(fresh.type) ? "checked" : "value";
  const wanted = (typedIn.has(live) ? live : fresh)[state];
  copyAttributes(live, fresh);
  // A list's options and a form's controls are among its own keys, by number and by name.
  for (const [key, value] of Object.entries(fresh)) if (!(value instanceof Node)) live[key] = value;
  listen(live, fresh.handlers ?? {});
  if (!fresh.hasAttribute("data-slot")) patchChildren(live, [...fresh.childNodes]);
  if (isControl && live.type !== "file" && live[state] !== wanted) live[state] = wanted;
}

/** Return, for each fresh node, the one on the page that stands for it, or else itself. */
function matches(parent, nodes) {
  const fresh = nodes.filter((node) => !node.isConnected && !isFresh(node));
  const given = new Set(nodes);
  const spare = new Set([...parent.childNodes].filter((e) => !given.has(e) && !isFresh(e)));
  const found = new Map();
  for (const kindOf of [likeness, (node) => !ownKey(node) && node.nodeName]) {
    const kinds = Map.groupBy(spare, kindOf);
    kinds.delete(false);
    for (const node of fresh) {
      const match = found.get(node) ?? kinds.get(kindOf(node))?.shift();
      if (match) found.set(node, match);
      spare.delete(match);
    }
  }
  return nodes.map((node) => found.get(node) ?? node);
}

export function patchChildren(parent, nodes) {
  const kept = matches(parent, nodes);
  const staying = new Set(kept);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const [index, node] of kept.entries()) {
    if (node !== nodes[index]) update(node, nodes[index]);
    // To move an element is to take its focus away, so the others go round that one.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}
