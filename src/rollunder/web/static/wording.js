// The readers of files name keys in their messages. Here those become the words on the screen.

import { capital } from "./dom.js";
import { worded } from "./form.js";
import { nameOf } from "./library.js";

const PHRASES = [
  [/Add a fighter: members = .*/, "Add a fighter, or raise a Count."],
  [/two \[\[sides\]\], each with a name and members/, "two sides"],
  [
    /there is no fighter (".*") here\. Add its sheet first/,
    "$1 is not among your fighters. Remove it, or add its sheet again",
  ],
  [
    /there is no map (".*") here\. Add its file first/,
    "$1 is not among your maps. Choose another, or add it again",
  ],
  [/Raise the maximum in a character file/, "Raise the most on the fighter's own page"],
  [/Equip one on the sheet, or give it one in the encounter/, "Give it one under Details"],
  [/add them under `spells`/, "add them under Details"],
  [/Mark one with > in a grid, or give the map exits = .*/, "Draw one with the Exit tool."],
  [/or give the map exits = .*/, "or draw an exit."],
  [
    /make a door of the likes of (".*"), under the map's `doors`/,
    "click $1 on the map and make a door of it",
  ],
  [/Give the map windows = false if not/, "If not, untick “Openings are windows” under the map"],
  [/The encounter's `light` says/, "Light says"],
  [/yards_per_square/, "the map's Scale"],
  [/The map has no `exits`/, "The map has no exit"],
  [/is not under \[skills\]/, "is not among its skills"],
  [/this key is required\.( Add it\.)?/, "this is needed."],
  [/give that side fallen = "spare" if not/, "if not, set “If it wins” under its plan"],
  [/Name one under the map's `doors` to make it a door/, "Click one on the map to make it a door"],
  [
    /`sheet` prints its defenses without DB; a fight/,
    "its defenses are shown without DB, and a fight",
  ],
  [/--by skill: /, ""],
  [/\[(-?[\d.]+), (-?[\d.]+)\]/g, "($1, $2)"],
];
const FIELD = /^(?:the (?:encounter|fighter): )(?:([a-z_]+(?:\[\d+\])?(?:\.[^:]+)?): )?(.*)$/s;
const UNSPOKEN = ["sides", "members", "given"];

/** `labels` has the label of each key, in any depth of `fields`. */
export function labelsOf(...tables) {
  const labels = new Map();
  const add = (fields) => {
    for (const [key, field] of Object.entries(fields))
      if (!labels.has(key)) labels.set(key, field.label);
    for (const field of Object.values(fields)) if (field.fields) add(field.fields);
  };
  tables.forEach(add);
  return labels;
}

function placeOf(path, data, labelOf) {
  const steps = [];
  let here = data;
  for (const step of path.split(".")) {
    const [, key, number] = step.match(/^(.*?)(?:\[(\d+)\])?$/);
    here = here?.[key];
    if (number) here = Object.values(here ?? {})[number - 1];
    const name =
      number && here && (key === "members" ? nameOf(here) : (here.name ?? here.label ?? here.use));
    if (name) steps.push(name);
    else if (number) steps.push(`${key === "sides" ? "Side" : labelOf(key)} ${number}`);
    else if (!UNSPOKEN.includes(key)) steps.push(labelOf(key));
  }
  return steps.join(" › ");
}

/** Put a message about some data in the words of the page that edits it. */
export function inScreenWords(message, data, labels) {
  const labelOf = (key) => labels.get(key) ?? worded(key);
  const [, path, own = message] = message.match(FIELD) ?? [];
  const said = PHRASES.reduce((text, [old, words]) => text.replace(old, words), own)
    .replace(/^"(\w+)" has no effect/, (_, key) => `“${labelOf(key)}” has no effect`)
    .replace(/`(\w+)`/g, (_, key) => `“${labelOf(key)}”`)
    .replace(/\b([a-z_]+) = /g, (_, key) => `“${labelOf(key)}”: `);
  const place = path && placeOf(path, data, labelOf);
  return place ? `${place}: ${said}` : capital(said);
}
