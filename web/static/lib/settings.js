// The bar of settings that all tabs share.

import { button, field, notice, select, textArea, textInput } from "./controls.js";
import { count, fill, h } from "./dom.js";
import { acceptDrops, uploadButton } from "./files.js";
import { watchFacts } from "./settingsfacts.js";

/** @import { Site } from "../main.js" */
/** @import { Fields } from "./share.js" */

/** @typedef {Record<"kafkaVersion" | "convention" | "config" | "baseline" | "folder" | "existing", string>} Settings */

/** A text area slows the page past this, so a longer list is held and not shown. */
const maxShownLength = 100_000;

const sampleConfig = `version: 1
conventions:
  - template: "{domain}.{entity}.{event}[.{version}]"
    segments:
      domain: {one-of: [retail, payments]}`;

/**
 * @param {HTMLElement} element
 * @param {Site} site
 * @param {() => void} onChange
 * @param {(action: () => void) => void} undoable
 */
export function mountSettings(element, site, onChange, undoable) {
  let values = { ...site.defaults };
  /** @type {"config" | "existing" | undefined} */
  let opened;
  const facts = watchFacts(element, show);

  /** @param {Partial<Settings>} changes */
  function change(changes) {
    values = { ...values, ...changes };
    show();
    onChange();
  }

  /** @param {keyof Settings} key */
  const bound = (key) => ({
    id: `setting-${key}`,
    oninput: (/** @type {{target: HTMLInputElement}} */ event) => change({ [key]: event.target.value }),
  });

  const controls = {
    kafkaVersion: select([["", ""], ...site.kafkaVersions.map((v) => /** @type {[string, string]} */ ([v, v]))], bound("kafkaVersion")),
    convention: select([["", ""], ...site.presets.map(({ name }) => /** @type {[string, string]} */ ([name, name]))], bound("convention")),
    folder: textInput({ placeholder: "shop/topics", ...bound("folder") }),
  };

  /** @param {"config" | "existing"} key @param {string} title @param {string} hint @param {string} placeholder @param {HTMLElement} [more] */
  function drawer(key, title, hint, placeholder, more) {
    const area = textArea({ placeholder, rows: 6, ...bound(key) });
    const state = h("span", { class: "state" });
    const toggle = h("button", { type: "button", class: "input disclosure", id: `open-${key}`, "aria-controls": `drawer-${key}`, onclick: () => {
      opened = opened === key ? undefined : key;
      show();
    } }, state);
    /** @param {string} text */
    const replace = (text) => undoable(() => change({ [key]: text }));
    /** @param {{text: string}[]} texts */
    const take = (texts) => replace(texts.map(({ text }) => text).join("\n"));
    const reset = button("Reset", { class: "button quiet", onclick: () => replace(site.defaults[key]) }, "undo");
    const body = h("div", { class: "card drawer", id: `drawer-${key}` }, field(title, area, hint),
      h("div", { class: "drawer-side" }, more, h("div", { class: "tools" }, uploadButton(take, { id: `upload-${key}` }), reset)));
    acceptDrops(body, take);
    area.addEventListener("paste", (event) => {
      const clip = event.clipboardData?.getData("text/plain") ?? "";
      if (clip === "" || (clip.length <= maxShownLength && !area.readOnly)) return;
      event.preventDefault();
      replace(area.readOnly ? clip : area.value.slice(0, area.selectionStart) + clip + area.value.slice(area.selectionEnd));
    });

    /** @param {string} bakedLabel @param {string} ownLabel */
    function update(bakedLabel, ownLabel) {
      const text = values[key];
      const held = text.length > maxShownLength;
      area.readOnly = held;
      const shown = held ? `${text.slice(0, text.lastIndexOf("\n", 2000) + 1)}… The rest is too long to show, and is used too.` : text;
      if (area.value !== shown) area.value = shown;
      fill(state, text.trim() === "" ? "None" : text === site.defaults[key] ? bakedLabel : ownLabel);
      toggle.setAttribute("aria-expanded", String(opened === key));
      toggle.setAttribute("aria-label", `${title}: ${state.textContent}`);
      body.hidden = opened !== key;
      reset.disabled = text === site.defaults[key];
    }
    return { field: field(title, toggle), body, update };
  }

  const config = drawer("config", "Config", "Paste or drop a .topicvet.yaml to use your own convention and rules.", sampleConfig,
    field("Folder", controls.folder, "For a config with paths: where the input would be in the repository."));
  const reading = h("p", { class: "hint", id: "existing-read", role: "status" });
  const existing = drawer("existing", "Existing topics", "What the cluster already has, such as the output of kafka-topics.sh --list. New names are compared with these.",
    "orders.v1\npayments.settled.v2", reading);
  const replacedText = h("p");
  const replaced = notice("warning", replacedText, button("Use the config's", { class: "button small", onclick: () => {
    change({ convention: "" });
    controls.convention.focus();
  } }));
  replaced.classList.add("settings-notice");

  /** Returns what the button says about the user's own existing topics, and what its drawer says. */
  function existingLabels() {
    const read = facts.get();
    if (!read || values.existing.trim() === "") return { short: "Reading…", long: "" };
    if (read.problem) return { short: "Cannot be read", long: read.problem };
    const topics = count(read.existing, "topic");
    return { short: topics, long: `Read ${topics}.${read.leftOut > 0 ? ` Left out ${count(read.leftOut, "value")} that no topic can have as its name.` : ""}` };
  }

  function show() {
    facts.update(values);
    const hasConfig = values.config.trim() !== "";
    fill(controls.kafkaVersion.options[0], hasConfig ? "As in the config" : `Any from ${site.kafkaVersions[0]}`);
    fill(controls.convention.options[0], hasConfig ? "As in the config" : "None, advice only");
    for (const key of /** @type {const} */ (["kafkaVersion", "convention", "folder"])) {
      if (controls[key].value !== values[key]) controls[key].value = values[key];
    }
    config.update("This site's", "Your own");
    const { short, long } = existingLabels();
    existing.update(`As of ${site.existingDate}`, short);
    fill(reading, long);
    fill(replacedText, `The preset ${values.convention} is selected, so the convention in the config is not used.`);
    // While the engine reads a change to the config, the notice stays as it was.
    replaced.hidden = values.convention === "" || !(facts.get()?.hasConvention ?? !replaced.hidden);
  }

  fill(element, h("div", { class: "settings-bar" }, field("Kafka version", controls.kafkaVersion), field("Convention", controls.convention),
    config.field, existing.field), config.body, existing.body, replaced);
  show();

  const keys = /** @type {(keyof Settings)[]} */ (Object.keys(site.defaults));
  return {
    /** The baseline belongs to the site's own config. @returns {Settings} */
    get: () => ({ ...values, baseline: values.config === site.defaults.config ? site.defaults.baseline : "" }),
    change,
    /** @returns {Fields} */
    save: () => Object.fromEntries(keys.filter((key) => values[key] !== site.defaults[key]).map((key) => [key, values[key]])),
    /** @param {Fields} fields */
    restore: (fields) => change(Object.fromEntries(keys.map((key) => [key, fields[key] ?? site.defaults[key]]))),
  };
}
