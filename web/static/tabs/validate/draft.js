// What the user has entered, and the way back from each change that they did not type.

import { withPlainLineEnds } from "./editor.js";

/** @import { Text } from "../../lib/files.js" */

/**
 * @typedef {object} Draft It is replaced, and never changed.
 * @property {Text[]} texts The first is what was typed, and has no path.
 * @property {number} active The text in the editor.
 * @property {string} applicationId
 * @property {string} column
 */

/** @type {Draft} */
export const emptyDraft = { texts: [{ path: "", text: "" }], active: 0, applicationId: "", column: "" };

/** Adds a text, or replaces that of the same path, and makes it the active one. @param {Draft} draft @param {Text} text @returns {Draft} */
export function withText(draft, text) {
  const found = draft.texts.findIndex(({ path }) => path === text.path);
  const active = found < 0 ? draft.texts.length : found;
  return { ...draft, active, texts: draft.texts.toSpliced(active, 1, text) };
}

/** @param {Draft} a @param {Draft} b */
export function sameTexts(a, b) {
  return a.texts.length === b.texts.length && a.texts.every(({ path, text }, i) => path === b.texts[i].path && text === b.texts[i].text);
}

const maxSteps = 50;

export class History {
  /** @type {{before: Draft, after: Draft}[]} */
  #steps = [];

  /** @param {Draft} before @param {Draft} after */
  record(before, after) {
    this.#steps = [...this.#steps.slice(1 - maxSteps), { before, after }];
  }

  /** It cannot once the user has typed on, as that would be lost. @param {Draft} now */
  canUndo(now) {
    const step = this.#steps.at(-1);
    return step !== undefined && sameTexts(step.after, now);
  }

  /** @param {Draft} now */
  undo(now) {
    return (this.canUndo(now) && this.#steps.pop()?.before) || now;
  }
}

const filePrefix = "file:";
const markedFilePrefix = "file-with-bom:";

/** @param {Draft} draft @returns {Record<string, string>} */
export function toFields({ texts: [typed, ...files], applicationId, column }) {
  const named = files.map(({ path, text, bom }) => [(bom ? markedFilePrefix : filePrefix) + path, text]);
  return { text: typed.text, applicationId, column, ...Object.fromEntries(named) };
}

/** @param {Record<string, string>} fields */
export function fromFields(fields) {
  let draft = withText({ ...emptyDraft, applicationId: fields.applicationId ?? "", column: fields.column ?? "" }, { path: "", text: withPlainLineEnds(fields.text ?? "") });
  for (const [key, text] of Object.entries(fields)) {
    const prefix = [filePrefix, markedFilePrefix].find((candidate) => key.startsWith(candidate));
    if (prefix) draft = withText(draft, { path: key.slice(prefix.length), text: withPlainLineEnds(text), bom: prefix === markedFilePrefix });
  }
  return draft;
}
