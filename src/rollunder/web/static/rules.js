// The switches for packs and single rules. The server says what each list of names comes to.

import { call, Refusal } from "./api.js";
import { button, capital, checkbox, h, patch, toast } from "./dom.js";
import { Judge } from "./judge.js";

/** The encounter in which a switch is measured, as JSON, and what has been measured in it. */
let encounter = null;
const measures = new Map();
let redraw = () => {};
let asked = 0;

/** Offer to measure each switch in this encounter. What was measured in any other is dropped. */
export function measureIn(plan) {
  if (JSON.stringify(plan) === encounter) return;
  encounter = JSON.stringify(plan);
  for (const { judge } of measures.values()) judge.stop();
  measures.clear();
  redraw();
}

function measureButton(name, on, rules) {
  const onclick = ({ target }) => {
    // A pack's answer comes after its rules, which would push it out of sight.
    target.parentElement.querySelector(":scope > details")?.removeAttribute("open");
    measures.get(name)?.judge.stop();
    if (measures.delete(name)) return redraw();
    const judge = new Judge({ encounter: JSON.parse(encounter), rules }, () => redraw());
    measures.set(name, { judge, heading: `If ${name} is switched ${on ? "off" : "on"}` });
    judge.play();
  };
  const label = measures.has(name) ? "Close" : "Measure";
  return (
    encounter &&
    button(label, onclick, {
      class: "quiet",
      "aria-label": `${label} ${name}`,
      "data-key": `measure ${name}`,
    })
  );
}

const measured = (name) =>
  measures.has(name) &&
  h(
    "div",
    { class: "measured stack", "data-key": `measured ${name}` },
    h("strong", {}, measures.get(name).heading),
    measures.get(name).judge.view({ folded: true }),
  );

/** Draw the switches for a list of rule names, and call `onChange` with each new list. */
export async function drawRules(parent, names, onChange) {
  const turn = ++asked;
  const { packs, rules } = await call("POST", "rules", { rules: names });
  if (turn !== asked) return;

  async function change(wanted) {
    // It counts at once, since Start, Save or another switch may come before the server's reply.
    const before = names;
    names = wanted;
    redraw = () => {};
    onChange(wanted);
    try {
      await drawRules(parent, wanted, onChange);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      toast(error.message);
      onChange(before);
      await drawRules(parent, before, onChange);
    }
  }

  /** A rule that was ticked by itself stays on when its pack comes on. */
  function switchPack(pack, on) {
    const isOwn = (name) => name.replace(/^-/, "").split(".")[0] === pack.name;
    const others = names.filter((name) => !isOwn(name) || (on && name.startsWith(`${pack.name}.`)));
    change(on ? [...others, pack.name] : others);
  }

  function switchRule(rule, on) {
    const [wanted, opposite] = on ? [rule.id, `-${rule.id}`] : [`-${rule.id}`, rule.id];
    const others = names.filter((name) => name !== opposite);
    const withPack =
      names.includes(rule.pack) || packs.some((p) => p.fixed && p.name === rule.pack);
    const isUsual = on === (withPack && !rule.optional);
    change(isUsual && others.length < names.length ? others : [...others, wanted]);
  }

  const ruleSwitch = (rule) =>
    h(
      "div",
      { class: "rule", "data-key": `rule ${rule.id}` },
      checkbox(
        h(
          "span",
          {},
          rule.summary,
          h("span", { class: "muted" }, ` ${rule.id} · ${rule.source}`),
          rule.overruled && [" ", h("span", { class: "tag" }, rule.overruled)],
        ),
        {
          checked: rule.on,
          "data-key": rule.id,
          onchange: ({ target }) => switchRule(rule, target.checked),
        },
      ),
      measureButton(rule.id, rule.on, [rule.on ? `-${rule.id}` : rule.id]),
      measured(rule.id),
    );

  function packSection(pack) {
    const own = rules.filter((rule) => rule.pack === pack.name);
    const on = names.includes(pack.name);
    return h(
      "div",
      { class: "pack", "data-key": `pack ${pack.name}` },
      h("input", {
        type: "checkbox",
        "aria-label": `The ${pack.name} pack`,
        "data-key": pack.name,
        checked: pack.fixed || on,
        disabled: pack.fixed,
        onchange: ({ target }) => switchPack(pack, target.checked),
      }),
      h(
        "details",
        {},
        h(
          "summary",
          {},
          h("strong", {}, `${capital(pack.name)} `),
          h(
            "span",
            { class: "tag" },
            `${own.filter((rule) => rule.on).length} of ${own.length} on`,
          ),
          h("span", { class: "muted" }, ` ${pack.summary}`),
        ),
        own.map(ruleSwitch),
      ),
      !pack.fixed && measureButton(pack.name, on, [on ? `-${pack.name}` : pack.name]),
      measured(pack.name),
    );
  }

  redraw = () => patch(parent, packs.map(packSection));
  redraw();
}
