import { card } from "../lib/controls.js";

/** @import { Tab } from "../main.js" */

/** @param {HTMLElement} panel @returns {Tab} */
export function mount(panel) {
  panel.append(card("Input", []));
  return { refresh() {} };
}
