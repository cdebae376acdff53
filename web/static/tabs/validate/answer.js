// Draws the engine's answer to "check".

import { button, emptyState, notice, pager } from "../../lib/controls.js";
import { h, number } from "../../lib/dom.js";
import { badge, findingItem, prose, spelled, suggestionLine } from "../../lib/findings.js";
import { icon } from "../../lib/icons.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Finding, Piece, Place } from "../../lib/findings.js" */
/** @import { IconName } from "../../lib/icons.js" */
/** @import { Mark } from "./editor.js" */

/** @typedef {{path: string, start: number, end: number, replacement: string, oldName: string, newName: string, safe: boolean}} Fix */
/** @typedef {Finding & {fix: Fix | null}} Fixable */
/** @typedef {{name: Piece[], title: string, tone: IconName, verdict: string, tags: string[], place: Place, remark: string, findings: Fixable[], advice: Fixable[]}} Row */
/**
 * @typedef {object} Answer
 * @property {IconName} tone
 * @property {string} headline
 * @property {string[]} details
 * @property {string[]} notices
 * @property {Record<string, number>} counts
 * @property {string} filter
 * @property {Row[]} rows
 * @property {Finding[]} general
 * @property {number} page
 * @property {number} first
 * @property {number} total
 * @property {Mark[]} marks
 * @property {boolean} hasColumns
 * @property {string} json
 * @property {boolean} jsonCut
 */
/**
 * @typedef {object} Actions
 * @property {(place: Place) => Child} where
 * @property {(fix: Fix) => void} apply
 * @property {(filter: string, page: number) => void} show
 */

/** @type {[filter: string, tone: IconName, label: string][]} */
const filters = [
  ["error", "error", "Errors"], ["warning", "warning", "Warnings"], ["note", "note", "Notes"],
  ["unchecked", "unchecked", "Unchecked"], ["existing", "note", "Already exist"], ["fine", "fine", "Fine"],
];

/** @param {Fixable} finding @param {Actions} actions */
function applyButton({ fix, suggestion }, actions) {
  if (!fix) return null;
  const title = fix.safe ? "Safe: no topic can have the old name." : "Review this edit: the old name may be in use.";
  return button("Apply", { class: "button small", title, "aria-label": `Apply ${suggestion}`, onclick: () => actions.apply(fix) });
}

/** @param {Fixable} advice @param {Actions} actions */
function adviceItem(advice, actions) {
  return h("div", { class: "finding advice tone-advice" }, icon("advice"), h("div", {},
    h("p", { class: "help" }, "Advice from the ", h("a", { class: "rule-link", href: "#reference/presets" }, "recommended convention"), ". ",
      prose(`${advice.message}. ${advice.suggestion ? "" : advice.help}`)),
    suggestionLine(advice, applyButton(advice, actions))));
}

/** @param {Row} row @param {Actions} actions */
function rowItem(row, actions) {
  const { where } = actions;
  const marksOf = (/** @type {Finding} */ finding) => JSON.stringify(finding.name);
  return h("li", { class: `row tone-${row.tone}` },
    h("div", { class: "row-head" },
      h("div", { class: `row-name tone-${row.findings[0]?.severity ?? "unchecked"}` },
        row.title || spelled(row.name), row.tags.map((tag) => h("span", { class: "tag" }, tag))),
      where(row.findings[0]?.place ?? row.place), badge(row.tone, row.verdict)),
    row.remark && h("p", { class: "help" }, prose(row.remark)),
    row.findings.map((finding) => findingItem(finding, {
      named: finding.name.some((piece) => piece.marked) && marksOf(finding) !== marksOf(row.findings[0]),
      where, action: applyButton(finding, actions),
    })),
    row.advice.map((advice) => adviceItem(advice, actions)));
}

/** @param {Answer} answer @param {Actions} actions */
function filterBar(answer, actions) {
  /** @param {string} filter @param {string} tone @param {Child[]} children */
  const chip = (filter, tone, ...children) => h("button", {
    type: "button", class: `chip tone-${tone}`, "data-key": `filter-${filter}`, "aria-pressed": answer.filter === filter, onclick: () => actions.show(filter, 0),
  }, children);
  const present = filters.filter(([filter]) => answer.counts[filter] > 0);
  return present.length > 1 && h("div", { class: "chips", role: "group", "aria-label": "Filter" }, chip("", "", "All"),
    present.map(([filter, tone, label]) => chip(filter, tone, icon(tone), `${label} `, h("span", { class: "tally" }, number(answer.counts[filter])))));
}

/** @param {Answer} answer @param {Actions} actions */
function rowPager({ filter, page, first, rows, total }, actions) {
  const last = first + rows.length;
  return total > rows.length && pager({
    noun: "Names", first: first + 1, last, total,
    back: page > 0 ? () => actions.show(filter, page - 1) : undefined,
    forward: last < total ? () => actions.show(filter, page + 1) : undefined,
  });
}

/** @param {Answer} answer @param {Actions} actions @returns {Child[]} */
export function drawAnswer(answer, actions) {
  const summary = h("div", { class: "summary" },
    h("h3", { class: `tone-${answer.tone}` }, icon(answer.tone), answer.headline),
    answer.details.length > 0 && h("p", { class: "help" }, answer.details.join(" ")),
    answer.notices.map((text) => notice("note", text)),
    !answer.json && filterBar(answer, actions));
  if (answer.json) {
    return [summary, h("pre", { class: "json" }, answer.json),
      answer.jsonCut && h("p", { class: "help card-body" }, "This is only the start. Copy and Download give all of it.")];
  }
  return [summary, h("ul", { class: "rows" }, answer.rows.map((row) => rowItem(row, actions))), rowPager(answer, actions),
    answer.general.length > 0 && h("div", { class: "row general" }, answer.general.map((finding) => findingItem(finding, { named: false, where: actions.where })))];
}

export function drawEmpty() {
  /** @type {[IconName, string, string][]} */
  const verdicts = [
    ["error", "Refused by the broker", "A bad character, too long, or a collision"],
    ["error", "Against the convention", "Does not match the template that you chose"],
    ["warning", "Legal, but risky", "May cause problems in metrics, in Streams or on disk"],
    ["fine", "Fine", "Nothing is wrong with the name itself"],
  ];
  return emptyState("Each name gets a verdict here", "Paste a name or pick an example. The answer updates as you type.",
    h("dl", { class: "legend" }, verdicts.flatMap(([tone, verdict, meaning]) => [h("dt", {}, badge(tone, verdict)), h("dd", {}, meaning)])),
    h("p", { class: "hint" }, "It also reads spreadsheets, the output of Kafka's tools, manifests such as Strimzi's, Terraform, and the configs of applications and connectors."));
}
