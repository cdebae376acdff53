// Takes a folder from the user, by a button or by a drop anywhere, and hands it to the Map tab.

import { button, complain } from "./controls.js";
import { byId, fill, h, reason } from "./dom.js";
import { fromEntry, fromFiles, fromHandle } from "./foldersources.js";

/** @import { Attributes } from "./dom.js" */
/** @import { Folder } from "./foldersources.js" */

/** @type {Folder | undefined} */
let waiting;
/** @type {((folder: Folder) => void) | undefined} */
let receiver;

/** @param {Folder} folder */
function open(folder) {
  waiting = folder;
  fill(byId("alerts"));
  location.hash = "map";
  receiver?.(folder);
}

/** Calls back with each folder, starting with one that came before the tab was loaded. @param {(folder: Folder) => void} receive */
export function onFolder(receive) {
  receiver = receive;
  if (waiting) receive(waiting);
}

/** Keeps a drop of one folder from the targets for files. @param {DragEvent} event */
export function takeDroppedFolder(event) {
  const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
  const entry = items.length === 1 ? items[0].webkitGetAsEntry() : null;
  if (!entry?.isDirectory) return;
  event.preventDefault();
  event.stopPropagation();
  for (const target of document.querySelectorAll(".dropping")) target.classList.remove("dropping");
  open(fromEntry(/** @type {FileSystemDirectoryEntry} */ (entry)));
}

/** @param {string} label @param {Attributes} attributes Those of the button. */
export function folderButton(label, attributes) {
  const input = h("input", { type: "file", class: "folder-input", hidden: true, webkitdirectory: true, onchange: () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) open(fromFiles(files.map((file) => [file.webkitRelativePath, file])));
    else complain("That folder has no files.");
  } });

  // The input makes the browser list every file first, node_modules too, so it is only for browsers with no picker.
  async function choose() {
    const browser = /** @type {{showDirectoryPicker?: () => Promise<FileSystemDirectoryHandle>}} */ (globalThis);
    try {
      if (browser.showDirectoryPicker) open(fromHandle(await browser.showDirectoryPicker()));
      else input.click();
    } catch (error) {
      const isCancelled = error instanceof DOMException && error.name === "AbortError";
      if (!isCancelled) complain(`The folder could not be opened: ${reason(error)} You can drop it on the page instead.`);
    }
  }

  return h("span", {}, button(label, { onclick: choose, ...attributes }, "folder"), input);
}
