import { button, emptyState } from "../../lib/controls.js";
import { count, h, number } from "../../lib/dom.js";

/** @import { Progress } from "../../lib/foldercheck.js" */

/** Shows how far the check of a folder is. @param {string} name @param {() => void} cancel */
export function createProgress(name, cancel) {
  const bar = h("progress", { "aria-label": "Files read" });
  const stage = h("p", { class: "map-stage" }, "Loading the full engine. It is downloaded only once.");

  /** @param {Progress} progress */
  function show({ listed, opened = 0, found }) {
    if (found === undefined) {
      stage.textContent = `Searching: ${count(listed, "folder")} so far`;
      return;
    }
    bar.max = found + 1; // The last step is to judge the names.
    bar.value = opened;
    stage.textContent = opened < found ? `Reading file ${number(opened + 1)} of ${number(found)}` : "Checking the names";
  }

  return { element: h("div", { class: "card map-welcome" }, emptyState(`Checking ${name}`, bar, stage, button("Cancel", { onclick: cancel }))), show };
}
