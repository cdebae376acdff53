// Places the drawing's boxes in three columns: writers, topics and readers. An application can be
// on both sides, so every arrow points right, and a cycle needs no line that runs back.

import { centres, groupsOf } from "./order.js";

/** @import { Topic } from "./model.js" */
/** @import { Group } from "./order.js" */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Box & {name: string, label: string}} Application */
/** @typedef {Box & {topic: Topic, label: string, cluster: string}} Row */
/** @typedef {Box & Group & {rows: Row[]}} PlacedGroup */

export const margin = 16;
export const padding = 10;
const headingHeight = 44;
const legendHeight = 44;
const rowHeight = 28;
const applicationHeight = 28;
const spacing = 10;
const lineRoom = 84;
/** Room for the mark of a finding. */
const markWidth = 24;

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** The sizes are those of map.css. @param {string} text @param {string} size @param {"--mono" | "--sans"} family */
function widthOf(text, size, family) {
  ruler.font = `${size} ${getComputedStyle(document.documentElement).getPropertyValue(family)}`;
  return Math.ceil(ruler.measureText(text).width);
}

/**
 * Returns a way to shorten names in the middle. A name stays whole if it would then look like another.
 * @param {string[]} names
 * @param {number} limit
 * @returns {(name: string) => string}
 */
function shortener(names, limit) {
  /** @param {string} name */
  function cut(name) {
    const letters = [...name];
    return letters.length <= limit ? name : `${letters.slice(0, limit / 2 - 1).join("")}…${letters.slice(-limit / 2).join("")}`;
  }
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of new Set(names)) counts.set(cut(name), (counts.get(cut(name)) ?? 0) + 1);
  return (name) => (counts.get(cut(name)) === 1 ? cut(name) : name);
}

/** Moves sorted positions as little as it can, so that they are a step apart and within bounds. @param {number[]} wanted @param {number} step @param {number} low @param {number} high */
function spread(wanted, step, low, high) {
  /** Runs of neighbours that touch. @type {{start: number, count: number}[]} */
  const runs = [];
  for (const position of wanted) {
    let run = { start: position, count: 1 };
    for (let last = runs.at(-1); last && last.start + last.count * step > run.start; last = runs.at(-1)) {
      const count = last.count + run.count;
      run = { start: (last.start * last.count + (run.start - last.count * step) * run.count) / count, count };
      runs.pop();
    }
    runs.push(run);
  }
  return runs.flatMap(({ start, count }) => Array.from({ length: count }, (_, i) => start + i * step))
    .map((position, i) => Math.round(Math.max(low + i * step, Math.min(position, high - (wanted.length - 1 - i) * step))));
}

/** @param {number[]} values @param {number} least */
const largest = (values, least) => values.reduce((most, value) => Math.max(most, value), least);

/** @param {Topic[]} topics In the order of drawing. @param {(topic: Topic) => boolean} needsCluster */
export function layOut(topics, needsCluster) {
  const unplaced = groupsOf(topics);
  const sides = { left: [...new Set(unplaced.flatMap(({ left }) => left))], right: [...new Set(unplaced.flatMap(({ right }) => right))] };
  const shortName = shortener([...sides.left, ...sides.right], 30);
  const shortTopic = shortener(topics.map(({ name }) => name), 56);
  const shortCluster = shortener(topics.map(({ cluster }) => cluster), 20);
  /** @param {Topic} topic */
  const clusterOf = (topic) => (needsCluster(topic) ? ` on ${shortCluster(topic.cluster)}` : "");
  /** @param {string[]} names */
  const columnWidth = (names) => largest(names.map((name) => widthOf(shortName(name), "500 13px", "--sans")), 96) + 2 * padding;

  const left = { x: margin, width: columnWidth(sides.left) };
  const textWidth = largest(topics.map((topic) => widthOf(shortTopic(topic.name) + clusterOf(topic), "12.5px", "--mono")), 140);
  const middle = { x: left.x + left.width + lineRoom, width: textWidth + 2 * padding + markWidth };
  const right = { x: middle.x + middle.width + lineRoom, width: columnWidth(sides.right) };

  const step = applicationHeight + spacing;
  const stacked = topics.length * rowHeight + (unplaced.length - 1) * spacing;
  const height = Math.max(stacked, Math.max(sides.left.length, sides.right.length) * step - spacing);
  const slack = (height - stacked) / unplaced.length;
  let y = headingHeight + slack / 2;
  /** @type {PlacedGroup[]} */
  const groups = unplaced.map((group) => {
    const box = { ...middle, y: Math.round(y), height: group.topics.length * rowHeight };
    y += box.height + spacing + slack;
    const rows = group.topics.map((topic, i) => (
      { ...middle, y: box.y + i * rowHeight, height: rowHeight, topic, label: shortTopic(topic.name) || "(empty)", cluster: clusterOf(topic) }));
    return { ...group, ...box, rows };
  });

  /** @param {"left" | "right"} side @param {{x: number, width: number}} column @returns {Application[]} */
  function place(side, column) {
    const wanted = [...centres(groups, side, (i) => groups[i].y + (groups[i].height - applicationHeight) / 2)].sort((a, b) => a[1] - b[1]);
    const tops = spread(wanted.map(([, top]) => top), step, headingHeight, headingHeight + height - applicationHeight);
    return wanted.map(([name], i) => ({ ...column, y: tops[i], height: applicationHeight, name, label: shortName(name) }));
  }

  return {
    width: right.x + right.width + margin, height: headingHeight + height + legendHeight,
    columns: [left, middle, right], groups, writers: place("left", left), readers: place("right", right),
  };
}
