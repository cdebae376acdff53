// What the engine has read in the settings.

import { reason } from "./dom.js";
import { call } from "./engine.js";

/** @import { Settings } from "./settings.js" */

/** @typedef {{hasConvention: boolean, existing: number, leftOut: number, problem: string}} Facts */

/** @type {Facts} */
const none = { hasConvention: false, existing: 0, leftOut: 0, problem: "" };

/**
 * Keeps the facts up to date. They are undefined while the engine is asked.
 * @param {HTMLElement} element Is marked as busy meanwhile.
 * @param {() => void} onAnswer
 */
export function watchFacts(element, onAnswer) {
  let wanted = { config: "", existing: "" };
  /** @type {Facts | undefined} */
  let facts = none;
  let working = false;

  async function ask() {
    working = true;
    element.setAttribute("aria-busy", "true");
    while (!facts) {
      const asked = wanted;
      const answer = await call("settings", asked).catch((error) => ({ ...none, problem: reason(error) }));
      if (asked === wanted) facts = answer;
    }
    working = false;
    element.setAttribute("aria-busy", "false");
    onAnswer();
  }

  return {
    get: () => facts,
    /** @param {Settings} settings */
    update({ config, existing }) {
      if (config === wanted.config && existing === wanted.existing) return;
      wanted = { config, existing };
      facts = undefined;
      if (!working) void ask();
    },
  };
}
