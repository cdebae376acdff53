// Inputs that hold a tab's state.

import { complain, field, textArea } from "./controls.js";
import { h } from "./dom.js";
import { acceptDrops, uploadButton } from "./files.js";

/** @import { App } from "../main.js" */

/** A text area slows the page past this, so a longer text is held and not shown. */
const maxShownLength = 100_000;

/**
 * A text area that also takes a file, or a paste of any size. The browser cannot undo those, so the tab's history does.
 * @param {App} app
 * @param {{id: string, label: string, hint?: string, placeholder?: string, rows: number}} look
 * @param {(text: string) => void} onChange
 */
export function textBox(app, { id, label, hint, placeholder, rows }, onChange) {
  let text = "";
  const area = textArea({ id, placeholder, rows, wrap: "off", oninput: () => change(area.value), onpaste: paste });
  const clear = h("button", { type: "button", class: "button quiet small", hidden: true, onclick: () => {
    replace("");
    area.focus();
  } }, "Clear");

  /** @param {string} next */
  function set(next) {
    text = next;
    area.readOnly = text.length > maxShownLength;
    clear.hidden = !area.readOnly;
    const shown = area.readOnly ? `… Too long to show in full. All of it is used.\n${text.slice(0, 2000)}` : text;
    if (area.value !== shown) area.value = shown;
  }

  /** @param {string} next */
  function change(next) {
    set(next);
    onChange(text);
  }

  /** @param {string} next */
  const replace = (next) => app.undoable(() => change(next));

  /** @param {ClipboardEvent} event */
  function paste(event) {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (area.readOnly || pasted.length <= maxShownLength) return;
    event.preventDefault();
    replace(area.value.slice(0, area.selectionStart) + pasted + area.value.slice(area.selectionEnd));
  }

  /** @param {{path: string, text: string}[]} files */
  function take(files) {
    if (files.length > 1) complain(`This box takes one file, so only ${files[0].path} was read.`);
    replace(files[0].text);
  }

  const upload = uploadButton(take, { id: `${id}-upload` });
  upload.querySelector("button")?.setAttribute("aria-label", `Upload: ${label}`);
  const element = h("div", { class: "text-box" }, field(label, area, hint), h("div", { class: "tools" }, clear, upload));
  acceptDrops(element, take);
  return { element, set, get: () => text };
}

/**
 * A row of buttons of which one is pressed.
 * @param {string} label
 * @param {[value: string, label: string][]} choices
 * @param {() => void} onChange
 */
export function toggle(label, choices, onChange) {
  let chosen = "";
  const buttons = choices.map(([value, text]) => h("button", { type: "button", onclick: () => {
    set(value);
    onChange();
  } }, text));

  /** Any other value stands for the first. @param {string} [value] */
  function set(value) {
    [chosen] = choices.find(([known]) => known === value) ?? choices[0];
    buttons.forEach((button, i) => button.setAttribute("aria-pressed", String(choices[i][0] === chosen)));
  }

  set();
  return { element: h("div", { class: "segmented", role: "group", "aria-label": label }, buttons), set, get: () => chosen };
}

/** @template {{title: string}} Example @param {Example[]} examples @param {(example: Example) => void} show */
export function exampleChips(examples, show) {
  return h("div", { class: "chips example-chips", role: "group", "aria-label": "Examples" }, h("span", { class: "hint" }, "Examples"),
    examples.map((example) => h("button", { type: "button", class: "chip", onclick: () => show(example) }, example.title)));
}
