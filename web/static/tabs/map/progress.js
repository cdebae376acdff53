import { button, emptyState } from "../../lib/controls.js";
import { count, h, number } from "../../lib/dom.js";

/** @import { Progress } from "../../lib/foldercheck.js" */

const tickMilliseconds = 1000;

/** Shows how far the check of a folder is. @param {string} name @param {() => void} cancel */
export function createProgress(name, cancel) {
  const bar = h("progress", { "aria-label": "Files read" });
  const stage = h("p", { class: "map-stage" }, "Loading the full engine. It is downloaded only once.");
  const activity = h("p", { class: "hint map-activity" });
  const element = h("div", { class: "card map-welcome" }, emptyState(`Checking ${name}`, bar, stage, button("Cancel", { onclick: cancel }), activity));
  let timer = 0;

  /** The bar stands still while a chart is rendered or source code is followed, so a clock runs. @param {string} latest */
  function explainPause(latest, seconds = 0) {
    activity.textContent = seconds === 0 ? latest : `Working out the names in ${latest} and the files before it: ${count(seconds, "second")}`;
    if (element.isConnected) timer = setTimeout(explainPause, tickMilliseconds, latest, seconds + 1);
  }

  /** @param {Progress} progress */
  function show({ listed, opened = 0, found, latest }) {
    if (found === undefined) {
      stage.textContent = `Searching: ${count(listed, "folder")} so far`;
      return;
    }
    bar.max = found + 1; // The last step is to judge the names.
    bar.value = opened;
    stage.textContent = `Read ${number(opened)} of ${count(found, "file")}`;
    clearTimeout(timer);
    if (latest) explainPause(latest);
  }

  return { element, show };
}
