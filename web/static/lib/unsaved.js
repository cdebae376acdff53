// Asks before a reload or a closed tab loses typed work. A field has such work while what the user typed is still in it,
// so there is none in an untouched example, or after Clear. A search field, with type="search", never has any.

/** @import { Tab } from "../main.js" */

const workFields = ":is(textarea, input[type=text]):not([data-own-work])";

/** @param {() => Tab[]} tabs Those that are mounted. */
export function guardWork(tabs) {
  /** @type {Map<HTMLInputElement, string>} */
  const typed = new Map();

  /** @param {Event} event */
  function remember({ target }) {
    const field = /** @type {HTMLInputElement} */ (target);
    if (field.matches(workFields)) typed.set(field, field.value);
  }

  function hasWork() {
    // A tab may have drawn its fields again since, with the same values.
    const saved = new Set(tabs().flatMap((tab) => Object.values(tab.save?.() ?? {})));
    const isStillThere = [...typed].some(([field, text]) => text.trim() !== "" && (field.isConnected ? field.value === text : saved.has(text)));
    return isStillThere || tabs().some((tab) => tab.hasWork?.());
  }

  window.addEventListener("input", remember);
  // A field that takes a large paste itself sends no input event.
  window.addEventListener("paste", (event) => event.defaultPrevented && remember(event));
  window.addEventListener("beforeunload", (event) => hasWork() && event.preventDefault());
}
