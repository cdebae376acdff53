// Makes "and 2 more" a button. live.js answers it by asking the engine again, for whole lists.

import { h } from "./dom.js";

/** @param {string} text @returns {(HTMLElement | string)[]} */
export const withMore = (text) => text.split(/(?<=(?:\b[Aa]nd|\bor|[;,]) )(\d[\d,]* more)\b/).map((part, i) =>
  (i % 2 ? h("button", { type: "button", class: "more", title: "Show them" }, part) : part));

/** @param {Event} event */
export const asksForMore = ({ target }) => target instanceof Element && target.matches("button.more");

/** A list that is still short is past the page's limit, and cannot be opened. @param {Element} element */
export function closeMore(element) {
  for (const more of element.querySelectorAll("button.more")) more.replaceWith(`${more.textContent}, past the page's limit`);
}
