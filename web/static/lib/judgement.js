// Draws the findings of a tab whose subject is something else, and pages its rows.

import { pager } from "./controls.js";
import { h, number } from "./dom.js";
import { badge, findingItem } from "./findings.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @import { Finding, Place } from "./findings.js" */
/** @import { IconName } from "./icons.js" */

/**
 * @typedef {object} Judgement
 * @property {IconName} tone
 * @property {string} tally
 * @property {Finding[]} findings
 * @property {{text: string, reason: string, place: Place}[]} unchecked
 * @property {number} more
 * @property {string[]} remarks
 */

/** @typedef {{offset: number, size: number, total: number}} Window */

/** @param {string} title @param {Child[]} tools @param {(Child | Child[])[]} body */
export function part(title, tools, ...body) {
  return h("section", { class: "part" }, h("div", { class: "part-head" }, h("h3", {}, title), h("div", { class: "tools" }, tools)), ...body);
}

/** A line that stands beside findings, and is none. @param {IconName} tone @param {Child[]} children */
export const remark = (tone, ...children) => h("div", { class: `finding tone-${tone}` }, icon(tone), h("div", {}, children));

/** The answer's first line. @param {string} text @param {Judgement} judgement */
export const headline = (text, { tone, tally }) => h("div", { class: "headline" }, h("p", {}, text), badge(tone, tally));

/** @param {Judgement} judgement */
export function findingsPart({ findings, unchecked, more, remarks }) {
  return findings.length + unchecked.length + remarks.length > 0 && part("Findings", [], h("div", { class: "part-body" },
    findings.map((finding) => findingItem(finding, { named: finding.name.some(({ marked }) => marked) })),
    unchecked.map(({ text, reason, place }) => remark("unchecked", h("p", {}, reason), h("p", {}, h("code", {}, text)), h("p", { class: "help" }, `Unchecked: ${place.label}`))),
    more > 0 && h("p", { class: "hint" }, `And ${number(more)} more.`),
    remarks.map((text) => h("p", { class: "hint" }, text))));
}

/** @param {Window} window @param {(offset: number) => void} move */
export function topicPager({ offset, size, total }, move) {
  return total > size && pager({
    noun: "Topics", first: offset + 1, last: Math.min(offset + size, total), total,
    back: offset > 0 ? () => move(offset - size) : undefined,
    forward: offset + size < total ? () => move(offset + size) : undefined,
  });
}
