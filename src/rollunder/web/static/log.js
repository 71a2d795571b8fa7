// The log. Each line is [second, tone, text].

import { button, h, patch } from "./dom.js";

const LINES_IN_A_VIEW = 60;

/** `onEarlier` fetches the whole log, where only its end was sent. */
export function drawLog(parent, lines, onEarlier) {
  const paragraphs = lines.map(([second, tone, text], index) => [
    second !== lines[index - 1]?.[0] &&
      h("h2", {}, second ? `Second ${second}` : "Before the fight"),
    h("p", { class: tone }, text),
  ]);
  const isCut = onEarlier && lines.length >= LINES_IN_A_VIEW;
  const isAtEnd = parent.scrollHeight - parent.scrollTop - parent.clientHeight < 40;
  patch(
    parent,
    isCut && button("Show the whole log", onEarlier, { class: "quiet" }),
    lines.length ? paragraphs : h("p", { class: "muted" }, "The log starts here."),
  );
  if (onEarlier && isAtEnd) parent.scrollTop = parent.scrollHeight;
}

/** Return what the latest step added to the log. */
export const news = ({ log, news }) => log.slice(log.length - news).map(([, , text]) => text);

/** Return the texts since the latest maneuver: what has happened in the turn so far. */
export function thisTurn(lines) {
  const start = lines.findLastIndex(([, tone]) => tone === "maneuver");
  return lines
    .slice(Math.max(start, 0))
    .slice(-3)
    .map(([, , text]) => text);
}
