// The controls that the tabs share.

import { byId, fill, h, number } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Attributes, Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/** Keeps the browser from correcting a name, or sending it off to be spell-checked. */
export const verbatim = { spellcheck: "false", autocomplete: "off", autocapitalize: "off", autocorrect: "off", translate: "no" };

let lastId = 0;

/** @param {string} label @param {HTMLElement} control @param {string} [hint] */
export function field(label, control, hint) {
  control.id ||= `field-${++lastId}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control,
    hint && h("p", { class: "hint", id: `${control.id}-hint` }, hint));
}

/** @param {Attributes} attributes */
export const textInput = (attributes) => h("input", { type: "text", class: "input", ...verbatim, ...attributes });

/** @param {Attributes} attributes */
export const textArea = (attributes) => h("textarea", { class: "input", rows: 8, ...verbatim, ...attributes });

/** @param {[value: string, label: string][]} options @param {Attributes} attributes */
export function select(options, attributes) {
  return h("select", { class: "input", ...attributes }, options.map(([value, label]) => h("option", { value }, label)));
}

/** @param {string} label @param {Attributes} attributes @param {IconName} [symbol] */
export function button(label, attributes, symbol) {
  return h("button", { type: "button", class: "button", ...attributes }, symbol && icon(symbol), label);
}

/** @param {string} label @param {IconName} symbol @param {Attributes} attributes */
export function iconButton(label, symbol, attributes) {
  return button("", { class: "button quiet square", "aria-label": label, title: label, ...attributes }, symbol);
}

/** @param {string} title @param {Child[]} tools @param {Child[]} body */
export function card(title, tools, ...body) {
  return h("section", { class: "card", "aria-label": title },
    h("div", { class: "card-head" }, h("h2", {}, title), h("div", { class: "tools" }, tools)), body);
}

/** @param {IconName} tone @param {Child[]} children */
export function notice(tone, ...children) {
  return h("div", { class: `notice tone-${tone}` }, icon(tone), h("div", {}, children));
}

/** @param {string} title @param {Child[]} children */
export function emptyState(title, ...children) {
  return h("div", { class: "empty" }, h("h3", {}, title), children.map((child) => (typeof child === "string" ? h("p", {}, child) : child)));
}

/**
 * Shows which part of a long list is in view. A move is left out at its end.
 * @param {{noun: string, first: number, last: number, total: number, back?: () => void, forward?: () => void}} part
 */
export function pager({ noun, first, last, total, back, forward }) {
  /** @param {string} label @param {IconName} symbol @param {() => void} [move] */
  const step = (label, symbol, move) => iconButton(label, symbol, { "data-key": label, "aria-disabled": !move, onclick: move });
  return h("div", { class: "pager" }, h("span", {}, `${noun} ${number(first)}–${number(last)} of ${number(total)}`),
    step(`Previous ${noun.toLowerCase()}`, "left", back), step(`Next ${noun.toLowerCase()}`, "right", forward));
}

/**
 * Fills an element without dropping the keyboard's focus: it goes to the new
 * child with the same data-key, or to the same link, or else to the element.
 * @param {HTMLElement} element
 * @param {(Child | Child[])[]} children
 */
export function refill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  const sameLinks = () => [...element.querySelectorAll("a")].filter((link) => focused instanceof HTMLAnchorElement && link.href === focused.href);
  const linkIndex = sameLinks().findIndex((link) => link === focused);
  fill(element, ...children);
  if (!focused || focused === document.activeElement) return;
  const heir = (key && element.querySelector(`[data-key="${CSS.escape(key)}"]`)) || sameLinks()[linkIndex] || element;
  if (heir === element) element.tabIndex = -1;
  /** @type {HTMLElement} */ (heir).focus({ preventScroll: true });
}

/** Tells a screen reader. @param {string} text */
export function announce(text) {
  if (byId("announcer").textContent !== text) fill(byId("announcer"), text);
}

let toastTimer = 0;

/** @param {string} text */
export function toast(text) {
  fill(byId("toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), 4000);
}

/** Shows a problem above the tabs until it is dismissed or replaced. @param {string} text */
export function complain(text) {
  const dismiss = iconButton("Dismiss", "close", { onclick: () => refill(byId("alerts")) });
  fill(byId("alerts"), h("div", { class: "notice tone-error", role: "alert" }, icon("error"), h("div", {}, text), dismiss));
  byId("alerts").scrollIntoView({ block: "nearest" });
}

/** Where the clipboard is closed to the page, as over plain HTTP, the text is shown instead. @param {string} text @param {string} done */
export async function copy(text, done) {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    const area = textArea({ readonly: true });
    area.value = text;
    const dialog = h("dialog", { class: "card", "aria-label": "Copy" }, field("The browser did not allow copying. Copy it from here:", area));
    dialog.append(button("Close", { onclick: () => dialog.close() }));
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
    area.select();
  }
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
