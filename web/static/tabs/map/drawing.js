// Draws applications and topics, and shows what is connected to a choice.

import { count, svg } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { moveByKeys } from "./keys.js";
import { layOut, margin, padding } from "./layout.js";
import { usersOf } from "./model.js";

/** @import { IconName } from "../../lib/icons.js" */
/** @import { Application, Box, PlacedGroup, Row } from "./layout.js" */
/** @import { Choice, Choose, Topic } from "./model.js" */

/** @typedef {"write" | "read" | "other"} Access */
/** @typedef {{element: SVGElement, own?: Choice, near: Choice[]}} Part It is lit when one of near is chosen. */

const headLength = 7;

/** @param {Box} box */
const middleOf = (box) => box.y + box.height / 2;

/** @param {Box} box @param {string} className @param {number} radius */
const rectangle = ({ x, y, width, height }, className, radius) => svg("rect", { class: className, x, y, width, height, rx: radius });

/** A use whose direction is not known has no head. @param {Access} access @param {number} x1 @param {number} y1 @param {number} x2 @param {number} y2 */
function arrow(access, x1, y1, x2, y2) {
  const end = access === "other" ? x2 : x2 - headLength;
  const bend = (x1 + end) / 2;
  return svg("g", { class: `map-arrow ${access}` },
    svg("path", { class: "map-line", d: `M${x1} ${y1}C${bend} ${y1} ${bend} ${y2} ${end} ${y2}` }),
    access !== "other" && svg("path", { class: "map-head", d: `M${x2} ${y2}l${-headLength} -3.5v7Z` }));
}

/** @param {IconName} severity @param {number} x @param {number} middle */
const mark = (severity, x, middle) => svg("g", { class: `map-mark tone-${severity}`, transform: `translate(${x} ${middle - 8})` }, [...icon(severity).children]);

/** @param {number} y @param {Topic[]} topics */
function legend(y, topics) {
  /** @type {[label: string, draw: (x: number) => SVGElement, width: number][]} */
  const entries = [["writes", (x) => arrow("write", x, y, x + 24, y), 24], ["reads", (x) => arrow("read", x, y, x + 24, y), 24]];
  if (topics.some(({ others }) => others.length > 0)) entries.push(["direction unknown", (x) => arrow("other", x, y, x + 24, y), 24]);
  for (const severity of /** @type {const} */ (["error", "warning", "note"])) {
    if (topics.some((topic) => topic.severity === severity)) entries.push([severity, (x) => mark(severity, x, y), 16]);
  }
  let x = margin;
  return svg("g", { "aria-hidden": true }, entries.flatMap(([label, draw, width]) => {
    const drawn = [draw(x), svg("text", { class: "map-caption", x: x + width + 6, y: y + 4 }, label)];
    x += width + 24 + label.length * 6.2;
    return drawn;
  }));
}

/** @param {Topic} topic */
function spoken({ name, cluster, writers, readers, severity }) {
  return `Topic ${name}${cluster && ` on ${cluster}`}: ${count(writers.length, "writer")}, ${count(readers.length, "reader")}${severity && `, ${severity}`}`;
}

/** @param {Topic[]} topics In the order of drawing. @param {(topic: Topic) => boolean} needsCluster @param {Choose} choose */
export function draw(topics, needsCluster, choose) {
  const layout = layOut(topics, needsCluster);
  /** @type {Part[]} */
  const parts = [];
  /** @type {Choice | undefined} */
  let chosen;

  /** @param {Choice} own @param {Choice[]} near @param {string} className @param {string} label @param {(SVGElement | false)[]} children */
  function node(own, near, className, label, children) {
    const element = svg("g", {
      class: `map-node ${className}`, role: "button", "aria-label": label, onclick: () => choose(own === chosen ? undefined : own),
    }, svg("title", {}, typeof own === "string" ? own : own.name), children);
    parts.push({ element, own, near });
    return element;
  }

  /** @param {Row} row */
  function topicNode(row) {
    const { topic } = row;
    const inner = { x: row.x + 2, y: row.y + 2, width: row.width - 4, height: row.height - 4 };
    return node(topic, usersOf(topic), `map-topic ${topic.severity && `flagged tone-${topic.severity}`}`, spoken(topic), [
      rectangle(inner, "map-box", 5),
      svg("text", { x: row.x + padding, y: middleOf(row) + 4 }, row.label, row.cluster && svg("tspan", { class: "map-cluster" }, row.cluster)),
      topic.severity !== "" && mark(topic.severity, row.x + row.width - 24, middleOf(row)),
    ]);
  }

  /** @param {Application} application @param {"left" | "right"} side */
  function applicationNode(application, side) {
    const { name } = application;
    const near = layout.groups.filter((group) => group[side].includes(name)).flatMap((group) => group.topics);
    return node(name, near, "map-application", `Application ${name}: ${side === "left" ? "writes" : "reads or names"} ${count(near.length, "topic")}`, [
      rectangle(application, "map-box", 6),
      svg("text", { x: application.x + application.width / 2, y: middleOf(application) + 4.5 }, application.label),
    ]);
  }

  const writers = new Map(layout.writers.map((box) => [box.name, box]));
  const readers = new Map(layout.readers.map((box) => [box.name, box]));

  /** @param {PlacedGroup} group @param {Access} access @param {string} name */
  function link(group, access, name) {
    const box = /** @type {Application} */ ((access === "write" ? writers : readers).get(name));
    const [from, to] = access === "write" ? [box, group] : [group, box];
    const element = arrow(access, from.x + from.width, middleOf(from), to.x, middleOf(to));
    parts.push({ element, near: [name, ...group.topics] });
    return element;
  }

  const links = layout.groups.flatMap((group) => [
    ...group.topics[0].others.map(({ name }) => link(group, "other", name)),
    ...group.topics[0].writers.map(({ name }) => link(group, "write", name)),
    ...group.topics[0].readers.map(({ name }) => link(group, "read", name)),
  ]);
  const columns = [
    layout.writers.map((application) => applicationNode(application, "left")),
    layout.groups.flatMap(({ rows }) => rows.map(topicNode)),
    layout.readers.map((application) => applicationNode(application, "right")),
  ];
  const headings = ["Writers", "Topics", topics.some(({ others }) => others.length > 0) ? "Readers and others" : "Readers"];
  const { width, height } = layout;
  const element = svg("svg", { class: "map-drawing", viewBox: `0 0 ${width} ${height}`, width, height, role: "group", "aria-label": "Applications and topics" },
    rectangle({ x: 0, y: 0, width, height }, "map-paper", 0),
    layout.columns.map((column, i) => svg("text", { class: "map-caption map-heading", x: column.x + column.width / 2, y: 26 }, headings[i])),
    svg("g", {}, links), svg("g", {}, layout.groups.map((group) => rectangle(group, "map-group", 7))),
    layout.groups.filter(({ left, right }) => left.length + right.length === 0).map((group) =>
      svg("text", { class: "map-caption", x: group.x + group.width + padding, y: middleOf(group.rows[0]) + 4 }, "no user found")),
    columns.map((nodes) => svg("g", {}, nodes)), legend(height - 18, topics));
  element.style.setProperty("--width", `${width}px`);
  moveByKeys(columns);

  /** @param {Choice | undefined} choice */
  function highlight(choice) {
    chosen = choice;
    const isDrawn = choice !== undefined && parts.some(({ own }) => own === choice);
    for (const { element, own, near } of parts) {
      const isLit = isDrawn && (own === choice || near.includes(choice));
      element.classList.toggle("lit", isLit);
      element.classList.toggle("dim", isDrawn && !isLit);
      if (own !== undefined) element.setAttribute("aria-pressed", String(own === choice));
    }
  }

  return { element, highlight };
}
