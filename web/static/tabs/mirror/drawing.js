// The drawing of clusters and flows.

import { h, svg } from "../../lib/dom.js";
import { placeClusters, routeArrow } from "./layout.js";

/** @import { Answer, Flow, Row } from "../mirror.js" */
/** @import { Point } from "./layout.js" */

const maxClusters = 16;
const maxFlows = maxClusters * maxClusters;
/** With more flows than this, labels would cover each other. */
const maxLabelled = 12;
const aliasRoom = { columns: 18, lines: 3, lineHeight: 16 };
const characterWidth = 8.5;
/** Any smaller and the aliases cannot be read, so the drawing scrolls instead. */
const leastScale = 0.7;

/** @param {Answer} answer @param {Flow} flow */
function flowInWords({ clusters }, { source, target, loops, unchecked, policy }) {
  return `${clusters[source].label} to ${clusters[target].label}, by ${policy}${loops ? ", in a loop" : ""}${unchecked ? ", unchecked" : ""}`;
}

/** @param {string} text @param {Point} at @param {string} kind */
function label(text, { x, y }, kind) {
  const width = text.length * 7 + 14;
  return svg("g", { class: `mirror-label ${kind}`, transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -9, width, height: 18, rx: 9 }), svg("text", { y: 3.8 }, text));
}

/** Breaks a long alias into lines. One that is too long even so loses its middle, and gets a number that no other has. @param {string} alias @param {number} i */
function aliasLines(alias, i) {
  const { columns, lines } = aliasRoom;
  let characters = [...alias];
  if (characters.length > columns * lines) {
    const ending = [..."…", ...characters.slice(-columns), ...` (${i + 1})`];
    characters = [...characters.slice(0, columns * lines - ending.length), ...ending];
  }
  /** @type {string[]} */
  const broken = [];
  while (characters.length > columns) {
    const afterWord = characters.slice(0, columns).findLastIndex((character) => "-._".includes(character)) + 1;
    const restFits = characters.length - afterWord <= columns * (lines - broken.length - 1);
    broken.push(characters.splice(0, afterWord > 0 && restFits ? afterWord : columns).join(""));
  }
  return [...broken, characters.join("")];
}

/** What a chosen topic comes to on a cluster. @param {Row} row @param {number} i */
function standing({ origin, cells }, i) {
  const { arrives, copies, skipped, unknown } = cells[i];
  if (i === origin) return ["origin", "starts here"];
  if (arrives) return ["reached", "gets a copy"];
  if (copies.length > 0) return ["stopped", "refuses it"];
  if (unknown) return ["unknown", "not known"];
  return skipped ? ["stopped", "skipped"] : ["dim", ""];
}

/** @param {Row} row @param {number} flow */
function partInPath({ copying, skipping, unknown }, flow) {
  if (copying.includes(flow)) return "lit";
  if (unknown.includes(flow)) return "unknown";
  return skipping.includes(flow) ? "skips" : "dim";
}

/** Draws the flows that copy topics, with the path of one topic lit if it is given. @param {Answer} answer @param {Row} [chosen] */
export function drawing(answer, chosen) {
  const flows = answer.flows.map((flow, index) => ({ ...flow, index })).filter(({ enabled }) => enabled);
  const { clusters } = answer;
  if (clusters.length === 0) return null;
  if (clusters.length > maxClusters || flows.length > maxFlows) return h("p", { class: "hint" }, "There are too many clusters or flows to draw. The table lists all of them.");

  const names = clusters.map(({ label }, i) => aliasLines(label, i));
  const box = {
    width: Math.max(88, ...names.flat().map((line) => line.length * characterWidth + 20)),
    height: 30 + aliasRoom.lineHeight * Math.max(1, ...names.map((lines) => lines.length)),
  };
  const centres = placeClusters(clusters.length, flows, box);

  const arrows = flows.map((flow, i) => {
    const earlier = flows.slice(0, i).filter(({ source, target }) => source === flow.source && target === flow.target).length;
    const isTwoWay = flows.some(({ source, target }) => source === flow.target && target === flow.source);
    const route = routeArrow(flow, Math.min(earlier + Number(isTwoWay), 3), centres, box);
    const lit = chosen ? partInPath(chosen, flow.index) : "";
    const kind = `${lit}${flow.loops ? " loops" : ""}${flow.unchecked ? " unchecked" : ""}`;
    const word = flow.unchecked ? "unchecked" : lit === "skips" ? "skips" : flow.loops ? "loop" : "";
    return {
      lit,
      shape: svg("g", { class: `mirror-flow ${kind}`, "data-flow": `${clusters[flow.source].label}->${clusters[flow.target].label}` },
        svg("title", {}, flowInWords(answer, flow)), svg("polyline", { points: route.line }), svg("polygon", { points: route.head })),
      label: word !== "" && flows.length <= maxLabelled && label(word, route.label, kind),
    };
  }).sort((a, b) => Number(a.lit !== "dim") - Number(b.lit !== "dim"));

  const boxes = centres.map(({ x, y }, i) => {
    const [kind, words] = chosen ? standing(chosen, i) : ["", ""];
    const halfHeight = ((names[i].length - 1) * aliasRoom.lineHeight) / 2;
    return svg("g", { class: `mirror-cluster ${kind}`, transform: `translate(${x} ${y})` }, svg("title", {}, clusters[i].label),
      svg("rect", { x: -box.width / 2, y: -box.height / 2, ...box, rx: 10 }),
      names[i].map((line, n) => svg("text", { class: "mirror-alias", y: (words ? -2 : 5) - halfHeight + n * aliasRoom.lineHeight }, line)),
      words && svg("text", { class: "mirror-standing", y: 14 + halfHeight }, words));
  });

  const margin = { x: box.width / 2 + 8, y: box.height / 2 + (flows.some(({ source, target }) => source === target) ? box.height : 18) };
  const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - margin.x, Math.min(...ys) - margin.y];
  const [width, height] = [Math.max(...xs) + margin.x - left, Math.max(...ys) + margin.y - top];
  const described = `Flows: ${flows.map((flow) => flowInWords(answer, flow)).join("; ") || "none"}`;
  const picture = svg("svg", { viewBox: `${left} ${top} ${width} ${height}`, width: width * 1.1, role: "img", "aria-label": described },
    arrows.map(({ shape }) => shape), boxes, arrows.map((arrow) => arrow.label));
  picture.style.setProperty("min-width", `${width * leastScale}px`);
  return h("figure", {}, h("div", { class: "table-frame" }, picture),
    flows.some(({ loops }) => loops) && h("figcaption", { class: "hint" }, "A dashed red flow is part of a loop."));
}
