// Takes files from the user, by a button or by a drop.

import { button, complain } from "./controls.js";
import { byId, fill, h, reason } from "./dom.js";
import { call, EngineFailure } from "./engine.js";
import { takeDroppedFolder } from "./folder.js";

/** @typedef {{path: string, text: string, bom?: boolean}} Text A file's text. What was typed has no path. */

export const maxMiB = 16;

/** @param {File} file @returns {Promise<Text>} */
async function read(file) {
  if (file.size > maxMiB << 20) {
    throw new Error(`cannot read ${file.name}: it is larger than the page's limit of ${maxMiB} MiB. The command line takes larger files`);
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error(`cannot read ${file.name}: if it is a folder, drop it by itself`);
  });
  return call("decode", { path: file.name, bytes: new Blob([bytes]) });
}

/** Passes on the files that can be read, and complains of the rest. @param {File[]} files @param {(texts: Text[]) => void} take */
async function readAll(files, take) {
  const texts = [];
  const problems = [];
  for (const file of files) {
    try {
      texts.push(await read(file));
    } catch (error) {
      const text = error instanceof EngineFailure ? `cannot read ${file.name}, as the engine failed: ${error.message}` : reason(error);
      problems.push(`${text[0].toUpperCase()}${text.slice(1)}.`);
    }
  }
  fill(byId("alerts"));
  if (problems.length) complain(problems.join("\n"));
  if (texts.length) take(texts);
}

/** @param {(texts: Text[]) => void} take @param {{multiple?: boolean, id?: string}} attributes Those of the file input. */
export function uploadButton(take, attributes = {}) {
  const input = h("input", { type: "file", hidden: true, ...attributes, onchange: async () => {
    await readAll([...(input.files ?? [])], take);
    input.value = "";
  } });
  return h("span", {}, button("Upload", { class: "button quiet", onclick: () => input.click() }, "upload"), input);
}

/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");

/** @param {HTMLElement} element @param {(texts: Text[]) => void} take */
export function acceptDrops(element, take) {
  element.addEventListener("dragover", (event) => {
    if (carriesFiles(event)) element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    element.classList.remove("dropping");
    if (carriesFiles(event)) void readAll([...(event.dataTransfer?.files ?? [])], take);
  });
}

/** A file that misses its target would replace the page, and all that was typed. A folder needs no target. */
export function holdDrops() {
  window.addEventListener("drop", takeDroppedFolder, { capture: true });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    window.addEventListener(type, (event) => carriesFiles(event) && event.preventDefault());
  }
}
