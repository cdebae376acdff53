// Mirror: what MirrorMaker copies, and under what name.

import { announce, button, card, emptyState, field, notice, refill, textInput } from "../lib/controls.js";
import { count, fill, h, number } from "../lib/dom.js";
import { exampleChips, textBox, toggle } from "../lib/form.js";
import { findingsPart, headline, part, topicPager } from "../lib/judgement.js";
import { live } from "../lib/live.js";
import { drawing } from "./mirror/drawing.js";
import { examples } from "./mirror/examples.js";
import { chosenTopic, journeyTable } from "./mirror/journeys.js";

/** @import { App, Tab } from "../main.js" */
/** @import { Piece } from "../lib/findings.js" */
/** @import { Judgement, Window } from "../lib/judgement.js" */
/** @import { Fields } from "../lib/share.js" */

/** @typedef {{source: number, target: number, enabled: boolean, loops: boolean, unchecked: boolean, policy: string}} Flow */
/** @typedef {{name: Piece[], refused: boolean}} Copy */
/**
 * @typedef {object} Row
 * @property {Piece[]} topic
 * @property {string} key
 * @property {number} origin
 * @property {{copies: Copy[], arrives: boolean, skipped: string, skippedOn: string, unknown: string}[]} cells
 * @property {number[]} copying
 * @property {number[]} skipping
 * @property {number[]} unknown
 * @property {string} copyOf
 * @property {string} note
 * @property {string} subscription
 * @property {boolean} illegal
 * @property {string[]} readings
 */
/**
 * @typedef {object} Answer
 * @property {string} version
 * @property {{alias: string, label: string}[]} clusters
 * @property {Flow[]} flows
 * @property {number} origins
 * @property {number} own
 * @property {Row[]} rows
 * @property {Window} window
 * @property {boolean} cutShort
 * @property {Judgement} judgement
 */

const routeDefaults = { source: "us", target: "eu", policy: "default", separator: "." };
const topicsKey = "on:";

/** @param {HTMLElement} panel @param {App} app @returns {Tab} */
export function mount(panel, app) {
  /** What was typed for each alias. It outlives a slip in the config that takes the alias away. @type {Map<string, string>} */
  const topics = new Map();
  /** @type {Answer["clusters"]} */
  let boxed = [];
  let offset = 0;
  let showsOwn = false;
  let chosen = "";

  function edited() {
    offset = 0;
    update();
  }

  const mode = toggle("Describe the mirror by", [["config", "A config"], ["route", "No config"]], edited);
  const config = textBox(app, {
    id: "mirror-config", label: "MirrorMaker config", rows: 10, placeholder: "clusters = us, eu\nus->eu.enabled = true",
    hint: "An mm2.properties, a Strimzi KafkaMirrorMaker2, or connectors as JSON. A share link would include any password in it.",
  }, edited);
  const boxes = h("div", { class: "mirror-boxes" });
  const route = {
    source: textInput({ id: "mirror-source", value: routeDefaults.source, oninput: edited }),
    target: textInput({ id: "mirror-target", value: routeDefaults.target, oninput: edited }),
    policy: textInput({ id: "mirror-policy", value: routeDefaults.policy, list: "mirror-policies", oninput: edited }),
    separator: textInput({ id: "mirror-separator", value: routeDefaults.separator, oninput: edited }),
  };
  const routeKeys = /** @type {(keyof typeof route)[]} */ (Object.keys(route));
  const onSource = textBox(app, { id: "mirror-on-source", label: "Topics on the source", rows: 6, placeholder: "sales.eu.orders.v1" }, edited);
  const onTarget = textBox(app, { id: "mirror-on-target", label: "Topics on the target", rows: 3, hint: "Optional. The copies are compared with these." }, edited);
  const find = textInput({ type: "search", id: "mirror-find", "aria-label": "Find a topic or a copy", placeholder: "Find a name", oninput: edited });

  const routeFields = () => ({
    source: route.source.value.trim(), target: route.target.value.trim(), policy: route.policy.value.trim(), separator: route.separator.value,
    onSource: onSource.get(), onTarget: onTarget.get(),
  });
  const question = () => ({ settings: app.settings(), find: find.value, offset, own: showsOwn });

  /** Keeps the boxes while the clusters stay, so that typing in one goes on undisturbed. @param {Answer["clusters"]} clusters */
  function showBoxes(clusters) {
    if (JSON.stringify(clusters) === JSON.stringify(boxed)) return;
    boxed = clusters;
    fill(boxes, clusters.map(({ alias, label }, i) => {
      const box = textBox(app, { id: `mirror-topics-${i}`, label: `Topics on ${label}`, rows: 3, placeholder: "One on each line" }, (text) => {
        topics.set(alias, text);
        edited();
      });
      box.set(topics.get(alias) ?? "");
      return box.element;
    }));
  }

  /** @param {number} total */
  const ownSwitch = (total) => h("label", { class: "mirror-own" },
    h("input", { type: "checkbox", id: "mirror-own", "data-key": "own", checked: showsOwn, onchange: () => {
      showsOwn = !showsOwn;
      edited();
    } }), `Show MirrorMaker's own topics (${number(total)})`);

  /** @param {Answer} answer */
  function render(answer) {
    const { clusters, flows, rows, origins, judgement } = answer;
    const figure = h("div", { class: "mirror-drawing" });
    const detail = h("div", { class: "mirror-chosen", "aria-live": "polite" });
    const table = journeyTable(answer, chosen, choose);

    /** @param {string} key */
    function choose(key) {
      chosen = key;
      const row = rows.find((candidate) => candidate.key === key);
      if (!row) table.querySelectorAll("input").forEach((radio) => (radio.checked = false));
      fill(figure, drawing(answer, row));
      refill(detail, chosenTopic(answer, row, () => choose("")));
    }

    choose(chosen);
    finder.hidden = rows.length === 0 && find.value === "";
    const summary = `${count(clusters.length, "cluster")}, ${count(flows.filter(({ enabled }) => enabled).length, "flow")} and ${count(origins, "topic")}, as on Kafka ${answer.version}`;
    announce(`${summary}. ${judgement.tally}.`);
    const nothing = find.value.trim() ? "No topic or copy has that text in its name." : "List the topics of a source cluster to see what happens to each one.";
    return [
      headline(summary, judgement), figure, rows.length > 0 && detail,
      answer.cutShort && h("div", { class: "card-body" }, notice("unchecked", "This makes more copies than the page follows, so some are not shown. The command line has a higher limit.")),
      part("Topics", [answer.own > 0 && ownSwitch(answer.own)], rows.length > 0 ? table : h("p", { class: "part-body hint" }, nothing), topicPager(answer.window, (next) => {
        offset = next;
        update();
      })),
      findingsPart(judgement),
    ];
  }

  /** @param {string} what */
  const invitation = (what) => {
    finder.hidden = true;
    return emptyState("See what MirrorMaker will copy", `${what} You get each topic's name on each cluster, or the reason that it is skipped.`,
      button("Show an example", { onclick: () => show(examples[0]) }));
  };

  const views = {
    config: { input: h("div", { class: "stack" }, config.element, boxes), answer: h("div") },
    route: {
      input: h("div", { class: "stack" },
        h("div", { class: "side-by-side" }, field("Source alias", route.source), field("Target alias", route.target),
          field("Policy", route.policy, "default, identity or a class"), field("Separator", route.separator)),
        h("datalist", { id: "mirror-policies" }, ["default", "identity"].map((value) => h("option", { value }))), onSource.element, onTarget.element),
      answer: h("div"),
    },
  };
  const finder = h("div", { hidden: true }, find);

  const updateConfig = live(views.config.answer, {
    op: "mirror",
    request: () => (mode.get() === "config" && config.get().trim() ? { ...question(), config: config.get(), topics: Object.fromEntries(topics) } : null),
    render: (/** @type {Answer} */ answer) => {
      showBoxes(answer.clusters);
      return render(answer);
    },
    empty: () => {
      showBoxes([]);
      return invitation("Paste a config, and then the topics of its clusters.");
    },
  });
  const updateRoute = live(views.route.answer, {
    op: "hop",
    request: () => (mode.get() === "route" && onSource.get().trim() ? { ...question(), ...routeFields() } : null),
    render,
    empty: () => invitation("Describe one flow, and list the topics on its source."),
  });

  function update() {
    for (const [id, { input, answer }] of Object.entries(views)) {
      input.hidden = answer.hidden = id !== mode.get();
      if (answer.hidden) fill(answer);
    }
    (mode.get() === "config" ? updateConfig : updateRoute)();
  }

  /** @param {Fields} fields */
  function restoreRoute(fields) {
    for (const key of routeKeys) route[key].value = fields[key] ?? routeDefaults[key];
    onSource.set(fields.onSource ?? "");
    onTarget.set(fields.onTarget ?? "");
  }

  /** @param {Fields} fields */
  function restore(fields) {
    mode.set(fields.mode);
    config.set(fields.config ?? "");
    topics.clear();
    for (const [key, text] of Object.entries(fields)) {
      if (key.startsWith(topicsKey)) topics.set(key.slice(topicsKey.length), text ?? "");
    }
    showBoxes([]);
    if (mode.get() === "route") restoreRoute(fields);
    find.value = fields.find ?? "";
    offset = Number(fields.offset) | 0;
    showsOwn = fields.own === "true";
    chosen = fields.chosen ?? "";
  }

  /** @param {string[]} aliases */
  const configFields = (aliases) => ({ config: config.get(), ...Object.fromEntries(aliases.map((alias) => [topicsKey + alias, topics.get(alias) ?? ""])) });
  const viewFields = () => ({ mode: mode.get(), chosen, find: find.value, offset: String(offset), own: String(showsOwn) });

  /** Unlike a share link, it has the input of both modes, and the topics of clusters that are not in view. */
  function snapshot() {
    const fields = { ...viewFields(), ...routeFields(), ...configFields([...topics.keys()]) };
    return () => {
      restore(fields);
      restoreRoute(fields);
    };
  }

  /** @param {{fields: Fields}} example */
  function show({ fields }) {
    app.undoable(() => restore(fields));
    update();
  }

  panel.append(h("div", { class: "split" },
    card("Clusters", [mode.element, app.undoButtons()], h("div", { class: "card-body stack" }, exampleChips(examples, show), views.config.input, views.route.input)),
    card("What is copied", [finder], views.config.answer, views.route.answer)));

  return {
    refresh: update,
    restore,
    snapshot,
    save: () => ({ ...viewFields(), ...(mode.get() === "route" ? routeFields() : configFields(boxed.map(({ alias }) => alias))) }),
  };
}
