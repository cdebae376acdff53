import { announce, button, card, complain, copy, download, field, iconButton, refill, textInput, toast } from "../lib/controls.js";
import { h, reason } from "../lib/dom.js";
import { call, ColumnNeeded } from "../lib/engine.js";
import { acceptDrops, maxMiB, uploadButton } from "../lib/files.js";
import { live } from "../lib/live.js";
import { drawAnswer, drawEmpty } from "./validate/answer.js";
import { emptyDraft, fromFields, History, sameTexts, toFields, withText } from "./validate/draft.js";
import { createEditor } from "./validate/editor.js";
import { examples } from "./validate/examples.js";

/** @import { App, Tab } from "../main.js" */
/** @import { Text } from "../lib/files.js" */
/** @import { Place } from "../lib/findings.js" */
/** @import { Answer, Fix } from "./validate/answer.js" */
/** @import { Draft } from "./validate/draft.js" */
/** @import { Example } from "./validate/examples.js" */

/** What the engine calls the text that was typed. */
const typedPath = "<stdin>";

/** @param {HTMLElement} panel @param {App} app @returns {Tab} */
export function mount(panel, app) {
  let draft = emptyDraft;
  let view = { filter: "", page: 0, json: false };
  /** The preset that an example chose, which goes when the example does. */
  let borrowedConvention = "";
  const history = new History();

  const active = () => draft.texts[draft.active];
  const isEmpty = () => draft.texts.length === 1 && /^[ \t\n]*$/.test(active().text);
  const input = () => ({ settings: app.settings(), texts: draft.texts, applicationId: draft.applicationId, column: draft.column });

  const editor = createEditor({
    onEdit: (text) => set(withText(draft, { ...active(), text }), false),
    onReplace: (text) => {
      if (text.length > maxMiB << 20) complain(`That is more than the page's limit of ${maxMiB} MiB. The command line accepts larger input.`);
      else change(withText(draft, { ...active(), text }), true);
    },
    onMove: () => update(),
  });
  const applicationId = textInput({ id: "application-id", placeholder: "optional", oninput: () => set({ ...draft, applicationId: applicationId.value }, false) });
  const column = textInput({ id: "column", placeholder: "heading or number", oninput: () => set({ ...draft, column: column.value }, false) });
  const columnField = field("Column", column);
  const undoButton = button("Undo", { class: "button quiet", onclick: undo }, "undo");
  const clearButton = button("Clear", { class: "button quiet", onclick: () => showExample({ label: "", text: "" }) }, "close");
  const fileBar = h("div", { class: "files", role: "group", "aria-label": "Files" });
  const formats = [false, true].map((json) => h("button", { type: "button", onclick: () => show({ json }) }, json ? "JSON" : "Formatted"));
  const exports = [
    button("Copy", { class: "button quiet", onclick: () => exportReport((text) => copy(text, "Copied the whole report.")) }, "copy"),
    button("Download", { class: "button quiet", onclick: () => exportReport((text) => download(view.json ? "topicvet.json" : "topicvet.txt", text)) }, "download"),
  ];
  const answerArea = h("div", { id: "answer" });

  const update = live(answerArea, {
    op: "check",
    request: () => (isEmpty() ? null : { input: input(), ...view, window: { path: active().path, ...editor.window() } }),
    empty: drawEmpty,
    onProblem: (error) => {
      editor.setMarks([]);
      if (error instanceof ColumnNeeded) columnField.hidden = false;
    },
    render: (/** @type {Answer} */ answer) => {
      const checked = draft;
      view.filter = view.json ? view.filter : answer.filter;
      editor.setMarks(answer.marks);
      announce(answer.headline);
      return drawAnswer(answer, { where, apply: (fix) => apply(fix, checked), show: (filter, page) => {
        show({ filter, page });
        if (answerArea.getBoundingClientRect().top < 0) answerArea.scrollIntoView();
      } });
    },
  });

  /** @param {Partial<typeof view>} changes */
  function show(changes) {
    view = { ...view, ...changes };
    formats.forEach((format, i) => format.setAttribute("aria-pressed", String(view.json === (i === 1))));
    update();
  }

  /** @param {Draft} next @param {boolean} load Whether the editor has yet to be told. @param {boolean} [keepPlace] */
  function set(next, load, keepPlace = false) {
    draft = next;
    if (load) {
      editor.setText(active().text, keepPlace);
      applicationId.value = draft.applicationId;
      column.value = draft.column;
      columnField.hidden = draft.column === "";
      drawFiles();
    }
    undoButton.setAttribute("aria-disabled", String(!history.canUndo(draft)));
    for (const control of [clearButton, ...exports]) control.setAttribute("aria-disabled", String(isEmpty()));
    show(load && !keepPlace ? { page: 0 } : {});
  }

  /** Makes a change that can be undone. @param {Draft} next @param {boolean} [keepPlace] */
  function change(next, keepPlace) {
    if (!sameTexts(draft, next)) history.record(draft, next);
    set(next, true, keepPlace);
  }

  function undo() {
    if (history.canUndo(draft)) set(history.undo(draft), true, true);
  }

  function drawFiles() {
    fileBar.hidden = draft.texts.length === 1;
    refill(fileBar, draft.texts.map(({ path }, i) => h("span", { class: "file" },
      h("button", { type: "button", "data-key": `file-${path}`, "aria-pressed": i === draft.active, onclick: () => set({ ...draft, active: i }, true) }, path || "Typed"),
      path && iconButton(`Remove ${path}`, "close", { onclick: () => change({ ...draft, texts: draft.texts.toSpliced(i, 1), active: draft.active - Number(i <= draft.active) }) }))));
  }

  /** @param {Text[]} texts */
  function addFiles(texts) {
    const config = texts.findLast(({ path }) => app.site.configNames.includes(path));
    if (config) {
      app.changeSettings({ config: config.text, convention: "" });
      toast(`${config.path} is now the config.`);
    }
    change(texts.filter((text) => text !== config).reduce(withText, draft));
  }

  /** @param {Example} example */
  function showExample(example) {
    const { convention, config } = app.settings();
    const own = convention === borrowedConvention ? "" : convention;
    borrowedConvention = own || config ? "" : example.convention ?? "";
    change(withText({ ...emptyDraft, applicationId: example.applicationId ?? "" }, { path: "", text: example.text }));
    app.changeSettings({ convention: own || borrowedConvention });
  }

  /** @param {Place} place */
  function where(place) {
    const index = () => draft.texts.findIndex(({ path }) => (path || typedPath) === place.path);
    if (index() < 0) return h("span", { class: "place" }, place.label);
    return h("button", { type: "button", class: "place", title: "Show in the input", onclick: () => {
      if (index() < 0) return;
      if (index() !== draft.active) set({ ...draft, active: index() }, true, true);
      editor.select(place);
    } }, place.label);
  }

  /** A fix is good only for the texts that it was worked out for. @param {Fix} fix @param {Draft} checked */
  async function apply(fix, checked) {
    if (!sameTexts(draft, checked)) return;
    try {
      const text = /** @type {Text} */ (await call("fix", { input: input(), fix }));
      if (!sameTexts(draft, checked)) return;
      change(withText(draft, text), true);
      toast(fix.safe ? "Applied. Use Undo to revert it." : "Applied. Check that nothing still needs the old name. Use Undo to revert it.");
    } catch (error) {
      complain(`Nothing was changed: ${reason(error)}.`);
    }
  }

  /** @param {(text: string) => unknown} deliver */
  async function exportReport(deliver) {
    try {
      if (!isEmpty()) deliver(await call("report", { input: input(), json: view.json }));
    } catch (error) {
      complain(`There is no report: ${reason(error)}`);
    }
  }

  function validate() {
    if (isEmpty()) {
      toast("Type or paste a name first.");
      editor.area.focus();
      return;
    }
    announce("Checking");
    update();
    answerArea.tabIndex = -1;
    answerArea.focus({ preventScroll: true });
    if (answerArea.getBoundingClientRect().top > innerHeight / 2) answerArea.parentElement?.scrollIntoView();
  }

  panel.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    if (event.key === "Enter") validate();
    if (event.key === "z" && !event.shiftKey && !(event.target instanceof HTMLInputElement) && history.canUndo(draft)) {
      event.preventDefault();
      event.stopPropagation();
      undo();
    }
  });
  acceptDrops(panel, addFiles);
  panel.append(h("div", { class: "split" },
    h("div", { class: "stack input-side" },
      card("Input", [undoButton, clearButton, uploadButton(addFiles, { id: "upload", multiple: true })], fileBar, editor.element,
        h("div", { class: "input-foot" }, field("application.id", applicationId), columnField, button("Validate", { class: "button primary", onclick: validate }))),
      h("div", { class: "chips examples", role: "group", "aria-label": "Examples" }, h("span", { class: "hint" }, "Examples"),
        examples.map((example) => h("button", { type: "button", class: "chip", onclick: () => showExample(example) }, example.label)))),
    card("Answer", [h("div", { class: "segmented", role: "group", "aria-label": "View" }, formats), ...exports], answerArea)));
  set(draft, true);
  if (document.activeElement === document.body && matchMedia("(hover: hover)").matches) editor.area.focus({ preventScroll: true });

  return { refresh: update, save: () => toFields(draft), restore: (fields) => change(fromFields(fields)) };
}
