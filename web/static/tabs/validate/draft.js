// What the user has entered.

import { withPlainLineEnds } from "./text.js";

/** @import { Span } from "./text.js" */

/**
 * @typedef {object} Source What was typed, or a file.
 * @property {string} path It is empty for what was typed.
 * @property {string} text
 * @property {boolean} [bom]
 * @property {string} [encoding] This and lineEnds say how a file was written. See ops/decode.go.
 * @property {string} [lineEnds]
 */

/**
 * @typedef {object} Draft It is replaced, and never changed.
 * @property {Source[]} texts The first is what was typed.
 * @property {string} applicationId
 * @property {string} column
 * @property {string} borrowedConvention The preset that an example chose, which goes when the example does.
 */

/** @typedef {Span & {path: string}} Spot A text, and the selection in it. */

/** What the engine calls the text that was typed. */
export const typedPath = "<stdin>";

/** @type {Draft} */
export const emptyDraft = { texts: [{ path: "", text: "" }], applicationId: "", column: "", borrowedConvention: "" };

/** Adds a text, or replaces that of the same path. @param {Draft} draft @param {Source} text @returns {Draft} */
export function withText(draft, text) {
  const found = draft.texts.findIndex(({ path }) => path === text.path);
  return { ...draft, texts: draft.texts.toSpliced(found < 0 ? draft.texts.length : found, 1, text) };
}

/** Adds a file. If its name is taken it gets a folder, because the name itself decides how it is read. @param {Draft} draft @param {Source} file */
export function withFile(draft, file) {
  const taken = new Set(draft.texts.map(({ path }) => path || typedPath));
  let { path } = file;
  for (let n = 2; taken.has(path); n++) path = `upload-${n}/${file.path}`;
  return withText(draft, { ...file, path });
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
  const typed = { path: "", text: withPlainLineEnds(fields.text ?? "") };
  let draft = withText({ ...emptyDraft, applicationId: fields.applicationId ?? "", column: fields.column ?? "" }, typed);
  for (const [key, text] of Object.entries(fields)) {
    const prefix = [filePrefix, markedFilePrefix].find((candidate) => key.startsWith(candidate));
    if (prefix) draft = withText(draft, { path: key.slice(prefix.length), text: withPlainLineEnds(text), bom: prefix === markedFilePrefix });
  }
  return draft;
}
