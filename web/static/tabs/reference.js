/** @import { Tab } from "../main.js" */

/** @returns {Tab} */
export function mount() {
  return { refresh() {} };
}
