// Draws names and findings. The types are those of the Go package ops.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/** @typedef {{text: string, marked?: boolean, unseen?: string}} Piece */
/** @typedef {{path: string, line: number, column: number, end_column: number, label: string}} Place */
/**
 * @typedef {object} Finding
 * @property {string} rule
 * @property {"error" | "warning" | "note"} severity
 * @property {Piece[]} name
 * @property {string} message
 * @property {string} help
 * @property {string} suggestion What to type at the place.
 * @property {string} explanation For a name that is built from parts, the whole name that results.
 * @property {Place} place
 * @property {{name: Piece[], place: Place}[]} related
 * @property {string} metric
 * @property {string[]} chain
 */

/** @param {Piece[]} pieces */
export function spelled(pieces) {
  return h("code", { class: "name", translate: "no" }, pieces.length === 0 && h("span", { class: "unseen" }, "empty"),
    pieces.map(({ text, marked, unseen }) =>
      marked || unseen ? h(marked ? "mark" : "span", { class: unseen && "unseen", title: unseen }, text) : text));
}

/** Sets what a sentence quotes in the font of names, where "." and "_" are told apart. @param {string} text */
export const prose = (text) => text.split(/("[^"\s]+")/).map((part, i) => (i % 2 ? h("code", { class: "quoted" }, part) : part));

/** @param {IconName} tone @param {string} label */
export const badge = (tone, label) => h("span", { class: `badge tone-${tone}` }, icon(tone), label);

/** @param {string} id */
export const ruleLink = (id) => h("a", { class: "rule-link", href: `#reference/${id}` }, id);

/** @param {Place} place */
const placeLabel = (place) => h("span", { class: "place" }, place.label);

/** @param {Finding} finding @param {Child} action Goes beside the suggestion. */
export function suggestionLine({ suggestion, explanation }, action) {
  if (!suggestion) return explanation && h("p", { class: "help" }, prose(`To fix it, ${explanation}.`));
  return h("p", { class: "suggestion" }, "Try", h("code", {}, suggestion), explanation && h("span", {}, explanation), action);
}

/** Shows the names of a pair one above the other. @param {Finding} finding @param {(place: Place) => Child} where @param {boolean} named */
function pair({ name, place, related, metric }, where, named) {
  const differs = related[0].name.some((piece) => piece.marked);
  return h("div", { class: "pair" },
    (named || differs ? [...related, { name, place }] : related).map((member) => h("div", {}, spelled(member.name), where(member.place))),
    metric && h("div", { class: "shared" }, spelled([{ text: metric }]), h("span", { class: "place" }, "shared metric name")));
}

/**
 * @param {Finding} finding
 * @param {object} options
 * @param {boolean} [options.named] Whether to show the name, with its marks.
 * @param {(place: Place) => Child} [options.where]
 * @param {Child} [options.action] Goes beside the suggestion.
 */
export function findingItem(finding, { named = true, where = placeLabel, action } = {}) {
  const { severity, related } = finding;
  return h("div", { class: `finding tone-${severity}`, "data-rule": finding.rule }, icon(severity),
    h("div", {},
      h("p", { class: "finding-rule" }, h("span", { class: "severity" }, severity), ruleLink(finding.rule)),
      h("p", { class: "message" }, prose(finding.message)),
      related.length > 0 ? pair(finding, where, named) : named && h("p", {}, spelled(finding.name)),
      finding.chain.map((step) => h("p", { class: "help" }, prose(`Made from ${step}.`))),
      finding.help && h("p", { class: "help" }, prose(finding.help)),
      suggestionLine(finding, action)));
}
