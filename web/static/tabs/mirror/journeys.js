// The table of each topic's name on each cluster, and what goes with the chosen one.

import { button, copy } from "../../lib/controls.js";
import { h, number } from "../../lib/dom.js";
import { badge, spelled } from "../../lib/findings.js";

/** @import { Answer, Row } from "../mirror.js" */

/** About how many characters fit across the table, less those of a column's margins. */
const room = { table: 84, margins: 5 };

/** Whether each cluster can have a column without a name being broken. @param {Answer} answer */
function fitsColumns({ clusters, rows }) {
  const names = rows.flatMap(({ topic, cells }) => [topic, ...cells.flatMap(({ copies }) => copies.map(({ name }) => name))]);
  const longest = Math.max(12, ...names.map((name) => name.map(({ text }) => text).join("").length));
  return (longest + room.margins) * (clusters.length + 1) <= room.table;
}

/** @param {Answer} answer @param {Row} row @param {number} i */
function cell({ clusters, cutShort, flows }, { origin, cells, illegal }, i) {
  const { copies, more, skipped } = cells[i];
  const isUnknown = !illegal && (cutShort || flows.some(({ enabled, unchecked }) => enabled && unchecked));
  const isEmpty = copies.length === 0 && !skipped;
  const home = illegal ? badge("error", "Not a legal name") : h("span", { class: "help" }, "Starts here");
  return h("td", { class: i === origin ? "mirror-home" : isEmpty && !isUnknown ? "mirror-none" : undefined },
    h("span", { class: "mirror-on" }, clusters[i].label),
    h("div", {}, i === origin ? home : isEmpty && h("span", { class: "help" }, isUnknown ? "Not known" : "No copy"),
      copies.map(({ name, refused }) => h("div", {}, refused ? badge("error", "Refused") : i === origin && badge("warning", "Comes back"), " ", spelled(name))),
      more > 0 && h("div", { class: "help" }, `and ${number(more)} more`),
      skipped && h("div", { class: "help" }, h("strong", {}, "Skipped: "), skipped)));
}

/** @param {Answer} answer @param {string} chosen @param {(key: string) => void} choose */
export function journeyTable(answer, chosen, choose) {
  const { clusters, rows } = answer;
  /** @param {Row} row */
  const radio = ({ key, origin, topic }) => h("input", {
    type: "radio", name: "mirror-topic", checked: key === chosen, "data-key": key, onchange: () => choose(key),
    "aria-label": `${topic.map(({ text }) => text).join("")} on ${clusters[origin].label}`,
  });
  return h("div", { class: `table-frame mirror-table${fitsColumns(answer) ? " mirror-columns" : ""}` }, h("table", { class: "table" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Topic"), clusters.map(({ label }) => h("th", { scope: "col" }, `On ${label}`)))),
    h("tbody", {}, rows.map((row) => h("tr", {},
      h("th", { scope: "row" }, h("label", {}, radio(row), spelled(row.topic))), clusters.map((_, i) => cell(answer, row, i)))))));
}

/** @param {Answer} answer @param {Row | undefined} row @param {() => void} letGo */
export function chosenTopic({ cutShort }, row, letGo) {
  if (!row) return [h("p", { class: "hint" }, "Choose a topic to highlight its path, and to get the regex for a failover.")];
  const { subscription, readings } = row;
  const advice = cutShort ? "Not every copy was followed, so there is no regex for a failover." : "No copy of it is known, so there is nothing to fail over to.";
  return [
    h("div", {}, subscription && !cutShort
      ? [h("p", { class: "hint" }, "For a failover, subscribe to"), h("code", { id: "mirror-regex" }, subscription)]
      : h("p", { class: "hint" }, advice),
    readings.map((text) => h("p", { class: "hint" }, text))),
    h("div", { class: "tools" },
      subscription && !cutShort && button("Copy regex", { class: "button small", onclick: () => copy(subscription, "Regex copied.") }, "copy"),
      button("Show all flows", { class: "button small quiet", onclick: letGo })),
  ];
}
