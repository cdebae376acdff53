// A folder's findings and unchecked values, each with its file and line.

import { h, number } from "../../lib/dom.js";
import { findingItem } from "../../lib/findings.js";
import { remark } from "../../lib/judgement.js";
import { placeText } from "./pieces.js";

/** @import { Finding } from "../../lib/findings.js" */
/** @import { Answer } from "./model.js" */

/** @typedef {Finding | Answer["unchecked"][number]} Entry */

/** @param {Finding} finding */
export function placedFinding(finding) {
  const item = findingItem(finding, { where: (place) => placeText(place.label) });
  if (finding.related.length === 0) item.lastElementChild?.append(h("p", {}, placeText(finding.place.label)));
  return item;
}

/** An unchecked value is no finding, so "No problems" never stands above "Findings (10)". @param {Answer} answer */
export function findingsLabel({ findings, unchecked, more }) {
  const isOnlyUnchecked = findings.length === 0 && unchecked.length > 0;
  const [title, entries] = isOnlyUnchecked ? ["Unchecked", unchecked] : ["Findings", findings];
  return `${title} (${number(entries.length)}${more > 0 ? "+" : ""})`;
}

/** Returns the entries that have every word of a search. @param {Answer} answer @param {string} search @returns {Entry[]} */
export function matchingEntries({ findings, unchecked }, search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return [...findings, ...unchecked].filter((entry) => {
    const parts = "rule" in entry ? [entry.severity, entry.rule, entry.name.map(({ text }) => text).join(""), entry.message] : ["unchecked", entry.text, entry.reason];
    const text = [...parts, entry.place.label].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** @param {Entry[]} entries */
export function drawEntries(entries) {
  return h("div", { class: "map-findings" }, entries.map((entry) => ("rule" in entry ? placedFinding(entry) : remark("unchecked",
    h("p", { class: "finding-rule" }, h("span", { class: "severity" }, "unchecked")),
    h("p", {}, entry.reason), h("p", {}, h("code", { class: "name" }, entry.text)), h("p", {}, placeText(entry.place.label))))));
}
