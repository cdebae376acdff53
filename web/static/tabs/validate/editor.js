// One text area that contains the whole text. It reports each edit, and has no undo of its own.

import { verbatim } from "../../lib/controls.js";
import { h, number } from "../../lib/dom.js";
import { createBackdrop } from "./backdrop.js";
import { caretAt, difference, lineStarts, splitsPair, withPlainLineEnds } from "./text.js";
import { write } from "./write.js";

/** @import { Span } from "./text.js" */

/** @typedef {import("./backdrop.js").Mark} Mark */
/** @typedef {{text: string, before: Span, after: Span, continues: boolean}} Edit The spans are the selection. One that continues is undone with the last. */

/** A browser would stop responding for a long time while it lays out more than this. */
const maxLines = 250_000;
const maxLength = 8_000_000;

/** The browser is much slower to insert or remove more than this than to take a new value. */
const maxNativeEdit = 2000;

/** Marks are fetched for this much text around the view, so that a short scroll needs no request. */
const markMargin = 500;
const maxMarkedView = 100_000;

const invitation = "Paste topic names, one on each line, or drop files here.";

/**
 * @param {object} handlers
 * @param {(edit: Edit) => void} handlers.onEdit The handler calls show() if the area does not have the text that it accepts.
 * @param {() => void} handlers.onScroll Text without marks has come into view.
 */
export function createEditor({ onEdit, onScroll }) {
  let text = "";
  let writing = false;
  /** The selection at the start of the edit that the browser is making. @type {Span | undefined} */
  let selectedBefore;
  /** The last edit, while the next may continue it. @type {{type: string, caret: number} | undefined} */
  let run;
  /** @type {Span} */
  let marked = caretAt(0);

  const area = h("textarea", {
    id: "names", "aria-label": "Topic names, or a file's content", placeholder: invitation, ...verbatim, "data-own-work": true,
    onbeforeinput: beforeInput, oninput: afterInput, onpaste: pasted, onscroll: scrolled, oncompositionstart: endRun, onblur: endRun,
  });
  const backdrop = createBackdrop(area);

  const selection = () => ({ start: area.selectionStart, end: area.selectionEnd });

  function endRun() {
    run = undefined;
  }

  /** Replaces the selection in the browser's place if the edit is large. @param {Event} event @param {string} inserted */
  function takeOverIfLarge(event, inserted) {
    const before = selection();
    if (area.readOnly || inserted.length + before.end - before.start <= maxNativeEdit) return;
    event.preventDefault();
    const plain = withPlainLineEnds(inserted);
    const next = text.slice(0, before.start) + plain + text.slice(before.end);
    onEdit({ text: next, before, after: caretAt(before.start + plain.length), continues: false });
  }

  /** @param {ClipboardEvent} event */
  function pasted(event) {
    const clip = event.clipboardData?.getData("text/plain");
    if (clip) takeOverIfLarge(event, clip);
  }

  /** The browser's Undo and Redo are left to the editor's owner, who must not see the events of write(). @param {InputEvent} event */
  function isUsersEdit(event) {
    if (writing) event.stopPropagation();
    return !writing && !event.inputType?.startsWith("history");
  }

  /** @param {InputEvent} event */
  function beforeInput(event) {
    if (!isUsersEdit(event)) return;
    selectedBefore = selection();
    if (event.inputType === "insertText") takeOverIfLarge(event, event.data ?? "");
    else if (/^delete(Content|ByCut)/.test(event.inputType)) takeOverIfLarge(event, "");
  }

  /** @param {InputEvent} event */
  function afterInput(event) {
    if (!isUsersEdit(event)) return;
    const type = event.inputType ?? "";
    const next = area.value;
    const { start, end } = selectedBefore ?? difference(text, next);
    const after = selection();
    selectedBefore = undefined;
    if (next === text) return;
    const isTyping = /^(insertText|deleteContent)/.test(type) && start === end && start === run?.caret;
    const continues = (type === run?.type && (isTyping || type === "insertCompositionText")) ||
      (type === "insertFromDrop" && run?.type === "deleteByDrag");
    setText(next);
    backdrop.draw();
    onEdit({ text: next, before: { start, end }, after, continues });
    run = { type, caret: after.end };
  }

  /** @param {string} next */
  function setText(next) {
    text = next;
    backdrop.setText(area.readOnly ? "" : text);
  }

  function inView() {
    const { start, end } = backdrop.inView();
    return { start, end: Math.min(end, start + maxMarkedView) };
  }

  function scrolled() {
    backdrop.scrolled();
    const { start, end } = inView();
    if (start < marked.start || end > marked.end) onScroll();
  }

  /** @param {Span} span */
  function select({ start, end }) {
    area.setSelectionRange(start, end);
    backdrop.reveal(area.selectionStart);
  }

  new ResizeObserver(scrolled).observe(area);
  setText("");
  return {
    element: backdrop.element,
    area,
    selection,
    select,

    /** The part of the text for which it wants marks. */
    window() {
      const view = inView();
      const start = Math.max(view.start - markMargin, 0);
      return { start: start - Number(splitsPair(text, start)), end: view.end + markMargin };
    },

    /** @param {Mark[]} marks Counted from the window's start. @param {Span} window */
    setMarks(marks, window) {
      marked = window;
      backdrop.setMarks(marks.map((mark) => ({ ...mark, start: mark.start + window.start, end: mark.end + window.start })));
      scrolled();
    },

    /** Shows a text that was not typed. @param {string} next @param {Span} selected @param {boolean} canRedo */
    show(next, selected, canRedo) {
      const lines = lineStarts(next).length;
      const { scrollTop, scrollLeft } = area;
      area.readOnly = lines > maxLines || next.length > maxLength;
      area.placeholder = area.readOnly
        ? `This text is too large to edit here: the limit is ${number(maxLines)} lines or ${number(maxLength)} characters. ` +
          "All of it is checked, and you can still use Apply, Undo and the buttons below."
        : invitation;
      setText(next);
      writing = true;
      write(area, area.readOnly ? "" : next, canRedo);
      writing = false;
      selectedBefore = undefined;
      endRun();
      area.scrollTo(scrollLeft, scrollTop);
      select(selected);
    },
  };
}
