// What a regex selects, in each dialect.

import { announce, button, card, emptyState, field, textInput } from "../../lib/controls.js";
import { count, h, number } from "../../lib/dom.js";
import { badge, spelled } from "../../lib/findings.js";
import { exampleChips, textBox } from "../../lib/form.js";
import { part, remark, topicPager } from "../../lib/judgement.js";
import { live } from "../../lib/live.js";
import { patterns } from "./examples.js";

/** @import { App } from "../../main.js" */
/** @import { Piece } from "../../lib/findings.js" */
/** @import { Window } from "../../lib/judgement.js" */
/** @import { Fields } from "../../lib/share.js" */

/**
 * @typedef {object} Dialect
 * @property {keyof typeof dialects} id
 * @property {number} selected
 * @property {{message: string, text: string, carets: string} | null} refusal
 * @property {string} unchecked
 * @property {string} hidden
 * @property {{message: string, pattern: string, label: string}[]} hints
 * @property {string[]} notes
 */
/** @typedef {{dialects: Dialect[], rows: {name: Piece[], outcomes: (keyof typeof outcomes)[]}[], window: Window, unchecked: number}} Answer */

const dialects = {
  java: { title: "Java", usedBy: "Consumers, Streams and Connect" },
  re2: { title: "RE2", usedBy: "The broker, for a SubscriptionPattern" },
  librdkafka: { title: "librdkafka", usedBy: "Python, Go and .NET clients built on it" },
};

const outcomes = {
  selected: () => badge("fine", "Selected"),
  hidden: () => badge("note", "Hidden"),
  near: () => badge("warning", "Near miss"),
  missed: () => h("span", { class: "help" }, "No"),
  unanswered: () => h("span", { class: "help", role: "img", "aria-label": "No answer" }, "–"),
};

/** @param {Dialect} dialect @param {number} total */
const score = ({ refusal, unchecked, selected }, total) => (refusal ? "Refuses it" : unchecked ? "Unchecked" : `${number(selected)} of ${number(total)}`);

/** @param {Answer} answer */
function outcomeTable(answer) {
  return h("div", { class: "table-frame" }, h("table", { class: "table streams-outcomes" },
    h("thead", {}, h("tr", {}, ["Topic", ...answer.dialects.map(({ id }) => dialects[id].title)].map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", {}, answer.rows.map((row) => h("tr", {},
      h("th", { scope: "row" }, spelled(row.name)), row.outcomes.map((outcome) => h("td", {}, outcomes[outcome]())))))));
}

/** @param {Dialect} dialect @param {(pattern: string) => void} use */
function remarksOn({ id, refusal, unchecked, hidden, hints, notes }, use) {
  const remarks = [
    refusal && remark("error", h("p", {}, refusal.message),
      h("pre", { class: "listing" }, refusal.text, "\n", h("span", { class: "streams-caret", "aria-hidden": true }, refusal.carets))),
    unchecked && remark("unchecked", h("p", {}, unchecked)),
    ...hints.map(({ message, pattern, label }) => remark("warning", h("p", {}, message),
      h("p", { class: "suggestion" }, "Try", h("code", {}, label), button("Use", { class: "button small", "aria-label": `Use ${label}`, onclick: () => use(pattern) })))),
    hidden && remark("note", h("p", {}, `It matches ${hidden}, but the consumer hides internal topics.`)),
    ...notes.map((note) => remark("note", h("p", {}, note))),
  ].filter(Boolean);
  return remarks.length > 0 && part(`In ${dialects[id].title}`, [], h("div", { class: "part-body streams-remarks" }, remarks));
}

/** @param {App} app */
export function mountPattern(app) {
  let offset = 0;
  let chosen = "java";
  /** @param {number} next */
  function turnTo(next) {
    offset = next;
    refresh();
  }

  const pattern = textInput({ id: "streams-pattern", placeholder: "orders\\..*", oninput: () => turnTo(0) });
  const topics = textBox(app, { id: "streams-names", label: "Topics", rows: 10, placeholder: "One on each line", hint: "Leave this empty to use the existing topics." }, () => turnTo(0));
  const internal = h("input", { type: "checkbox", id: "streams-internal", onchange: () => turnTo(0) });
  const result = h("div");

  /** @param {Dialect} dialect @param {number} total */
  const tile = (dialect, total) => h("button", { type: "button", "data-key": dialect.id, "aria-pressed": dialect.id === chosen, onclick: () => {
    chosen = dialect.id;
    refresh();
  } }, h("span", {}, dialects[dialect.id].title), h("strong", { class: dialect.refusal ? "streams-refuses" : undefined }, score(dialect, total)), h("small", {}, dialects[dialect.id].usedBy));

  const refresh = live(result, {
    op: "match",
    request: () => (pattern.value ? { settings: app.settings(), pattern: pattern.value, topics: topics.get(), includeInternal: internal.checked, offset } : null),
    render(/** @type {Answer} */ answer) {
      const { total } = answer.window;
      announce(answer.dialects.map((dialect) => `${dialects[dialect.id].title}: ${score(dialect, total)}.`).join(" "));
      return [
        h("div", { class: "streams-dialects", role: "group", "aria-label": "Dialect" }, answer.dialects.map((dialect) => tile(dialect, total))),
        remarksOn(answer.dialects.find(({ id }) => id === chosen) ?? answer.dialects[0], (other) => {
          app.undoable(() => {
            pattern.value = other;
          });
          pattern.focus();
          turnTo(0);
        }),
        h("div", { class: "part streams-flush" },
          total > 0 ? outcomeTable(answer) : h("p", { class: "card-body hint" }, "List some topics to see which it selects."), topicPager(answer.window, turnTo),
          answer.unchecked > 0 && h("p", { class: "card-body hint" }, `Left out: ${count(answer.unchecked, "value")} that could not be worked out.`)),
      ];
    },
    empty: () => emptyState("See what a regex selects", "Java, the broker and librdkafka each read a pattern in their own way. You get all three answers, and the topics that the pattern almost matches.",
      button("Show an example", { onclick: () => show(patterns[0]) })),
  });

  /** @param {Fields} fields */
  function restore(fields) {
    pattern.value = fields.pattern ?? "";
    topics.set(fields.topics ?? "");
    internal.checked = fields.internal === "true";
    chosen = fields.dialect ?? "java";
  }

  /** @param {{fields: Fields}} example */
  function show({ fields }) {
    app.undoable(() => restore(fields));
    turnTo(0);
  }

  return {
    element: h("div", { class: "split" },
      card("Subscription", [app.undoButtons()], h("div", { class: "card-body stack" }, exampleChips(patterns, show), field("Pattern", pattern), topics.element,
        h("label", { class: "streams-check" }, internal, h("span", {}, "Include internal topics, as with ", h("code", {}, "exclude.internal.topics=false"))))),
      card("What it selects", [], result)),
    refresh,
    restore,
    save: () => ({ pattern: pattern.value, topics: topics.get(), internal: String(internal.checked), dialect: chosen }),
  };
}
