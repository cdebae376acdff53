// Checks a folder in a worker of its own. The engine decides which folders are listed and which files are read.

import { reason } from "./dom.js";
import { EngineFailure, launchApart } from "./engine.js";

/** @import { Folder } from "./foldersources.js" */
/** @import { Settings } from "./settings.js" */

/** @typedef {{listed: number, opened?: number, found?: number, latest?: string}} Progress All but listed come once the search has ended. */

/**
 * @template Answer
 * @param {Folder} top
 * @param {Settings} settings
 * @param {AbortSignal} signal Ends the worker.
 * @param {(progress: Progress) => void} onProgress
 * @returns {Promise<Answer>}
 */
export async function checkFolder(top, settings, signal, onProgress) {
  const { worker, module } = await launchApart().catch((error) => {
    throw new EngineFailure(reason(error));
  });
  const folders = new Map([[".", top]]);
  /** @type {Progress} */
  const progress = { listed: 0 };

  /** A File is only a reference: its content is not read here. @param {string} path */
  async function listingOf(path) {
    const children = (await folders.get(path)?.list()) ?? [];
    return Promise.all(children.map(async (child) => {
      if ("file" in child) return { name: child.name, isFolder: false, file: await child.file().catch(() => null) };
      folders.set(path === "." ? child.name : `${path}/${child.name}`, child);
      return { name: child.name, isFolder: true };
    }));
  }

  /** @param {string} path */
  async function sendListing(path) {
    const listing = await listingOf(path).catch(() => null);
    worker.postMessage({ listed: path, listing });
    advance({ listed: progress.listed + 1 });
  }

  /** @param {Partial<Progress>} changes */
  function advance(changes) {
    Object.assign(progress, changes);
    if (!signal.aborted) onProgress(progress);
  }

  try {
    signal.throwIfAborted();
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = (event) => reject(new EngineFailure(event.message || "its worker could not start"));
      worker.onmessage = ({ data }) => {
        if (data.list !== undefined) void sendListing(data.list);
        else if (data.failure !== undefined) reject(new EngineFailure(data.failure));
        else if (data.error !== undefined) reject(new Error(data.error));
        else if (data.answer) resolve(data.answer);
        else advance(data.progress);
      };
      worker.postMessage({ op: "folder", request: { name: top.name, settings }, module });
    });
  } finally {
    worker.terminate();
  }
}
