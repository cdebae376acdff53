// Puts topics in an order in which few lines cross. Topics with the same users form a group, which needs only one line for each user.

import { usersOf } from "./model.js";

/** @import { Topic } from "./model.js" */

/** @typedef {{topics: Topic[], left: string[], right: string[]}} Group The writers are on the left, and all other users on the right. */

const sweeps = 12;

/** Returns the groups in the order of their first topics. @param {Topic[]} topics @returns {Group[]} */
export function groupsOf(topics) {
  /** @type {Map<string, Group>} */
  const groups = new Map();
  for (const topic of topics) {
    const [writers, readers, others] = [topic.writers, topic.readers, topic.others].map((users) => users.map(({ name }) => name));
    const key = JSON.stringify([writers, readers, others]);
    const group = groups.get(key) ?? { topics: [], left: writers, right: [...readers, ...others] };
    group.topics.push(topic);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** Splits groups into sets that share no application. In each, neighbours follow one another. @param {Group[]} groups */
function connectedParts(groups) {
  /** @type {Map<string, Group[]>} */
  const unvisited = new Map();
  for (const group of groups) {
    for (const name of usersOf(group.topics[0])) {
      if (!unvisited.has(name)) unvisited.set(name, []);
      unvisited.get(name)?.push(group);
    }
  }
  const placed = new Set();
  const parts = [];
  for (const first of groups) {
    if (placed.has(first)) continue;
    const part = new Set([first]);
    for (const group of part) {
      placed.add(group);
      for (const name of usersOf(group.topics[0])) {
        unvisited.get(name)?.forEach((neighbour) => part.add(neighbour));
        unvisited.delete(name);
      }
    }
    parts.push([...part]);
  }
  return parts;
}

/** @param {number[]} values */
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/**
 * Returns the mean position of the groups that each application on one side has lines to.
 * @param {Group[]} groups
 * @param {"left" | "right"} side
 * @param {(index: number) => number} positionOf
 */
export function centres(groups, side, positionOf) {
  /** @type {Map<string, number[]>} */
  const positions = new Map();
  groups.forEach((group, i) => {
    for (const name of group[side]) {
      if (!positions.has(name)) positions.set(name, []);
      positions.get(name)?.push(positionOf(i));
    }
  });
  return new Map([...positions].map(([name, values]) => [name, mean(values)]));
}

/** The barycentre method: each group moves to the middle of its applications, and they move to the middle of their groups. @param {Group[]} part */
function untangled(part) {
  let order = part;
  for (let sweep = 0; sweep < sweeps && order.length > 2; sweep++) {
    const left = centres(order, "left", (i) => i);
    const right = centres(order, "right", (i) => i);
    const middles = order.map((group) => mean([...group.left.map((name) => left.get(name) ?? 0), ...group.right.map((name) => right.get(name) ?? 0)]));
    const placed = order.map((group, i) => ({ group, middle: middles[i] }));
    if (sweep % 2 === 1) placed.reverse(); // Groups with the same middle may cross, so they try each other's place.
    order = placed.sort((a, b) => a.middle - b.middle).map(({ group }) => group);
  }
  return order;
}

/** The most connected part comes first, and topics with no user come last. @param {Topic[]} topics */
export function inDrawingOrder(topics) {
  /** @param {Group[]} part */
  const lines = (part) => part.reduce((sum, group) => sum + group.left.length + group.right.length, 0);
  return connectedParts(groupsOf(topics)).sort((a, b) => lines(b) - lines(a)).flatMap(untangled).flatMap((group) => group.topics);
}
