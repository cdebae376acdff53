// The side panel: who uses a topic and where, or which topics an application uses.

import { iconButton } from "../../lib/controls.js";
import { count, h, number } from "../../lib/dom.js";
import { placedFinding } from "./findings.js";
import { applicationsOf } from "./model.js";
import { choiceButton, foldedList, placeText } from "./pieces.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Answer, Choice, Choose, Topic } from "./model.js" */

const roles = /** @type {const} */ ([
  { key: "writers", ofTopic: "Written by", ofApplication: "Writes" },
  { key: "readers", ofTopic: "Read by", ofApplication: "Reads" },
  { key: "others", ofTopic: "Named by, direction unknown", ofApplication: "Names, direction unknown" },
]);

/** @template Item @param {string} title @param {Item[]} items @param {(item: Item) => Child | Child[]} drawItem */
const section = (title, items, drawItem) => items.length > 0 && h("section", {}, h("h4", {}, title), foldedList(items, 12, drawItem));

/** @param {Choice} choice @param {string[]} places @param {Choose} choose */
const use = (choice, places, choose) => [choiceButton(choice, choose), foldedList(places, 3, placeText)];

/** @param {Topic} topic */
function absence({ writers, readers, others }) {
  if (others.length > 0 || (writers.length > 0 && readers.length > 0)) return "";
  const missing = [writers.length === 0 && "writes", readers.length === 0 && "reads"].filter(Boolean).join(" or ");
  return `Nothing was found that ${missing} it. That may be in another repository.`;
}

/** @param {Topic} topic @param {Answer} answer @param {Choose} choose */
function ofTopic(topic, answer, choose) {
  const listed = topic.findings.filter((i) => i < answer.findings.length);
  const facts = [
    topic.cluster && `On ${topic.cluster}.`, topic.owners.length > 0 && `Owned by ${topic.owners.join(", ")}.`,
    topic.madeBy && `Made by ${topic.madeBy}.`, topic.exists && "It exists on the cluster.", absence(topic),
  ].filter(Boolean);
  return [
    facts.length > 0 && h("p", { class: "hint" }, facts.join(" ")),
    ...roles.map((role) => section(role.ofTopic, topic[role.key], ({ name, places }) => use(name, places, choose))),
    section("Declared at", topic.declared, placeText),
    section("Findings", listed, (i) => placedFinding(answer.findings[i])),
    listed.length < topic.findings.length && h("p", { class: "hint" }, `The report has ${count(topic.findings.length - listed.length, "more finding")}.`),
  ];
}

/** @param {string} name @param {Answer} answer @param {Choose} choose */
function ofApplication(name, answer, choose) {
  return roles.map((role) => {
    const uses = answer.topics.flatMap((topic) => topic[role.key].filter((user) => user.name === name).map(({ places }) => ({ topic, places })));
    return section(`${role.ofApplication} (${number(uses.length)})`, uses, ({ topic, places }) => use(topic, places, choose));
  });
}

/** @param {Answer} answer @param {Choose} choose */
function overview({ topics }, choose) {
  const flagged = ["error", "warning", "note"].flatMap((severity) => topics.filter((topic) => topic.severity === severity));
  return [
    h("p", { class: "hint" }, "Choose a topic to see who uses it and where. Topics in one box have the same users."),
    section("Topics with findings", flagged, (topic) => choiceButton(topic, choose)),
    section("Applications", applicationsOf(topics), (name) => choiceButton(name, choose)),
  ];
}

/** @param {Choice | undefined} choice @param {Answer} answer @param {Choose} choose */
export function drawDetails(choice, answer, choose) {
  if (choice === undefined) return h("div", { class: "map-details-body" }, overview(answer, choose));
  const isTopic = typeof choice !== "string";
  return [
    h("div", { class: "map-details-head" },
      h("div", {}, h("p", { class: "map-kind" }, isTopic ? "Topic" : "Application"), h("h3", {}, isTopic ? h("code", { class: "name" }, choice.name) : choice)),
      iconButton("Close the details", "close", { onclick: () => choose(undefined) })),
    h("div", { class: "map-details-body" }, isTopic ? ofTopic(choice, answer, choose) : ofApplication(choice, answer, choose)),
  ];
}
