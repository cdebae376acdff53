// One tab's undo history. Whatever replaces the user's input or settings goes through it:
//
//   app.undoable(() => restore(example.fields));   // one step, with any app.changeSettings() in it
//   card("Clusters", [app.undoButtons(), ...], …)  // Undo and Redo; call it once for each card that needs them
//
// The action must not be async. A step puts the input back with the tab's save() and restore(), and then calls refresh().
// If save() leaves out input that an action can replace, such as that of a view that is hidden, give the tab a snapshot().
// Of the settings, a step puts back only those that its action changed. Redo brings back what was there at the time of
// Undo, so what was typed over an example is not lost either. main.js records share links, and handles Ctrl-Z outside of text fields.

import { button, iconButton } from "./controls.js";
import { h } from "./dom.js";

/** @import { Settings } from "./settings.js" */

/** @typedef {{putBack: () => void, settings: Partial<Settings>}} Step */

const maxSteps = 200;

/**
 * @param {() => () => void} snapshot Returns a function that puts the tab's input back as it is now.
 * @param {{get: () => Settings, change: (changes: Partial<Settings>) => void}} settings change() also refreshes the tab.
 */
export function createHistory(snapshot, settings) {
  /** @type {Step[]} */
  const past = [];
  /** @type {Step[]} */
  const future = [];
  /** @type {{undo: HTMLElement, redo: HTMLElement}[]} */
  const buttons = [];

  function showButtons() {
    for (const pair of buttons) {
      pair.undo.setAttribute("aria-disabled", String(past.length === 0));
      pair.redo.setAttribute("aria-disabled", String(future.length === 0));
    }
  }

  /** @param {Settings} values @param {(key: keyof Settings) => boolean} wanted @returns {Partial<Settings>} */
  function pick(values, wanted) {
    // The baseline follows from the config.
    return Object.fromEntries(Object.entries(values).filter(([key]) => key !== "baseline" && wanted(/** @type {keyof Settings} */ (key))));
  }

  /** @param {() => void} action */
  function record(action) {
    const putBack = snapshot();
    const before = settings.get();
    action();
    const after = settings.get();
    past.push({ putBack, settings: pick(before, (key) => before[key] !== after[key]) });
    if (past.length > maxSteps) past.shift();
    future.length = 0;
    showButtons();
  }

  /** @param {Step[]} from @param {Step[]} to */
  function move(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push({ putBack: snapshot(), settings: pick(settings.get(), (key) => key in step.settings) });
    step.putBack();
    settings.change(step.settings);
    showButtons();
  }

  const undo = () => move(past, future);
  const redo = () => move(future, past);

  function undoButtons() {
    const pair = {
      undo: button("Undo", { class: "button quiet", onclick: undo }, "undo"),
      redo: iconButton("Redo", "redo", { onclick: redo }),
    };
    buttons.push(pair);
    showButtons();
    return h("span", { class: "tools" }, pair.undo, pair.redo);
  }

  return { record, undo, redo, undoButtons };
}

/** Says which of the two a key press asks for, if any. @param {KeyboardEvent} event */
export function historyCommand(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return undefined;
  // With a layout such as Russian, the shortcut is on the key that has the letter in English.
  const letter = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() : event.code.replace("Key", "").toLowerCase();
  if (letter === "z") return event.shiftKey ? "redo" : "undo";
  return letter === "y" && event.ctrlKey ? "redo" : undefined;
}
