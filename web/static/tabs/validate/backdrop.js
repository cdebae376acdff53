// The line numbers and marks behind the editor's text area. A short text wraps, and all its lines are drawn.
// A long one does not wrap, so each line's place is known, and only those in view are drawn.

import { fill, h } from "../../lib/dom.js";
import { difference, lineAt, lineStarts } from "./text.js";

/** @import { Span } from "./text.js" */

/** @typedef {Span & {severity: string}} Mark */

const maxWrappedLines = 300;
const maxWrappedLength = 30_000;

/** @param {HTMLTextAreaElement} area */
export function createBackdrop(area) {
  let text = "";
  let starts = [0];
  /** In order, and none across lines. @type {Mark[]} */
  let marks = [];
  const lines = h("div", { class: "editor-lines" });
  // Being inert, the copy of the text is not found by the browser's search, or read by a screen reader.
  const element = h("div", { class: "editor-sheet" }, h("div", { class: "editor-backdrop", inert: true }, lines), area);

  const wraps = () => starts.length <= maxWrappedLines && text.length <= maxWrappedLength;
  /** @param {number} line */
  const endOf = (line) => (starts[line + 1] ?? text.length + 1) - 1;

  /** The browser rounds the height of a line when the page is zoomed, which adds up over many lines. */
  function lineHeight() {
    const { lineHeight, paddingTop } = getComputedStyle(area);
    return area.scrollHeight > area.clientHeight ? (area.scrollHeight - 2 * parseFloat(paddingTop)) / starts.length : parseFloat(lineHeight);
  }

  function linesInView() {
    if (wraps()) return { first: 0, last: starts.length - 1, top: 0 };
    const height = lineHeight();
    const first = Math.min(Math.max(Math.floor(area.scrollTop / height) - 1, 0), starts.length - 1);
    return { first, last: Math.min(first + Math.ceil(area.clientHeight / height) + 1, starts.length - 1), top: first * height };
  }

  /** @param {number} line @param {Mark[]} near */
  function drawLine(line, near) {
    const own = near.filter(({ start }) => start >= starts[line] && start < endOf(line));
    const worst = ["error", "warning", "note"].find((severity) => own.some((mark) => mark.severity === severity));
    const marked = own.flatMap((mark, i) => [
      text.slice(own[i - 1]?.end ?? starts[line], mark.start),
      h("mark", { class: `tone-${mark.severity}` }, text.slice(mark.start, mark.end)),
    ]);
    const rest = wraps() && text.slice(own.at(-1)?.end ?? starts[line], endOf(line));
    return h("div", { "data-line": line + 1, class: worst && `flagged tone-${worst}` }, h("div", {}, marked, rest));
  }

  function follow(top = linesInView().top) {
    lines.style.setProperty("translate", `0 ${top - area.scrollTop}px`);
    lines.style.setProperty("--scrolled", `${-area.scrollLeft}px`);
  }

  function draw() {
    const { first, last, top } = linesInView();
    const near = marks.filter(({ start }) => start >= starts[first] && start < endOf(last));
    fill(lines, Array.from({ length: last - first + 1 }, (_, i) => drawLine(first + i, near)));
    follow(top);
  }

  /** Scrolls an offset into view, if it is not. @param {number} offset */
  function reveal(offset) {
    const line = lineAt(starts, offset);
    if (!wraps()) {
      const top = line * lineHeight();
      if (top < area.scrollTop || top > area.scrollTop + area.clientHeight) area.scrollTop = top - area.clientHeight / 2;
    }
    draw();
    const probe = h("span", {}, "\u200b");
    lines.querySelector(`[data-line="${line + 1}"] > div`)?.replaceChildren(text.slice(starts[line], offset), probe);
    const target = probe.getBoundingClientRect();
    const { top, left } = area.getBoundingClientRect();
    if (target.top < top || target.bottom > top + area.clientHeight) area.scrollTop += target.top - top - area.clientHeight / 2;
    if (target.left < left || target.left > left + area.clientWidth - 20) area.scrollLeft += target.left - left - area.clientWidth / 2;
    draw();
  }

  return {
    element,
    draw,
    reveal,
    scrolled: () => (wraps() ? follow() : draw()),
    lineCount: () => starts.length,

    /** @returns {Span} */
    inView() {
      const { first, last } = linesInView();
      return { start: starts[first], end: endOf(last) };
    },

    /** The marks move with the text until the engine sends new ones. @param {string} next */
    setText(next) {
      const { start, end } = difference(text, next);
      const shift = next.length - text.length;
      marks = marks.filter((mark) => mark.end <= start || mark.start >= end)
        .map((mark) => (mark.end <= start ? mark : { ...mark, start: mark.start + shift, end: mark.end + shift }));
      text = next;
      starts = lineStarts(text);
      element.classList.toggle("wraps", wraps());
      element.style.setProperty("--digits", String(Math.max(String(starts.length).length, 2)));
    },

    /** @param {Mark[]} next */
    setMarks(next) {
      marks = next;
      draw();
    },
  };
}
