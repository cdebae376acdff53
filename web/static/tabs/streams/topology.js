// The internal topics of a Streams topology.

import { announce, button, card, copy, download, emptyState, field, textInput } from "../../lib/controls.js";
import { count, h, number } from "../../lib/dom.js";
import { badge, spelled } from "../../lib/findings.js";
import { exampleChips, textBox } from "../../lib/form.js";
import { findingsPart, headline, part, topicPager } from "../../lib/judgement.js";
import { live } from "../../lib/live.js";
import { topologies } from "./examples.js";

/** @import { App } from "../../main.js" */
/** @import { Piece } from "../../lib/findings.js" */
/** @import { Judgement, Window } from "../../lib/judgement.js" */
/** @import { Fields } from "../../lib/share.js" */

/** @typedef {{name: Piece[], kind: string, length: number, unless: string, fault: string}} Topic */
/** @typedef {{topics: Topic[], window: Window, cutShort: boolean, manifest: string, judgement: Judgement}} Answer */

const maxShownManifest = 20_000;

/** @param {Answer["topics"]} topics */
function topicTable(topics) {
  return h("div", { class: "table-frame" }, h("table", { class: "table streams-topics" },
    h("thead", {}, h("tr", {}, ["Topic", "Kind", "Length"].map((title) => h("th", { scope: "col" }, title)))),
    h("tbody", {}, topics.map(({ name, kind, length, unless, fault }) => h("tr", { class: fault ? "tone-error" : undefined },
      h("th", { scope: "row" }, spelled(name), fault && h("p", { class: "streams-fault" }, badge("error", fault)),
        unless && h("p", { class: "help" }, `Created unless ${unless}.`)),
      h("td", {}, kind), h("td", {}, number(length)))))));
}

/** @param {Answer} answer */
function summaryOf({ window: { total }, cutShort }) {
  if (cutShort) return `This topology seems cut short${total > 0 ? `: at least ${count(total, "internal topic")}` : ", so its internal topics are not known"}`;
  return total > 0 ? count(total, "internal topic") : "This topology has no internal topics";
}

/** @param {string} manifest */
function manifestPart(manifest) {
  const shown = manifest.length > maxShownManifest ? `${manifest.slice(0, maxShownManifest)}\n… Copy or download it for the rest.` : manifest;
  return part("topics.yaml", [
    button("Copy", { class: "button quiet", "aria-label": "Copy topics.yaml", onclick: () => copy(manifest, "topics.yaml copied.") }, "copy"),
    button("Download", { class: "button quiet", "aria-label": "Download topics.yaml", onclick: () => download("topics.yaml", manifest) }, "download"),
  ], h("div", { class: "part-body" }, h("pre", { class: "listing", tabindex: 0, role: "group", "aria-label": "topics.yaml" }, shown)));
}

/** @param {App} app */
export function mountTopology(app) {
  let offset = 0;
  /** @param {number} next */
  function turnTo(next) {
    offset = next;
    refresh();
  }

  const id = textInput({ id: "streams-id", placeholder: "parcel-counter", oninput: () => turnTo(0) });
  const topology = textBox(app, {
    id: "streams-topology", label: "Topology", rows: 16, hint: "What topology.describe() prints.",
    placeholder: "Topologies:\n   Sub-topology: 0\n    Source: …",
  }, () => turnTo(0));
  const result = h("div");

  const refresh = live(result, {
    op: "streams",
    request: () => (topology.get().trim() && id.value.trim() ? { settings: app.settings(), topology: topology.get(), applicationId: id.value, offset } : null),
    render(/** @type {Answer} */ answer) {
      const { topics, window, manifest, judgement } = answer;
      const summary = summaryOf(answer);
      announce(`${summary}. ${judgement.tally}.`);
      return [
        headline(summary, judgement), window.total > 0 && h("div", { class: "part streams-flush" }, topicTable(topics), topicPager(window, turnTo)),
        findingsPart(judgement), window.total > 0 && manifestPart(manifest),
      ];
    },
    empty: () => (topology.get().trim()
      ? emptyState("Now give the application.id", "Each internal topic name starts with it, and the topology does not contain it.")
      : emptyState("See the topics that Streams will create", "Paste a topology and its application.id. You get each changelog and repartition topic, checked, and a topics.yaml that declares them.",
        button("Show an example", { onclick: () => show(topologies[0]) }))),
  });

  /** @param {Fields} fields */
  function restore(fields) {
    id.value = fields.applicationId ?? "";
    topology.set(fields.topology ?? "");
  }

  /** @param {{fields: Fields}} example */
  function show({ fields }) {
    app.undoable(() => restore(fields));
    turnTo(0);
  }

  return {
    element: h("div", { class: "split" },
      card("Application", [app.undoButtons()], h("div", { class: "card-body stack" }, exampleChips(topologies, show), field("application.id", id), topology.element)),
      card("Internal topics", [], result)),
    refresh,
    restore,
    save: () => ({ applicationId: id.value, topology: topology.get() }),
  };
}
