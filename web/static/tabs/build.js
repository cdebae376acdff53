// Build a name: a form made from the convention's fields.

import { announce, button, card, copy, emptyState, field, select, textInput } from "../lib/controls.js";
import { count, fill, h, number } from "../lib/dom.js";
import { badge, spelled } from "../lib/findings.js";
import { icon } from "../lib/icons.js";
import { findingsPart, part } from "../lib/judgement.js";
import { live } from "../lib/live.js";

/** @import { App, Tab } from "../main.js" */
/** @import { Piece } from "../lib/findings.js" */
/** @import { IconName } from "../lib/icons.js" */
/** @import { Judgement } from "../lib/judgement.js" */

/** @typedef {{name: string, optional: boolean, vocabulary: string[], description: string, form: string, example: string, fault: string}} Field */
/** @typedef {{id: keyof typeof limits, added: number, room: number, limit: number, fits: boolean}} Allowance */
/** @typedef {{name: string, verdict: keyof typeof tones, phrase: string, taken: boolean, compared: boolean, judgement: Judgement}} Built */
/**
 * @typedef {object} Answer
 * @property {string[]} templates
 * @property {number} template
 * @property {boolean} advice
 * @property {Field[]} fields
 * @property {{field: string, text: Piece[], absent: boolean, faulty: boolean}[]} parts
 * @property {number} length
 * @property {Allowance[]} budget
 * @property {Built | null} built
 */

/** @satisfies {Record<string, IconName>} */
const tones = { fine: "fine", risky: "warning", unconventional: "error", refused: "error" };

const limits = {
  broker: { title: "The broker", shape: "<name>", prefix: "" },
  cluster: { title: "The cluster's max-length", shape: "<name>", prefix: "" },
  streams: { title: "Kafka Streams", shape: "<id>-<name>-repartition", prefix: "application.id" },
  mirror: { title: "MirrorMaker", shape: "<alias>.<name>", prefix: "alias" },
  move: { title: "A move between log directories", shape: "<name>", prefix: "" },
};

/** @param {Allowance} allowance @param {number} length @param {number} scale The characters that a full bar stands for. */
function budgetBar({ id, added, room, limit, fits }, length, scale) {
  const { title, shape, prefix } = limits[id];
  /** @param {string} kind @param {number} characters */
  const stretch = (kind, characters) => {
    const element = h("span", { class: `build-${kind}` });
    element.style.setProperty("flex-grow", String(characters));
    return characters > 0 && element;
  };
  const bar = h("div", { class: "build-bar", "aria-hidden": true }, stretch("used", length), stretch("added", added), stretch("room", room));
  bar.style.setProperty("width", `${(100 * limit) / scale}%`);
  const left = prefix ? `Room for an ${prefix} of ${count(room, "character")}` : `${number(room)} left of ${limit}`;
  const over = prefix ? `No room for any ${prefix}` : `${number(-room)} over ${limit}`;
  return h("div", { class: fits ? "build-limit" : "build-limit build-over", "data-limit": id },
    h("p", {}, h("span", {}, title, " ", prefix && h("code", {}, shape)), h("strong", {}, !fits && icon("warning"), fits ? left : over)), bar);
}

/** @param {Answer} answer */
function budget({ budget, length }) {
  const scale = Math.max(...budget.map(({ limit }) => limit));
  const key = [["used", "the name"], ["added", "what the tool adds"], ["room", "room"]];
  return part(`Length: ${count(length, "character")}`, [h("p", { class: "build-key", "aria-hidden": true }, key.map(([kind, text]) => h("span", {}, h("i", { class: `build-${kind}` }), text)))],
    h("div", { class: "part-body" }, budget.map((allowance) => budgetBar(allowance, length, scale))));
}

/** @param {Answer} answer */
function status({ built, parts }) {
  if (!built) {
    const isWrong = parts.some(({ faulty }) => faulty);
    return [isWrong ? badge("error", "A field is wrong") : badge("unchecked", "Not finished"), h("span", { class: "hint" }, "The name is checked when every field is valid.")];
  }
  const comparison = built.compared ? "Compared with the existing topics." : "Not compared with a cluster: add its topics under Existing topics.";
  return built.taken
    ? [badge("error", "Taken"), h("span", { class: "hint" }, "An existing topic has this name.")]
    : [badge(tones[built.verdict], built.phrase), h("span", { class: "hint" }, comparison)];
}

/** A name that cannot be used as it is can still be copied, but that is not the next step. @param {Built | null} built @param {() => void} edit */
function nextSteps(built, edit) {
  const copyName = () => copy(built?.name ?? "", "Name copied.");
  if (built && (built.taken || tones[built.verdict] === "error" || built.judgement.tone === "error")) {
    return [button("Copy anyway", { class: "button quiet", "data-key": "copy", onclick: copyName }, "copy"),
      button("Change the name", { class: "button primary", onclick: edit })];
  }
  return [button("Copy name", { class: "button primary", "data-key": "copy", disabled: !built, onclick: copyName }, "copy")];
}

/** @param {Answer} answer @param {() => void} edit */
function preview(answer, edit) {
  const name = answer.built?.name;
  const verdict = status(answer);
  announce(`${name ?? "The name"}: ${verdict[0].textContent}`);
  return h("div", { class: "card-body stack" },
    h("div", { class: "build-name" }, answer.parts.map(({ field, text, absent, faulty }) =>
      h("span", { class: `build-part${field ? " build-field" : ""}${absent ? " build-absent" : ""}${faulty ? " build-faulty tone-error" : ""}` },
        absent ? h("code", {}, "…") : spelled(text), field && h("small", {}, field)))),
    h("div", { class: "build-status" }, verdict, h("div", { class: "tools" }, nextSteps(answer.built, edit))));
}

/** @param {HTMLElement} panel @param {App} app @returns {Tab} */
export function mount(panel, app) {
  /** @type {Map<string, string>} */
  let values = new Map();
  let template = 0;
  /** @type {Field[]} */
  let fields = [];
  /** What the controls were made from. They are kept while it holds, so that typing goes on undisturbed. */
  let madeFrom = "";
  const form = h("div", { class: "card-body stack" }, h("p", { class: "hint" }, "The fields of the convention will be here."));
  const result = h("div");

  /** @param {Field} spec @param {number} i */
  function control({ name, optional, vocabulary, description, form, example }, i) {
    const value = values.get(name) ?? "";
    const attributes = { id: `build-field-${i}`, name, oninput: () => {
      values.set(name, input.value);
      update();
    } };
    const words = [...new Set(["", ...vocabulary, value])];
    const input = vocabulary.length > 0
      ? select(words.map((word) => [word, word || (optional ? "None" : "Choose…")]), attributes)
      : textInput({ ...attributes, placeholder: example });
    input.value = value;
    const element = field(optional ? `${name} (optional)` : name, input, [description, !vocabulary.length && `Write ${form}.`].filter(Boolean).join(" "));
    input.after(h("p", { class: "build-fault", id: `${input.id}-fault` }));
    input.setAttribute("aria-describedby", `${input.id}-fault ${input.getAttribute("aria-describedby") ?? ""}`);
    return element;
  }

  /** @param {Answer} answer */
  function templateChoice({ templates, template: chosen, advice }) {
    if (templates.length === 1) {
      return h("div", { class: "field" }, h("p", { class: "listing" }, h("code", {}, templates[0])),
        advice && h("p", { class: "hint" }, "No convention is set, so this is the recommended one. Choose your own above."));
    }
    const choice = select(templates.map((text, i) => [String(i), text]), { id: "build-template", oninput: () => {
      template = Number(choice.value);
      update();
    } });
    choice.value = String(chosen);
    return field("Template", choice);
  }

  /** @param {Answer} answer */
  function showForm(answer) {
    ({ fields, template } = answer);
    const shape = JSON.stringify([answer.templates, template, answer.advice, fields.map((spec) => ({ ...spec, fault: "" }))]);
    if (shape !== madeFrom) {
      const focused = form.contains(document.activeElement) && document.activeElement?.id;
      fill(form, templateChoice(answer), fields.map(control));
      if (focused) document.getElementById(focused)?.focus();
      madeFrom = shape;
    }
    fields.forEach(({ fault }, i) => {
      form.querySelector(`#build-field-${i}`)?.setAttribute("aria-invalid", String(fault !== ""));
      form.querySelector(`#build-field-${i}-fault`)?.replaceChildren(...(fault ? [icon("error"), fault] : []));
    });
  }

  const update = live(result, {
    op: "build",
    request: () => ({ settings: app.settings(), template, values: Object.fromEntries(values) }),
    render: (/** @type {Answer} */ answer) => {
      showForm(answer);
      return [preview(answer, () => document.getElementById("build-field-0")?.focus()), answer.built && findingsPart(answer.built.judgement), budget(answer)];
    },
    empty: () => emptyState("Build a name"),
  });

  /** @param {[string, string][]} entries */
  function setValues(entries) {
    values = new Map(entries);
    madeFrom = "";
  }

  /** @param {string} label @param {(field: Field) => string} valueOf */
  const filler = (label, valueOf) => button(label, { class: "button quiet", onclick: () => {
    app.undoable(() => setValues(fields.map((spec) => [spec.name, valueOf(spec)])));
    update();
  } });

  panel.append(h("div", { class: "split" },
    card("Fields", [app.undoButtons(), filler("Fill in an example", ({ example }) => example), filler("Clear", () => "")], form), card("Name", [], result)));

  const prefix = "field:";
  return {
    refresh: update,
    save: () => ({ template: String(template), ...Object.fromEntries(fields.map(({ name }) => [prefix + name, values.get(name) ?? ""])) }),
    restore(saved) {
      template = Number(saved.template) | 0;
      setValues(Object.entries(saved).filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value ?? ""]));
    },
  };
}
