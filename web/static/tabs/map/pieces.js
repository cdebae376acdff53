// Small parts that the table, the findings and the details share.

import { fill, h, number } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Choice, Choose } from "./model.js" */

/** A file and line, which wraps after a slash. @param {string} place */
export const placeText = (place) => h("span", { class: "map-place", translate: "no" }, place.split(/(?<=\/)/).flatMap((part) => [part, h("wbr")]));

/** @param {Choice} choice @param {Choose} choose */
export function choiceButton(choice, choose) {
  const attributes = { type: "button", class: "map-choice", translate: "no", onclick: () => choose(choice) };
  if (typeof choice === "string") return h("button", attributes, choice);
  const { name, severity } = choice;
  return h("button", attributes, severity && h("span", { class: `tone-${severity}`, role: "img", "aria-label": severity }, icon(severity)),
    h("code", { class: "name" }, name || "(empty)"));
}

/**
 * A list that shows its first items, and the rest on request.
 * @template Item
 * @param {Item[]} items
 * @param {number} limit
 * @param {(item: Item) => Child | Child[]} drawItem
 */
export function foldedList(items, limit, drawItem) {
  const list = h("ul", { class: "map-list", tabindex: -1 });
  /** @param {Item[]} some */
  const rows = (some) => some.map((item) => h("li", {}, drawItem(item)));
  if (items.length <= limit + 1) return fill(list, rows(items));

  function unfold() {
    fill(list, rows(items));
    list.focus({ preventScroll: true });
  }

  const more = h("button", { type: "button", class: "map-more", onclick: unfold }, `Show ${number(items.length - limit)} more`);
  return fill(list, rows(items.slice(0, limit)), h("li", {}, more));
}
