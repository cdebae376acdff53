// The Map tab: takes a folder, shows the progress of its check, and then the result.

import { announce, button, complain, emptyState, notice, refill } from "../lib/controls.js";
import { h, reason } from "../lib/dom.js";
import { EngineFailure } from "../lib/engine.js";
import { folderButton, onFolder } from "../lib/folder.js";
import { checkFolder } from "../lib/foldercheck.js";
import { exampleFolder } from "./map/example.js";
import { createExplorer } from "./map/explorer.js";
import { createProgress } from "./map/progress.js";

/** @import { App, Tab } from "../main.js" */
/** @import { Folder } from "../lib/foldersources.js" */
/** @import { Answer } from "./map/model.js" */

/** A setting may be typed letter by letter, and a check of a folder is too slow to follow each. */
const settleMilliseconds = 500;

/** @param {HTMLElement} panel @param {App} app @returns {Tab} */
export function mount(panel, app) {
  const area = h("div", { id: "map", class: "stack" });
  /** The folder of the newest check, and the settings that it was started with. @type {{folder: Folder, settings: string} | undefined} */
  let asked;
  /** What Cancel goes back to. @type {{element: HTMLElement, asked: typeof asked}} */
  let shown = { element: welcome(), asked };
  let running = new AbortController();
  let timer = 0;

  function welcome() {
    return h("div", { class: "card map-welcome" }, emptyState("Drop a repository here",
      h("p", {}, "See which applications write and read each topic, and all that ", h("code", {}, "topicvet check ."), " finds."),
      h("div", { class: "tools" }, folderButton("Choose a folder", { class: "button primary" }), button("Try an example", { onclick: () => check(exampleFolder()) })),
      h("p", { class: "hint" }, "Your browser may ask whether to upload the files. They are only read in this tab, and none of your code is run.")));
  }

  /** @param {Folder} folder */
  const tools = (folder) => [
    !folder.isSnapshot && button("Check again", { class: "button quiet", onclick: () => check(folder) }),
    folderButton("Another folder", { class: "button quiet" }),
  ];

  /** @param {Folder} folder @param {unknown} error */
  function problem(folder, error) {
    const title = error instanceof EngineFailure ? "The engine failed, so nothing was checked" : "This folder could not be checked";
    announce(`${title}: ${reason(error)}`);
    return notice("error", h("strong", {}, title), h("p", { class: "cause" }, reason(error)), h("div", { class: "tools" }, tools(folder)));
  }

  function showLast() {
    area.setAttribute("aria-busy", "false");
    refill(area, shown.element);
  }

  function cancel() {
    clearTimeout(timer);
    running.abort();
    asked = shown.asked;
    announce("Cancelled");
    showLast();
  }

  /** @param {Folder} folder */
  async function check(folder) {
    clearTimeout(timer);
    running.abort();
    running = new AbortController();
    const { signal } = running;
    asked = { folder, settings: JSON.stringify(app.settings()) };
    const progress = createProgress(folder.name, cancel);
    area.setAttribute("aria-busy", "true");
    refill(area, progress.element);
    announce(`Checking ${folder.name}`);
    try {
      /** @type {Answer} */
      const answer = await checkFolder(folder, app.settings(), signal, progress.show);
      shown = { element: createExplorer(answer, tools(folder)), asked };
      announce(answer.headline);
    } catch (error) {
      if (signal.aborted) return;
      shown = { element: problem(folder, error), asked };
    }
    showLast();
  }

  function refresh() {
    if (!asked || asked.settings === JSON.stringify(app.settings())) return;
    area.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(check, settleMilliseconds, asked.folder);
  }

  // A single folder never gets here: lib/folder.js has taken it.
  panel.addEventListener("drop", (event) => {
    if (event.dataTransfer?.types.includes("Files")) complain("The map takes one folder at a time. For single files, use the Validate tab.");
  });
  panel.append(area);
  showLast();
  onFolder(check);
  return { refresh };
}
