// The input side of Validate. Each change of it, typed or not, is a step of the tab's one history.

import { button, card, complain, field, iconButton, refill, textInput, toast } from "../../lib/controls.js";
import { count, fill, h, reason } from "../../lib/dom.js";
import { acceptDrops, maxMiB, uploadButton } from "../../lib/files.js";
import { folderButton } from "../../lib/folder.js";
import { historyCommand } from "../../lib/history.js";
import { emptyDraft, fromFields, typedPath, withFile, withText } from "./draft.js";
import { createEditor } from "./editor.js";
import { examples } from "./examples.js";
import { copySource, downloadSource } from "./export.js";
import { caretAt, difference, lineStarts, spanOf } from "./text.js";

/** @import { App } from "../../main.js" */
/** @import { Place } from "../../lib/findings.js" */
/** @import { Draft, Source, Spot } from "./draft.js" */
/** @import { Edit } from "./editor.js" */
/** @import { Example } from "./examples.js" */
/** @import { Span } from "./text.js" */

/** @typedef {{draft: Draft, number: number, before: Spot, after: Spot}} Version A draft, and where the caret was around the change that made it. */

/** @param {string} path @returns {Spot} */
const startOf = (path) => ({ path, ...caretAt(0) });

/**
 * @param {HTMLElement} panel
 * @param {App} app
 * @param {object} handlers
 * @param {(isNew: boolean) => void} handlers.onChange The input is new if it was replaced, and not just edited.
 * @param {() => void} handlers.onScroll
 * @param {() => void} handlers.onValidate
 */
export function createInput(panel, app, { onChange, onScroll, onValidate }) {
  /** @type {Version} */
  let version = { draft: emptyDraft, number: 0, before: startOf(""), after: startOf("") };
  let shownPath = "";
  /** Where the caret was left in each file that is not shown. @type {Map<string, Span>} */
  const carets = new Map();
  /** The texts that have edits which exist nowhere else. @type {WeakSet<Source>} */
  const unsaved = new WeakSet();
  /** The field whose typing the last step is, while the step can grow. @type {string | undefined} */
  let typingIn;

  const draft = () => version.draft;
  /** @param {string} path */
  const textAt = (path) => draft().texts.find((text) => text.path === path) ?? draft().texts[0];
  const shown = () => textAt(shownPath);
  const here = () => ({ path: shownPath, ...editor.selection() });
  const isEmpty = () => draft().texts.length === 1 && /^[ \t\n]*$/.test(shown().text);

  const editor = createEditor({ onEdit: edited, onScroll });
  const applicationId = draftField("applicationId", "application-id", "optional");
  const column = draftField("column", "column", "heading or number");
  const columnField = field("Column", column);
  const clearButton = button("Clear", { class: "button quiet", onclick: () => showExample({ label: "", text: "" }) }, "close");
  const fileBar = h("div", { class: "files", role: "group", "aria-label": "Files" });
  const size = h("span", { class: "hint" });
  const exports = [
    button("Copy input", { class: "button quiet small", onclick: () => shown().text && copySource(shown()) }, "copy"),
    button("Download input", { class: "button quiet small", onclick: () => shown().text && save(shown()) }, "download"),
  ];

  /** @param {"applicationId" | "column"} key @param {string} id @param {string} placeholder */
  function draftField(key, id, placeholder) {
    const input = textInput({ id, placeholder, onchange: () => (typingIn = undefined), oninput: (/** @type {InputEvent} */ event) => {
      if (!event.inputType?.startsWith("history")) commit({ ...draft(), [key]: input.value }, here(), here(), id, true);
    } });
    return input;
  }

  /** @param {Draft} next @param {Spot} before @param {Spot} after */
  function advance(next, before, after) {
    version = { draft: next, number: version.number + 1, before, after };
    typingIn = undefined;
  }

  /** Records an edit that is already on the screen. @param {Draft} next @param {Spot} before @param {Spot} after @param {string} where @param {boolean} continues */
  function commit(next, before, after, where, continues) {
    if (continues && typingIn === where) advance(next, version.before, after);
    else app.undoable(() => advance(next, before, after));
    typingIn = where;
    drawControls();
    onChange(false);
  }

  /** Replaces the input. It is part of a step, which the caller records. @param {Draft} next @param {Spot} after */
  function replace(next, after) {
    advance(next, here(), after);
    show(after);
    onChange(true);
  }

  /** @param {Spot} spot @param {boolean} [canRedo] */
  function show(spot, canRedo = false) {
    carets.set(shownPath, editor.selection());
    shownPath = textAt(spot.path).path;
    editor.show(shown().text, spot, canRedo);
    if (applicationId.value !== draft().applicationId) applicationId.value = draft().applicationId;
    if (column.value !== draft().column) column.value = draft().column;
    columnField.hidden = draft().column === "" && document.activeElement !== column;
    drawFiles();
    drawControls();
  }

  function drawControls() {
    const { text } = shown();
    fill(size, text && count(lineStarts(text).length - Number(text.endsWith("\n")), "line"));
    clearButton.setAttribute("aria-disabled", String(isEmpty() && draft().applicationId === ""));
    for (const control of exports) control.setAttribute("aria-disabled", String(text === ""));
  }

  function drawFiles() {
    fileBar.hidden = draft().texts.length === 1;
    refill(fileBar, draft().texts.map(({ path }) => h("span", { class: "file" },
      h("button", { type: "button", "data-key": `file-${path}`, "aria-pressed": path === shownPath, onclick: () => open(path) }, path || "Typed"),
      path && iconButton(`Remove ${path}`, "close", { onclick: () => remove(path) }))));
    const pressed = fileBar.querySelector(".file:has([aria-pressed=true])")?.getBoundingClientRect();
    const bar = fileBar.getBoundingClientRect();
    if (pressed && (pressed.left < bar.left || pressed.right > bar.right)) fileBar.scrollLeft += pressed.left - bar.left;
  }

  /** @param {string} path @param {Span} [selected] */
  function open(path, selected = carets.get(path) ?? caretAt(0)) {
    if (path === shownPath) return;
    show({ ...selected, path });
    onChange(false);
  }

  /** @param {string} path @param {string} text */
  function withEdit(path, text) {
    const source = { ...textAt(path), text };
    unsaved.add(source);
    return withText(draft(), source);
  }

  /** @param {Edit} edit */
  function edited({ text, before, after, continues }) {
    if (text.length > maxMiB << 20) {
      complain(`That is more than the page's limit of ${maxMiB} MiB. The command line accepts larger input.`);
      show({ ...before, path: shownPath });
      return;
    }
    commit(withEdit(shownPath, text), { ...before, path: shownPath }, { ...after, path: shownPath }, "editor", continues);
    if (editor.area.value !== text) show(version.after);
  }

  /** @param {string} path */
  function remove(path) {
    const index = draft().texts.findIndex((text) => text.path === path);
    const after = path === shownPath ? startOf(draft().texts[index - 1].path) : here();
    app.undoable(() => replace({ ...draft(), texts: draft().texts.toSpliced(index, 1) }, after));
  }

  /** @param {Source[]} files */
  function addFiles(files) {
    const config = files.findLast(({ path }) => app.site.configNames.includes(path));
    const next = files.filter((file) => file !== config).reduce(withFile, draft());
    app.undoable(() => {
      replace(next, next === draft() ? here() : startOf(next.texts[next.texts.length - 1].path));
      if (config) app.changeSettings({ config: config.text, convention: "" });
    });
    if (config) toast(`${config.path} is now the config.`);
  }

  /** @param {Example} example */
  function showExample(example) {
    const { convention, config } = app.settings();
    const own = convention === draft().borrowedConvention ? "" : convention;
    const borrowedConvention = own || config ? "" : example.convention ?? "";
    const next = withText({ ...emptyDraft, applicationId: example.applicationId ?? "", borrowedConvention }, { path: "", text: example.text });
    app.undoable(() => {
      replace(next, startOf(""));
      app.changeSettings({ convention: own || borrowedConvention });
    });
  }

  /** @param {Source} source */
  async function save(source) {
    try {
      await downloadSource(source);
      unsaved.delete(source);
    } catch (error) {
      complain(`The input could not be downloaded: ${reason(error)}.`);
    }
  }

  function snapshot() {
    const kept = version;
    return () => {
      const isUndo = kept.number < version.number;
      const spot = kept === version ? here() : isUndo ? version.before : kept.after;
      const byMouse = !matchMedia("(pointer: coarse)").matches && !document.activeElement?.matches(":focus-visible");
      version = kept;
      typingIn = undefined;
      if (byMouse) editor.area.focus({ preventScroll: true });
      show(spot, true);
      onChange(false);
    };
  }

  /** The browser's menus send these. Its own undo must not run beside the tab's. @param {InputEvent} event */
  function undoByMenu(event) {
    if (!event.inputType?.startsWith("history")) return;
    event.preventDefault();
    // Chromium has one stack for the whole page, so this may come from a field elsewhere that has no more to undo.
    if (panel.contains(document.activeElement)) app[event.inputType === "historyUndo" ? "undo" : "redo"]();
    if (editor.area.value !== shown().text) show(here());
  }

  panel.addEventListener("beforeinput", undoByMenu);
  panel.addEventListener("input", (event) => undoByMenu(/** @type {InputEvent} */ (event)));
  panel.addEventListener("keydown", (event) => {
    const command = historyCommand(event);
    if (!command) return;
    event.preventDefault();
    if (!(event.target instanceof HTMLInputElement)) editor.area.focus({ preventScroll: true });
    app[command]();
  });
  acceptDrops(panel, addFiles);

  const element = h("div", { class: "stack input-side" },
    card("Input", [app.undoButtons(), clearButton, uploadButton(addFiles, { id: "upload", multiple: true }), folderButton("Folder", { class: "button quiet" })], fileBar,
      h("div", { class: "editor" }, editor.element, h("div", { class: "editor-foot" }, size, exports)),
      h("div", { class: "input-foot" }, field("application.id", applicationId), columnField,
        button("Validate", { class: "button primary", onclick: onValidate }))),
    h("div", { class: "chips examples", role: "group", "aria-label": "Examples" }, h("span", { class: "hint" }, "Examples"),
      examples.map((example) => h("button", { type: "button", class: "chip", onclick: () => showExample(example) }, example.label))));
  show(startOf(""));

  /** @param {Place} place */
  const sourceOf = (place) => draft().texts.find(({ path }) => (path || typedPath) === place.path);

  return {
    element,
    editor,
    draft,
    isEmpty,
    snapshot,
    shownPath: () => shownPath,
    askForColumn: () => (columnField.hidden = false),
    hasWork: () => draft().texts.some((source) => unsaved.has(source) && source.text.trim() !== ""),
    /** @param {Place} place */
    contains: (place) => sourceOf(place) !== undefined,

    /** @param {Place} place */
    goTo(place) {
      const source = sourceOf(place);
      if (!source) return;
      open(source.path);
      editor.area.focus();
      editor.select(spanOf(source.text, place));
    },

    /** Takes a text that the engine has corrected. @param {Source} fixed */
    correct({ path, text, bom }) {
      // The engine takes a pasted byte-order mark out of the text.
      const fixed = bom && !textAt(path).bom ? `\uFEFF${text}` : text;
      const { start, end, inserted } = difference(textAt(path).text, fixed);
      app.undoable(() => advance(withEdit(path, fixed), { path, ...caretAt(end) }, { path, ...caretAt(start + inserted.length) }));
      show(version.after);
      onChange(false);
    },

    /** @param {Record<string, string>} fields */
    restore(fields) {
      const next = fromFields(fields);
      replace(next, startOf(next.texts[next.texts.length - 1].path));
    },
  };
}
