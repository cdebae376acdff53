// The data of the map. The types are those of the Go package ops.

/** @import { Finding, Place } from "../../lib/findings.js" */
/** @import { IconName } from "../../lib/icons.js" */

/** @typedef {{name: string, places: string[]}} User */
/**
 * @typedef {object} Topic
 * @property {string} name
 * @property {string} cluster
 * @property {string[]} owners
 * @property {string} madeBy
 * @property {boolean} exists
 * @property {string[]} declared
 * @property {User[]} writers
 * @property {User[]} readers
 * @property {User[]} others They name the topic, but are not known to read or write it.
 * @property {"error" | "warning" | "note" | ""} severity
 * @property {number[]} findings Indexes into the answer's findings, which may end before them.
 */
/**
 * @typedef {object} Answer
 * @property {string} name
 * @property {IconName} tone
 * @property {string} headline
 * @property {string[]} gaps
 * @property {string[]} remarks
 * @property {Finding[]} findings
 * @property {{text: string, reason: string, place: Place}[]} unchecked
 * @property {number} more
 * @property {Topic[]} topics
 * @property {string} text
 * @property {string} json
 */

/** @typedef {Topic | string} Choice A topic, or the name of an application. */
/** @typedef {(choice: Choice | undefined) => void} Choose */

/** @param {Topic} topic */
export const usersOf = (topic) => [...topic.writers, ...topic.readers, ...topic.others].map(({ name }) => name);

/** @param {Topic[]} topics */
export const applicationsOf = (topics) => [...new Set(topics.flatMap(usersOf))].sort();

/** A topic that a tool makes and that only its writers read, such as a retry topic, says little about the wiring. @param {Topic} topic */
export function isMinor({ madeBy, severity, writers, readers, others }) {
  return madeBy !== "" && severity === "" && others.length === 0 && readers.every(({ name }) => writers.some((writer) => writer.name === name));
}

/** Returns the topics that have every word of a search in their name, their cluster or a user's name. @param {Topic[]} topics @param {string} search */
export function matching(topics, search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return topics.filter((topic) => {
    const text = [topic.name, topic.cluster, ...usersOf(topic)].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}
