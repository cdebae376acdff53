// The table of each topic's name on each cluster, and what goes with the chosen one.

import { button, copy } from "../../lib/controls.js";
import { fill, h, number } from "../../lib/dom.js";
import { badge, spelled } from "../../lib/findings.js";

/** @import { Answer, Copy, Row } from "../mirror.js" */

/** About how many characters fit across the table, less those of a column's margins. */
const room = { table: 84, margins: 5 };
const shownCopies = { atFirst: 3, step: 100 };

/** Whether each cluster can have a column without a name being broken. @param {Answer} answer */
function fitsColumns({ clusters, rows }) {
  const names = rows.flatMap(({ topic, cells }) => [topic, ...cells.flatMap(({ copies }) => copies.slice(0, shownCopies.atFirst).map(({ name }) => name))]);
  const longest = Math.max(12, ...names.map((name) => name.map(({ text }) => text).join("").length));
  return (longest + room.margins) * (clusters.length + 1) <= room.table;
}

/** Shows the first copies, and a button for the next ones. @param {Copy[]} copies @param {boolean} isHome */
function copyList(copies, isHome) {
  /** @param {Copy} copy */
  const line = ({ name, refused }) => h("div", { class: "mirror-copy", tabindex: -1 },
    refused ? badge("error", "Refused") : isHome && badge("warning", "Comes back"), " ", spelled(name));
  let shown = shownCopies.atFirst;
  const label = () => `and ${number(copies.length - shown)} more`;
  const more = button(label(), { class: "button quiet small mirror-more", onclick: () => {
    const added = copies.slice(shown, shown + shownCopies.step).map(line);
    shown += added.length;
    more.before(...added);
    added[0].focus();
    if (shown < copies.length) fill(more, label());
    else more.remove();
  } });
  return [...copies.slice(0, shown).map(line), copies.length > shown && more];
}

/** @param {Row} row */
function home({ illegal, copyOf, note }) {
  if (illegal) return badge("error", "Not a legal name");
  return h("div", { class: "help" }, copyOf ? `A copy of ${copyOf}` : `Starts here${note && `. ${note}`}`);
}

/** @param {Answer} answer @param {Row} row @param {number} i */
function cell({ clusters, cutShort }, row, i) {
  const { copies, skipped, skippedOn, unknown } = row.cells[i];
  const isHome = i === row.origin;
  const isEmpty = !isHome && copies.length === 0 && !skipped && !unknown;
  const mayHaveCopy = cutShort && !row.illegal;
  return h("td", { class: isHome ? "mirror-home" : isEmpty && !mayHaveCopy ? "mirror-none" : undefined },
    h("span", { class: "mirror-on" }, clusters[i].label),
    h("div", {}, isHome && home(row), isEmpty && h("span", { class: "help" }, mayHaveCopy ? "Not known" : "No copy"),
      copyList(copies, isHome),
      unknown && h("div", { class: "help" }, h("strong", { class: "mirror-unknown" }, "Not known: "), unknown),
      skipped && h("div", { class: "help" }, h("strong", {}, skippedOn ? `Skipped on Kafka ${skippedOn}: ` : "Skipped: "), skipped)));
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
  const advice = cutShort ? "Not every copy was followed, so there is no regex for a failover." : "No copy of it is known, so there is no regex for a failover.";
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
