import { button, copy, download, notice } from "../../lib/controls.js";
import { count, h, number } from "../../lib/dom.js";
import { badge } from "../../lib/findings.js";
import { applicationsOf } from "./model.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Answer } from "./model.js" */

/** The folder's verdict, and its report. @param {Answer} answer @param {Child[]} tools */
export function drawSummary(answer, tools) {
  const quiet = { class: "button quiet" };
  const size = `The map has ${count(answer.topics.length, "topic")} and ${count(applicationsOf(answer.topics).length, "application")}.`;
  const more = answer.more > 0 ? [`The report has ${number(answer.more)} more than Findings lists.`] : [];
  return h("section", { class: "card map-summary", "aria-label": "Summary" },
    h("div", { class: "map-verdict" }, h("h2", { translate: "no" }, answer.name), badge(answer.tone, answer.headline)),
    h("div", { class: "tools" },
      button("Copy report", { ...quiet, onclick: () => copy(answer.text, "Copied the whole report.") }, "copy"),
      button("Text", { ...quiet, "aria-label": "Text: download the report", onclick: () => download("topicvet.txt", answer.text) }, "download"),
      button("JSON", { ...quiet, "aria-label": "JSON: download the report", onclick: () => download("topicvet.json", answer.json) }, "download"),
      tools),
    h("p", { class: "hint" }, [size, ...answer.remarks, ...more].join(" ")),
    answer.gaps.map((gap) => notice("unchecked", gap)));
}
