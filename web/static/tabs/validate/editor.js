// A text area over a copy of its lines, which carries the line numbers and marks.
// It shows a long text one part at a time, as a browser lays out all of a text
// area on each key press.

import { pager, refill, verbatim } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

/** @import { Place } from "../../lib/findings.js" */

/** @typedef {{start: number, end: number, severity: string}} Mark In UTF-16 units from the start of the part. */

const partLines = 400;
const partLength = 40_000;

/** Counts the lines that start before an offset, or at it. @param {string} text @param {number} offset */
function lineAt(text, offset) {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Returns where the part that begins at start ends. @param {string} text @param {number} start */
function endOfPart(text, start) {
  const lines = text.slice(start, start + partLength).split("\n");
  if (lines.length <= partLines && start + partLength >= text.length) return text.length;
  if (lines.length > 1) return start + lines.slice(0, Math.min(partLines, lines.length - 1)).join("\n").length;
  const splitsPair = (text.codePointAt(start + partLength - 1) ?? 0) > 0xffff;
  return start + partLength + Number(splitsPair);
}

/** @param {string} text @param {number} end */
const startOfNext = (text, end) => end + Number(text[end] === "\n");

/** A text area turns every line end into "\n", and so must what goes around it. @param {string} text */
export const withPlainLineEnds = (text) => text.replace(/\r\n?/g, "\n");

/**
 * @param {object} handlers
 * @param {(text: string) => void} handlers.onEdit
 * @param {(text: string) => void} handlers.onReplace An edit that the browser's own undo does not know of.
 * @param {() => void} handlers.onMove Another part is in view.
 */
export function createEditor({ onEdit, onReplace, onMove }) {
  let text = "";
  let start = 0;
  let end = 0;
  /** @type {string[]} */
  let drawn = [];
  /** @type {WeakMap<Element, string>} */
  const marksDrawn = new WeakMap();

  const area = h("textarea", {
    id: "names", "aria-label": "Topic names, or a file's content", ...verbatim, oninput: typed, onpaste: pasted,
    placeholder: "Paste topic names, one on each line, or drop files here.",
  });
  const lines = h("div", { class: "editor-lines", "aria-hidden": true });
  const scroller = h("div", { class: "editor-scroll" }, h("div", { class: "editor-sheet" }, lines, area));
  const foot = h("div");

  /** Redraws only the lines that changed, so that the others keep their marks. */
  function drawLines() {
    const now = area.value.split("\n");
    const most = Math.min(now.length, drawn.length);
    let head = 0;
    while (head < most && now[head] === drawn[head]) head++;
    let tail = 0;
    while (head + tail < most && now.at(-1 - tail) === drawn.at(-1 - tail)) tail++;
    for (const old of [...lines.children].slice(head, drawn.length - tail)) old.remove();
    const fresh = document.createDocumentFragment();
    for (const line of now.slice(head, now.length - tail)) fresh.append(h("div", {}, line));
    lines.insertBefore(fresh, lines.children[head] ?? null);
    drawn = now;
  }

  function drawFrame() {
    const first = lineAt(text, start);
    const last = first + drawn.length - 1;
    const total = lineAt(text, text.length);
    lines.style.counterReset = `line ${first - 1}`;
    scroller.style.setProperty("--digits", String(Math.max(String(last).length, 2)));
    refill(foot, (start > 0 || end < text.length) && pager({
      noun: "Lines", first, last, total,
      back: start > 0 ? () => turnTo(start - 1) : undefined,
      forward: end < text.length ? () => turnTo(startOfNext(text, end) + Number(text[end] !== "\n")) : undefined,
    }));
  }

  /** Shows the part that holds an offset. @param {number} offset */
  function showPart(offset) {
    for (start = 0, end = endOfPart(text, 0); end < offset && end < text.length; end = endOfPart(text, start)) start = startOfNext(text, end);
    area.value = text.slice(start, end);
    drawLines();
    drawFrame();
  }

  /** @param {number} offset */
  function turnTo(offset) {
    showPart(offset);
    scroller.scrollTop = 0;
    onMove();
  }

  function typed() {
    text = text.slice(0, start) + area.value + text.slice(end);
    end = start + area.value.length;
    if (area.value.length > 2 * partLength) showPart(start);
    drawLines();
    drawFrame();
    onEdit(text);
  }

  /** @param {ClipboardEvent} event */
  function pasted(event) {
    const clip = withPlainLineEnds(event.clipboardData?.getData("text/plain") ?? "");
    if (endOfPart(clip, 0) === clip.length) return;
    event.preventDefault();
    onReplace(text.slice(0, start + area.selectionStart) + clip + text.slice(start + area.selectionEnd));
  }

  /** @param {Element} element @param {string} line @param {Mark[]} marks Counted from the line's start. */
  function markLine(element, line, marks) {
    const key = marks.length ? JSON.stringify(marks) : "";
    if (key === (marksDrawn.get(element) ?? "")) return;
    marksDrawn.set(element, key);
    const worst = ["error", "warning", "note"].find((severity) => marks.some((mark) => mark.severity === severity));
    element.className = worst ? `flagged tone-${worst}` : "";
    fill(element, marks.flatMap((mark, i) => [
      line.slice(marks[i - 1]?.end ?? 0, mark.start),
      h("mark", { class: `tone-${mark.severity}` }, line.slice(mark.start, mark.end)),
    ]), line.slice(marks.at(-1)?.end ?? 0));
  }

  showPart(0);
  return {
    element: h("div", { class: "editor" }, scroller, foot),
    area,
    window: () => ({ start, end }),

    /** @param {string} next @param {boolean} keepPlace */
    setText(next, keepPlace) {
      text = next;
      showPart(keepPlace ? start + Number(start > 0) : 0);
      if (!keepPlace) scroller.scrollTop = 0;
    },

    /** @param {Mark[]} marks In order, and none across lines. */
    setMarks(marks) {
      let lineStart = 0;
      let next = 0;
      [...lines.children].forEach((element, i) => {
        const own = [];
        for (; next < marks.length && marks[next].start < lineStart + drawn[i].length; next++) {
          own.push({ ...marks[next], start: marks[next].start - lineStart, end: marks[next].end - lineStart });
        }
        markLine(element, drawn[i], own);
        lineStart += drawn[i].length + 1;
      });
    },

    /** Selects a place, whose columns count code points. @param {Place} place */
    select({ line, column, end_column }) {
      let lineStart = Number(text.startsWith("\uFEFF"));
      for (let i = 1; i < line; i++) lineStart = text.indexOf("\n", lineStart) + 1;
      const [from, to] = [column, end_column].map((target) => {
        let at = lineStart;
        for (let i = 1; i < target; i++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
        return at;
      });
      if (from < start || from > end) turnTo(from);
      area.focus({ preventScroll: true });
      area.setSelectionRange(from - start, to - start);
      lines.children[lineAt(area.value, from - start) - 1]?.scrollIntoView({ block: "nearest" });
    },
  };
}
