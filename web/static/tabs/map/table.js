import { h } from "../../lib/dom.js";
import { choiceButton, foldedList } from "./pieces.js";

/** @import { Choose, Topic } from "./model.js" */

/** The map as a table, with a row for each topic. @param {Topic[]} topics @param {(topic: Topic) => boolean} needsCluster @param {Choose} choose */
export function drawTable(topics, needsCluster, choose) {
  /** @type {[heading: string, key: "writers" | "readers" | "others"][]} */
  const columns = [["Written by", "writers"], ["Read by", "readers"]];
  if (topics.some(({ others }) => others.length > 0)) columns.push(["Direction unknown", "others"]);
  return h("table", { class: "table map-table", "aria-label": "Topics and their users" },
    h("thead", {}, h("tr", {}, ["Topic", ...columns.map(([heading]) => heading)].map((heading) => h("th", { scope: "col" }, heading)))),
    h("tbody", {}, topics.map((topic) => h("tr", {},
      h("th", { scope: "row" }, choiceButton(topic, choose), needsCluster(topic) && h("p", { class: "hint" }, `on ${topic.cluster}`)),
      columns.map(([, key]) => h("td", {}, topic[key].length > 0
        ? foldedList(topic[key], 4, ({ name }) => choiceButton(name, choose))
        : h("span", { class: "hint" }, "none found")))))));
}
