// Changes a text area's text by an editing command, and not only by setting its value, for two reasons.
// Setting the value lays out every line again, which takes seconds for 100,000. It also empties the browser's
// own undo stack, and the browser's menus offer Undo and Redo only while that has a step for each.

import { difference } from "./text.js";

/** A command is slow to insert or remove many lines. */
const maxCommandLength = 300;

/** Above this, the two further edits that enable the menu's Redo would slow each Undo. */
const maxLengthForRedo = 1_000_000;

/** @param {HTMLTextAreaElement} area @param {string} text */
function editTo(area, text) {
  let change = difference(area.value, text);
  if (change.end - change.start + change.inserted.length > maxCommandLength || change.inserted.split("\n").length > 3) {
    area.value = `${text} `;
    change = { start: text.length, end: text.length + 1, inserted: "" };
  }
  area.setSelectionRange(change.start, change.end);
  if (change.inserted) document.execCommand("insertText", false, change.inserted);
  else if (change.end > change.start) document.execCommand("delete");
}

/** @param {HTMLTextAreaElement} area */
function enableRedo(area) {
  // Without a move of the caret, the space would join the step before it.
  area.select();
  area.setSelectionRange(0, 0);
  if (document.execCommand("insertText", false, " ")) document.execCommand("undo");
}

/**
 * The area sends input events meanwhile, which its owner must ignore.
 * @param {HTMLTextAreaElement} area @param {string} text @param {boolean} canRedo
 */
export function write(area, text, canRedo) {
  if (area.value === text) return;
  const focused = document.activeElement;
  const focusVisible = focused?.matches(":focus-visible");
  // A command needs the focus. On a touch screen, taking it would bring up the keyboard.
  if (!matchMedia("(pointer: coarse)").matches) area.focus({ preventScroll: true });
  if (document.activeElement === area && !area.readOnly) {
    editTo(area, text);
    if (canRedo && text.length <= maxLengthForRedo) enableRedo(area);
  }
  if (area.value !== text) area.value = text;
  if (focused === document.body) area.blur();
  else if (focused instanceof HTMLElement) focused.focus(/** @type {FocusOptions} */ ({ preventScroll: true, focusVisible }));
}
