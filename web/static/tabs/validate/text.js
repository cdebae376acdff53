// Places in a text. Offsets count UTF-16 units, as a text area does.

/** @import { Place } from "../../lib/findings.js" */

/** @typedef {{start: number, end: number}} Span */

/** @param {number} offset @returns {Span} */
export const caretAt = (offset) => ({ start: offset, end: offset });

/** A text area turns every line end into "\n", and so must what goes around it. @param {string} text */
export const withPlainLineEnds = (text) => text.replace(/\r\n?/g, "\n");

/** Whether an offset is between the two units of a character such as an emoji. @param {string} text @param {number} offset */
export const splitsPair = (text, offset) => (text.codePointAt(offset - 1) ?? 0) > 0xffff;

/** @param {string} text */
export function lineStarts(text) {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
}

/** Returns the index of the line that contains an offset. @param {number[]} starts @param {number} offset */
export const lineAt = (starts, offset) => starts.findLastIndex((start) => start <= offset);

/** Returns the one span of before that must be replaced to get after, and its replacement. @param {string} before @param {string} after */
export function difference(before, after) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  if (splitsPair(before, head)) head--;
  let tail = 0;
  while (head + tail < shorter && before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)) tail++;
  if (tail > 0 && splitsPair(before, before.length - tail)) tail--;
  return { start: head, end: before.length - tail, inserted: after.slice(head, after.length - tail) };
}

/** A place's columns count code points, after any byte-order mark. @param {string} text @param {Place} place @returns {Span} */
export function spanOf(text, { line, column, end_column }) {
  const lineStart = line > 1 ? lineStarts(text)[line - 1] ?? text.length : Number(text.startsWith("\uFEFF"));
  const [start, end] = [column, end_column].map((target) => {
    let at = lineStart;
    for (let i = 1; i < target; i++) at += splitsPair(text, at + 1) ? 2 : 1;
    return at;
  });
  return { start, end: Math.max(start, end) };
}
