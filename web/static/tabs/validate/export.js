// Gives the user their input back, written as the file that they uploaded was.

import { copy, download, toast } from "../../lib/controls.js";
import { call } from "../../lib/engine.js";

/** @import { Source } from "./draft.js" */

/** @type {Record<string, string>} */
const lineEndByLetter = { n: "\n", r: "\r", b: "\r\n" };

/** Mixed line ends stay as they were while the lines are as many. Otherwise all get the most common one. @param {Source} source */
function withOwnLineEnds({ text, lineEnds = "" }) {
  const lines = text.split("\n");
  if (lineEnds.length === lines.length - 1) return lines.map((line, i) => line + (lineEndByLetter[lineEnds[i]] ?? "")).join("");
  const [mostCommon] = Object.keys(lineEndByLetter).toSorted((a, b) => lineEnds.split(b).length - lineEnds.split(a).length);
  return lines.join(lineEndByLetter[mostCommon]);
}

/** @param {Source} source */
export const copySource = (source) => copy(withOwnLineEnds(source), `Copied ${source.path || "the input"}.`);

/** @param {Source} source */
export async function downloadSource(source) {
  const name = source.path.split("/").at(-1) || "topics.txt";
  const text = (source.bom ? "\uFEFF" : "") + withOwnLineEnds(source);
  if (source.encoding) {
    const { bytes, fits } = /** @type {{bytes: string, fits: boolean}} */ (await call("encode", { text, encoding: source.encoding }));
    if (fits) return download(name, Uint8Array.from(atob(bytes), (character) => character.charCodeAt(0)));
    toast(`${name} is saved as UTF-8, because it now has a character that ${source.encoding} lacks.`);
  }
  return download(name, text);
}
