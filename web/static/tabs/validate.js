import { announce, button, card, complain, copy, download, toast } from "../lib/controls.js";
import { h, reason } from "../lib/dom.js";
import { call, ColumnNeeded } from "../lib/engine.js";
import { live } from "../lib/live.js";
import { drawAnswer, drawEmpty } from "./validate/answer.js";
import { toFields } from "./validate/draft.js";
import { createInput } from "./validate/input.js";

/** @import { App, Tab } from "../main.js" */
/** @import { Place } from "../lib/findings.js" */
/** @import { Answer, Fix } from "./validate/answer.js" */
/** @import { Draft, Source } from "./validate/draft.js" */
/** @import { Mark } from "./validate/editor.js" */

/** @param {HTMLElement} panel @param {App} app @returns {Tab} */
export function mount(panel, app) {
  let view = { filter: "", page: 0, json: false };
  /** The part of the text that the last check was asked to mark. */
  let asked = { start: 0, end: 0 };
  let fetchingMarks = false;

  const entered = createInput(panel, app, { onChange: (isNew) => show(isNew ? { page: 0 } : {}), onScroll: fetchMarks, onValidate: validate });
  const { editor, draft, isEmpty } = entered;

  function input() {
    const { texts, applicationId, column } = draft();
    return { settings: app.settings(), texts: texts.map(({ path, text, bom }) => ({ path, text, bom })), applicationId, column };
  }

  const formats = [false, true].map((json) => h("button", { type: "button", onclick: () => show({ json }) }, json ? "JSON" : "Formatted"));
  const exports = [
    button("Copy", { class: "button quiet", "aria-label": "Copy report", onclick: () => exportReport((text) => copy(text, "Copied the whole report.")) }, "copy"),
    button("Download", {
      class: "button quiet", "aria-label": "Download report", onclick: () => exportReport((text) => download(view.json ? "topicvet.json" : "topicvet.txt", text)),
    }, "download"),
  ];
  const answerArea = h("div", { id: "answer" });
  const clearMarks = () => editor.setMarks([], { start: 0, end: Infinity });

  const update = live(answerArea, {
    op: "check",
    request: () => {
      asked = editor.window();
      return isEmpty() ? null : { input: input(), ...view, window: { path: entered.shownPath(), ...asked } };
    },
    empty: () => {
      clearMarks();
      return drawEmpty();
    },
    onProblem: (error) => {
      clearMarks();
      if (error instanceof ColumnNeeded) entered.askForColumn();
    },
    render: (/** @type {Answer} */ answer) => {
      const checked = draft();
      view.filter = view.json ? view.filter : answer.filter;
      editor.setMarks(answer.marks, asked);
      if (answer.hasColumns) entered.askForColumn();
      announce(answer.headline);
      return drawAnswer(answer, { where, apply: (fix) => apply(fix, checked), show: (filter, page) => {
        show({ filter, page });
        if (answerArea.getBoundingClientRect().top < 0) answerArea.scrollIntoView();
      } });
    },
  });

  /** Marks what a scroll has brought into view, and leaves the answer as it is. */
  async function fetchMarks() {
    if (fetchingMarks || isEmpty()) return;
    fetchingMarks = true;
    const before = draft();
    const window = { path: entered.shownPath(), ...editor.window() };
    // The answer says why, if the input cannot be checked.
    const marks = /** @type {Mark[]} */ (await call("marks", { input: input(), window }).catch(() => []));
    fetchingMarks = false;
    if (before === draft() && window.path === entered.shownPath()) editor.setMarks(marks, window);
  }

  /** @param {Partial<typeof view>} changes */
  function show(changes) {
    view = { ...view, ...changes };
    formats.forEach((format, i) => format.setAttribute("aria-pressed", String(view.json === (i === 1))));
    for (const control of exports) control.setAttribute("aria-disabled", String(isEmpty()));
    update();
  }

  /** @param {Place} place */
  function where(place) {
    if (!entered.contains(place)) return h("span", { class: "place" }, place.label);
    return h("button", { type: "button", class: "place", title: "Show in the input", onclick: () => entered.goTo(place) }, place.label);
  }

  /** A fix is good only for the texts that it was worked out for. @param {Fix} fix @param {Draft} checked */
  async function apply(fix, checked) {
    if (draft().texts !== checked.texts) return;
    try {
      const text = /** @type {Source} */ (await call("fix", { input: input(), fix }));
      if (draft().texts !== checked.texts) return;
      entered.correct(text);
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
    if ((event.ctrlKey || event.metaKey) && event.key === "Enter") validate();
  });
  panel.append(h("div", { class: "split" }, entered.element,
    card("Answer", [h("div", { class: "segmented", role: "group", "aria-label": "View" }, formats), ...exports], answerArea)));
  show({});
  if (document.activeElement === document.body && matchMedia("(hover: hover)").matches) editor.area.focus({ preventScroll: true });

  return { refresh: update, save: () => toFields(draft()), restore: entered.restore, snapshot: entered.snapshot, hasWork: entered.hasWork };
}
