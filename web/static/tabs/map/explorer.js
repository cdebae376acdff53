// A checked folder in three views, which share one search and one choice.

import { announce, button, download, emptyState, pager, refill, textInput } from "../../lib/controls.js";
import { count, h, number } from "../../lib/dom.js";
import { toggle } from "../../lib/form.js";
import { drawDetails } from "./details.js";
import { draw } from "./drawing.js";
import { drawEntries, findingsLabel, matchingEntries } from "./findings.js";
import { isMinor, matching, usersOf } from "./model.js";
import { inDrawingOrder } from "./order.js";
import { standalone } from "./standalone.js";
import { drawSummary } from "./summary.js";
import { drawTable } from "./table.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Answer, Choice, Topic } from "./model.js" */

/** With more topics than this, lines are too long to follow. */
const pageSize = 40;

/** Returns a test for a topic whose name is on another cluster too. @param {Topic[]} topics @returns {(topic: Topic) => boolean} */
function clusterTest(topics) {
  const repeated = new Set(topics.filter(({ name }, i) => name === topics[i + 1]?.name).map(({ name }) => name));
  return ({ name, cluster }) => cluster !== "" && repeated.has(name);
}

/** A drawing that is wider than the screen starts with its topics in view. @param {HTMLElement} frame */
function scrollToTopics(frame) {
  const outer = frame.getBoundingClientRect();
  const topics = frame.querySelector(".map-group")?.getBoundingClientRect() ?? outer;
  frame.scrollBy(topics.left - outer.left - Math.max((outer.width - topics.width) / 2, 0), 0);
}

/** @param {Answer} answer @param {Child[]} tools */
export function createExplorer(answer, tools) {
  const needsCluster = clusterTest(answer.topics);
  /** @type {Choice | undefined} */
  let choice;
  /** In a large estate, only the topics of this application are shown. @type {string | undefined} */
  let focus;
  let page = 0;
  /** @type {ReturnType<typeof draw> | undefined} */
  let drawing;
  /** The table's button that gets the keyboard back when the details are closed. @type {Element | null} */
  let opener = null;

  const view = toggle("View", [["drawing", "Drawing"], ["table", "Table"], ["findings", findingsLabel(answer)]], () => show(0));
  const search = textInput({ id: "map-search", type: "search", placeholder: "Search", "aria-label": "Search", oninput: () => show(0) });
  const saveButton = button("SVG", { class: "button quiet", "aria-label": "SVG: download the drawing", onclick: save }, "download");
  const minorCount = answer.topics.filter(isMinor).length;
  const withMinor = h("input", { type: "checkbox", checked: answer.topics.length <= pageSize / 2 || minorCount === answer.topics.length, onchange: () => show(0) });
  const minorSwitch = h("label", { class: "map-switch" }, withMinor, `Also draw ${count(minorCount, "derived topic")} that no other application reads`);
  const body = h("div", { id: "map-view" });
  const details = h("aside", { id: "map-details", class: "card", "aria-label": "Details", tabindex: -1 });

  const isNarrowed = () => focus !== undefined || search.value.trim() !== "";

  function selected() {
    const found = matching(answer.topics, search.value).filter((topic) => focus === undefined || usersOf(topic).includes(focus));
    if (view.get() !== "drawing") return found;
    return inDrawingOrder(withMinor.checked || isNarrowed() ? found : found.filter((topic) => !isMinor(topic)));
  }

  function save() {
    const topics = selected();
    if (topics.length > 0) download("topicvet-map.svg", standalone(draw(topics, needsCluster, choose).element));
  }

  /** @template Item @param {string} noun @param {Item[]} items @param {(items: Item[]) => Child} drawItems */
  function paged(noun, items, drawItems) {
    const isFiltered = search.value.trim() !== "";
    if (isFiltered) announce(`${noun}: ${number(items.length)} found`);
    if (items.length === 0) return [emptyState(isFiltered ? "Nothing matches the search" : `No ${noun.toLowerCase()}`)];
    const first = page * pageSize;
    const last = Math.min(first + pageSize, items.length);
    return [items.length > pageSize && pager({
      noun, first: first + 1, last, total: items.length,
      back: page > 0 ? () => show(page - 1) : undefined, forward: last < items.length ? () => show(page + 1) : undefined,
    }), drawItems(items.slice(first, last))];
  }

  /** @param {Topic[]} topics */
  function drawTopics(topics) {
    drawing = view.get() === "drawing" ? draw(topics, needsCluster, choose) : undefined;
    drawing?.highlight(choice === focus ? undefined : choice);
    const frame = h("div", { class: "table-frame" }, drawing?.element ?? drawTable(topics, needsCluster, chooseInTable));
    if (drawing) requestAnimationFrame(() => scrollToTopics(frame));
    return frame;
  }

  function focusNotice() {
    const showAll = button(`Show all ${count(answer.topics.length, "topic")}`, { class: "button small", onclick: () => choose(undefined) });
    return focus !== undefined && h("div", { class: "map-focus" }, h("p", {}, "Only the topics of ", h("strong", {}, focus)), showAll);
  }

  /** @param {number} next */
  function show(next) {
    page = next;
    drawing = undefined;
    if (view.get() === "findings") refill(body, paged("Findings", matchingEntries(answer, search.value), drawEntries));
    else refill(body, focusNotice(), paged("Topics", selected(), drawTopics));
    saveButton.hidden = !drawing;
    minorSwitch.hidden = !drawing || minorCount === 0 || isNarrowed();
  }

  /** Changes the search, the focus and the page only as far as is needed to see a topic. @param {Topic} topic */
  function reveal(topic) {
    const isHidden = !selected().includes(topic);
    if (isHidden) {
      focus = undefined;
      search.value = "";
      withMinor.checked ||= isMinor(topic);
    }
    const itsPage = Math.floor(selected().indexOf(topic) / pageSize);
    if (isHidden || itsPage !== page) show(itsPage);
  }

  /** @param {string | undefined} application */
  function focusOn(application) {
    const next = answer.topics.length > pageSize ? application : undefined;
    if (next === focus) return;
    focus = next;
    search.value = "";
    show(0);
  }

  /** @param {Choice | undefined} next */
  function choose(next) {
    choice = next;
    if (view.get() === "findings" && choice !== undefined) {
      view.set("drawing");
      show(0);
    }
    if (typeof choice === "object") reveal(choice);
    else focusOn(choice);
    drawing?.highlight(choice === focus ? undefined : choice);
    refill(details, drawDetails(choice, answer, choose));
    details.scrollTop = 0;
    if (choice === undefined) {
      if (opener instanceof HTMLElement) opener.focus();
      opener = null;
      return;
    }
    announce(`Details of ${typeof choice === "string" ? choice : choice.name}`);
    body.querySelector(choice === focus ? ".map-focus" : ".map-node[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  /** The details come after the whole table, which is too far to go by Tab. @param {Choice | undefined} next */
  function chooseInTable(next) {
    opener = document.activeElement;
    choose(next);
    details.focus({ preventScroll: true });
  }

  if (answer.topics.length === 0) view.set("findings");
  show(0);
  choose(undefined);
  return h("div", { class: "stack", onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Escape" && event.target !== search && choose(undefined) },
    drawSummary(answer, tools),
    h("div", { class: "map-split" },
      h("section", { class: "card", "aria-label": "Map" }, h("div", { class: "card-head" }, view.element, h("div", { class: "tools" }, search, saveButton)), minorSwitch, body),
      answer.topics.length > 0 && details));
}
