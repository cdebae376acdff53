// The shell: the tabs, the shared settings and the share link.

import { complain, copy, toast } from "./lib/controls.js";
import { byId, fill, h, reason } from "./lib/dom.js";
import { preload, siteFile } from "./lib/engine.js";
import { holdDrops } from "./lib/files.js";
import { createHistory, historyCommand } from "./lib/history.js";
import { icon } from "./lib/icons.js";
import { mountSettings } from "./lib/settings.js";
import { fromFragment, maxLinkLength, sharePrefix, toFragment } from "./lib/share.js";
import { guardWork } from "./lib/unsaved.js";

/** @import { Settings } from "./lib/settings.js" */
/** @import { Fields } from "./lib/share.js" */

/**
 * @typedef {object} Site The content of site.json.
 * @property {string[]} kafkaVersions
 * @property {{name: string, template: string}[]} presets
 * @property {string[]} configNames
 * @property {{id: string, severity: "error" | "warning" | "note", family: string, summary: string,
 *   what: string, why: string, fix: string, bad: string, good: string}[]} rules
 * @property {Settings} defaults
 * @property {string} existingDate
 */

/**
 * @typedef {object} App What a tab is given.
 * @property {Site} site
 * @property {() => Settings} settings
 * @property {(changes: Partial<Settings>) => void} changeSettings
 * @property {(action: () => void) => void} undoable Runs an action that replaces input or settings, as one step of Undo.
 * @property {() => HTMLElement} undoButtons Makes the buttons Undo and Redo. See lib/history.js.
 * @property {() => void} undo
 * @property {() => void} redo
 */

/**
 * @typedef {object} Tab What a tab's mount function returns.
 * @property {(detail: string) => void} refresh Called when the tab is shown, and when a setting changes. The detail is what follows "#tab/".
 * @property {() => Fields} [save] The input, for a share link.
 * @property {(fields: Fields) => void} [restore] Any field may be missing.
 * @property {() => () => void} [snapshot] Returns a function that puts all input back as it is now. The default uses save and restore.
 * @property {() => boolean} [hasWork] Whether a reload would lose work that lib/unsaved.js cannot see in the fields.
 */

/** @type {Map<string, string>} */
const titles = new Map([
  ["validate", "Validate"],
  ["build", "Build a name"],
  ["map", "Map"],
  ["mirror", "Mirror"],
  ["streams", "Streams and patterns"],
  ["reference", "Reference"],
]);

/** @param {Tab | undefined} tab */
function snapshotOf(tab) {
  if (tab?.snapshot) return tab.snapshot();
  const fields = tab?.save?.() ?? {};
  return () => tab?.restore?.(fields);
}

/** @param {Site} site */
function start(site) {
  /** @type {Map<string, Promise<Tab>>} */
  const mounted = new Map();
  /** @type {Map<string, HTMLElement>} */
  const lastFocused = new Map();
  let current = "validate";
  const refresh = () => void mounted.get(current)?.then((tab) => tab.refresh(""));
  /** @type {App["undoable"]} */
  const undoable = (action) => historyOf(current).record(action);
  const settings = mountSettings(byId("settings"), site, refresh, undoable);
  /** @type {Map<string, Tab>} */
  const ready = new Map();
  const histories = new Map([...titles.keys()].map((id) => [id, createHistory(() => snapshotOf(ready.get(id)), settings)]));
  /** @param {string} id */
  const historyOf = (id) => /** @type {ReturnType<typeof createHistory>} */ (histories.get(id));

  /** @param {string} id */
  async function load(id) {
    const { record, undoButtons, undo, redo } = historyOf(id);
    /** @type {App} */
    const app = { site, settings: settings.get, changeSettings: settings.change, undoable: record, undoButtons, undo, redo };
    const module = await import(`./tabs/${id}.js`);
    /** @type {Tab} */
    const tab = await module.mount(byId(`panel-${id}`), app);
    ready.set(id, tab);
    return tab;
  }

  /** A text field has the browser's own undo. @param {KeyboardEvent} event */
  function undoByKey(event) {
    const command = historyCommand(event);
    if (!command || event.defaultPrevented || (event.target instanceof Element && event.target.matches(":read-write"))) return;
    event.preventDefault();
    historyOf(current)[command]();
  }

  /** @param {string} id */
  function open(id) {
    current = id;
    for (const other of titles.keys()) {
      byId(`tab-${other}`).setAttribute("aria-selected", String(other === id));
      byId(`tab-${other}`).tabIndex = other === id ? 0 : -1;
      byId(`panel-${other}`).hidden = other !== id;
    }
    byId("tabs").scrollLeft = byId(`tab-${id}`).offsetLeft - 48;
    byId("settings").hidden = id === "reference";
    const tab = mounted.get(id) ?? load(id);
    mounted.set(id, tab);
    return tab;
  }

  async function openShared() {
    const shared = await fromFragment(location.hash).catch(() => undefined);
    const id = shared && titles.has(shared.tab) ? shared.tab : current;
    // Left in the address, the link would go out of date with the first edit.
    history.replaceState(null, "", `#${id}`);
    const tab = await open(id);
    if (shared) {
      fill(byId("alerts"));
      historyOf(id).record(() => {
        tab.restore?.(shared.input);
        settings.restore(shared.settings);
      });
    } else {
      tab.refresh("");
      complain("This share link is damaged, and may be incomplete. Ask for it again.");
    }
  }

  /** After Back or Forward, what had the focus is hidden. It goes to where it last was in the tab that is shown. */
  function recoverFocus() {
    if (document.activeElement !== document.body && document.activeElement?.checkVisibility()) return;
    const last = lastFocused.get(current);
    if (last?.checkVisibility()) last.focus();
    else byId(`tab-${current}`).focus();
  }

  async function route() {
    const [id, detail = ""] = location.hash.slice(1).split("/");
    try {
      if (location.hash.startsWith(sharePrefix)) await openShared();
      else (await open(titles.has(id) ? id : "validate")).refresh(detail);
    } catch (error) {
      complain(`This tab could not be loaded: ${reason(error)}`);
    }
  }

  async function share() {
    const input = (await mounted.get(current))?.save?.();
    const fragment = input ? await toFragment({ tab: current, settings: settings.save(), input }) : location.hash;
    if (fragment.length > maxLinkLength) toast("This input is too large for a link. Send it as a file.");
    else await copy(location.href.split("#")[0] + fragment, input ? "Link copied. Whoever has it can read your input." : "Link copied.");
  }

  /** @param {KeyboardEvent} event */
  function moveByKey(event) {
    const ids = [...titles.keys()];
    const here = ids.findIndex((id) => byId(`tab-${id}`) === event.target);
    const next = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const tab = byId(`tab-${ids.at(next % ids.length)}`);
    tab.focus();
    tab.click();
  }

  fill(byId("tabs"), [...titles].map(([id, title]) => h("button", {
    type: "button", role: "tab", id: `tab-${id}`, "aria-controls": `panel-${id}`, onkeydown: moveByKey, onclick: () => (location.hash = id),
  }, title.split(/( .*)/).map((words, i) => (i === 1 ? h("span", { class: "long-title" }, words) : words)))));
  byId("main").append(...[...titles.keys()].map((id) => h("div", { role: "tabpanel", id: `panel-${id}`, "aria-labelledby": `tab-${id}`, hidden: true })));
  byId("share").addEventListener("click", share);
  window.addEventListener("keydown", undoByKey);
  for (const id of titles.keys()) {
    byId(`panel-${id}`).addEventListener("focusin", ({ target }) => lastFocused.set(id, /** @type {HTMLElement} */ (target)));
  }
  window.addEventListener("hashchange", async () => {
    await route();
    recoverFocus();
  });
  guardWork(() => [...ready.values()]);
  return route();
}

holdDrops();
preload();
byId("privacy").prepend(icon("lock"));
byId("share").prepend(icon("link"));
try {
  await start(JSON.parse(await (await siteFile("site.json")).text()));
} catch (error) {
  complain(`The page could not start: ${reason(error)}. It must be served over HTTP, and not opened as a file.`);
}
