// Streams and patterns: two tools, one in view at a time.

import { h } from "../lib/dom.js";
import { toggle } from "../lib/form.js";
import { mountPattern } from "./streams/pattern.js";
import { mountTopology } from "./streams/topology.js";

/** @import { App, Tab } from "../main.js" */

/** @param {HTMLElement} panel @param {App} app @returns {Tab} */
export function mount(panel, app) {
  const tools = { topology: mountTopology(app), pattern: mountPattern(app) };
  const choice = toggle("Tool", [["topology", "A Streams topology"], ["pattern", "A regex subscription"]], refresh);
  const current = () => tools[/** @type {keyof typeof tools} */ (choice.get())];

  function refresh() {
    for (const tool of Object.values(tools)) tool.element.hidden = tool !== current();
    current().refresh();
  }

  panel.append(h("div", { class: "streams-choice" }, choice.element), tools.topology.element, tools.pattern.element);
  return {
    refresh,
    save: () => ({ tool: choice.get(), ...current().save() }),
    restore(fields) {
      choice.set(fields.tool);
      current().restore(fields);
    },
    // Both tools, as a share link may replace the one that is hidden.
    snapshot() {
      const tool = choice.get();
      const saved = Object.values(tools).map(({ save, restore }) => ({ fields: save(), restore }));
      return () => {
        choice.set(tool);
        for (const { fields, restore } of saved) restore(fields);
      };
    },
  };
}
