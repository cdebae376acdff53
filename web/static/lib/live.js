import { announce, button, emptyState, notice, refill } from "./controls.js";
import { h, reason } from "./dom.js";
import { call, EngineFailure } from "./engine.js";
import { replaceMore } from "./more.js";

/** @import { Child } from "./dom.js" */

/**
 * Keeps an element showing the engine's answer to the newest request. At most one
 * request is under way, and an answer that was overtaken is dropped.
 * @template Answer
 * @param {HTMLElement} element
 * @param {object} view
 * @param {string} view.op
 * @param {() => object | null} view.request null stands for empty input.
 * @param {(answer: Answer) => Child | Child[]} view.render
 * @param {() => Child | Child[]} view.empty
 * @param {(error: unknown) => void} [view.onProblem]
 * @returns {() => void} Call it whenever the request may have changed.
 */
export function live(element, view) {
  let working = false;
  let overtaken = false;
  let answered = false;
  let unabridged = false;

  /** @param {unknown} error */
  function problem(error) {
    const failed = error instanceof EngineFailure;
    const title = failed ? "The engine failed, so nothing was checked" : "This could not be checked";
    view.onProblem?.(error);
    announce(`${title}: ${reason(error)}`);
    return h("div", { class: "card-body" }, notice("error", h("strong", {}, title), h("p", { class: "cause" }, reason(error)),
      failed && h("p", {}, "What you typed is still here."), failed && button("Try again", { onclick: update })));
  }

  async function ask() {
    const request = view.request();
    if (request === null) return view.empty;
    if (!answered) refill(element, emptyState("Checking…", h("div", { class: "progress" }), "The first check waits for the engine, a download of about 2 MB."));
    try {
      const answer = /** @type {Answer} */ (await call(unabridged ? `${view.op}/unabridged` : view.op, request));
      answered = true;
      return () => view.render(answer);
    } catch (error) {
      answered = !(error instanceof EngineFailure);
      return () => problem(error);
    }
  }

  async function update() {
    overtaken = true;
    if (working) return;
    working = true;
    element.setAttribute("aria-busy", "true");
    try {
      while (overtaken) {
        overtaken = false;
        const draw = await ask();
        if (!overtaken) refill(element, draw());
      }
      replaceMore(element, offerMore);
    } finally {
      working = false;
      element.setAttribute("aria-busy", "false");
    }
  }

  /** @param {string} label Such as "2 more". */
  function offerMore(label) {
    if (unabridged) return `${label}, past the page's limit`;
    return h("button", { type: "button", class: "more", title: "Show them", onclick: () => {
      unabridged = true;
      void update();
    } }, label);
  }

  element.classList.add("live");
  return () => {
    unabridged = false;
    void update();
  };
}
