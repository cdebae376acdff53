// The rules, as the engine documents them, and what no offline check can know.

import { announce, textInput } from "../lib/controls.js";
import { count, h } from "../lib/dom.js";
import { badge, prose } from "../lib/findings.js";

/** @import { App, Site, Tab } from "../main.js" */

const unknowns = [
  ["What exists on the cluster", "A name can collide with a topic that is already there. Put the cluster's list under Existing topics, and remember that the list does not include topics that were created later."],
  ["ACLs and quotas", "A legal name is still refused if you may not create it. Prefixed ACLs make the start of a name matter."],
  ["Broker settings", "A create-topic policy, the number of brokers, and the limits of a hosted service can each refuse a topic. A broker that creates topics on first use turns a typing mistake into a topic."],
  ["Values that are set later", "A placeholder or a template is not a name yet. It is listed as unchecked, and neither passes nor fails."],
];

/** A name at the length limit is no easier to read in full. @param {string} example */
const shortened = (example) => example.trimEnd().replace(/\S{121,}/g, (run) => `${run.slice(0, 24)}… (${count(run.length, "character")})`);

/** @param {string} label @param {string} text */
const example = (label, text) => h("figure", {}, h("figcaption", {}, label), h("pre", {}, shortened(text)));

/** @param {string} title @param {string} text */
const paragraph = (title, text) => h("p", { class: "reference-why" }, h("strong", {}, `${title}: `), prose(text));

/** @param {Site["rules"][number]} rule */
function ruleEntry(rule) {
  return h("article", { class: "reference-rule", id: `reference-${rule.id}` },
    h("header", {}, h("h3", {}, h("a", { href: `#reference/${rule.id}` }, rule.id)), badge(rule.severity, rule.severity)),
    h("p", { class: "reference-summary" }, prose(rule.summary)),
    paragraph("What it does", rule.what), paragraph("Why it matters", rule.why), paragraph("What to do", rule.fix),
    h("div", { class: "reference-examples" }, example("Reported", rule.bad), example("Not reported", rule.good)));
}

/** @param {string} id @param {string} title @param {HTMLElement[]} entries @param {string} [lead] */
function section(id, title, entries, lead) {
  const element = h("section", { id: `reference-${id}` }, h("h2", {}, title), lead && h("p", { class: "reference-lead" }, lead), h("div", { class: "card" }, entries));
  return { element, entries, link: h("a", { href: `#reference/${id}` }, title) };
}

/** @param {string} term @param {HTMLElement | string} meaning */
const definition = (term, meaning) => h("dl", { class: "reference-term" }, h("dt", {}, term), h("dd", {}, meaning));

/**
 * Tells if a text contains a word, however either is hyphenated. Only whole words are joined across
 * spaces: "uppercase" finds "upper case", but "acl" does not find "a cluster".
 * @param {string} word In lower case, without hyphens.
 * @returns {(text: string) => boolean}
 */
function finder(word) {
  const letters = [...word].map((letter) => letter.replace(/[\\^$.*+?()[\]{}|]/, "\\$&"));
  const spaced = new RegExp(`\\b${letters.join("[\\s-]*")}\\b`);
  return (text) => text.replaceAll("-", "").includes(word) || spaced.test(text);
}

/** @param {HTMLElement} panel @param {App} app @returns {Tab} */
export function mount(panel, { site }) {
  const families = [...new Set(site.rules.map((rule) => rule.family))];
  const sections = [
    section("unknowns", "What this page cannot know", unknowns.map(([term, meaning]) => definition(term, meaning)),
      "It never talks to a cluster, so “fine” means that nothing is wrong with the name itself. The commands audit and plan connect to a real cluster."),
    ...families.map((family) => section(family.toLowerCase().replace(/\W+/g, "-"), family, site.rules.filter((rule) => rule.family === family).map(ruleEntry))),
    section("presets", "Convention presets", site.presets.map(({ name, template }) => definition(name, h("code", {}, template))),
      "If no convention is set, the recommended one gives advice. Advice is not counted, and is not in the report. A part in square brackets may be left out."),
  ];
  const search = textInput({ type: "search", id: "rule-search", placeholder: `Search ${site.rules.length} rules`, "aria-label": "Search the rules", oninput: filter });
  const nothing = h("p", { class: "empty", hidden: true }, "No entry contains those words.");

  function filter() {
    const finders = search.value.toLowerCase().replaceAll("-", "").split(/\s+/).map(finder);
    for (const { element, entries, link } of sections) {
      for (const entry of entries) entry.hidden = !finders.every((isIn) => isIn(entry.textContent.toLowerCase()));
      element.hidden = link.hidden = entries.every((entry) => entry.hidden);
    }
    const found = sections.flatMap(({ entries }) => entries).filter((entry) => !entry.hidden).length;
    nothing.hidden = found > 0;
    if (search.value) announce(count(found, "result"));
  }

  panel.append(h("div", { class: "reference" },
    h("div", { class: "reference-side" }, search, h("nav", { "aria-label": "Sections" }, sections.map(({ link }) => link))),
    h("div", { class: "reference-body" }, sections.map(({ element }) => element), nothing)));

  return {
    refresh(detail) {
      const target = document.getElementById(`reference-${detail}`);
      if (!target) return;
      search.value = "";
      filter();
      target.tabIndex = -1;
      target.focus({ preventScroll: true });
      target.scrollIntoView();
    },
  };
}
