// The way to the Go engine, which runs in a worker.

/** The engine could not load, or has stopped. Any other error is about the input. */
export class EngineFailure extends Error {}

/** The input is a table, and the user must choose the column that has the names. */
export class ColumnNeeded extends Error {}

/** @typedef {{answer?: unknown, error?: string, needsFullEngine?: boolean, needsColumn?: boolean, failure?: string}} Reply */
/** @typedef {{worker: Worker, module?: WebAssembly.Module}} Running */

const patienceSeconds = 120;

const smallEngine = "engine.wasm.gz";
const fullEngine = "engine-full.wasm.gz";

let engineFile = smallEngine;
/** @type {Promise<Running> | undefined} */
let running;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

const { trustedTypes } = /** @type {{trustedTypes?: {createPolicy(name: string, rules: object): {createScriptURL(url: string): string}}}} */ (globalThis);
const policy = trustedTypes?.createPolicy("worker", { createScriptURL: String });

/** Fetches one of the site's own files. @param {string} name */
export async function siteFile(name) {
  const response = await fetch(new URL(`../${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name} could not be fetched (status ${response.status})`);
  return response.blob();
}

/** Some hosts unpack a .gz on the way, and some do not. @param {Blob} blob */
async function unpack(blob) {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return blob.arrayBuffer();
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @typedef {{url: string, module: WebAssembly.Module}} Compiled */

/** @type {Map<string, Promise<Compiled>>} */
const compiled = new Map();

/** @param {string} file @returns {Promise<Compiled>} */
async function compile(file) {
  const [wasm, ...scripts] = await Promise.all([file, "wasm_exec.js", "character-names.js", "worker.js"].map(siteFile));
  const module = await WebAssembly.compile(await unpack(wasm));
  return { url: URL.createObjectURL(new Blob(scripts, { type: "text/javascript" })), module };
}

/** Starts a worker. Its first message must carry the module. @returns {Promise<Running>} */
async function launch(file = engineFile) {
  const engine = compiled.get(file) ?? compile(file);
  compiled.set(file, engine);
  engine.catch(() => compiled.delete(file));
  const { url, module } = await engine;
  return { worker: new Worker(policy?.createScriptURL(url) ?? url), module };
}

/** Starts a full engine for one long job, so that the other tabs do not wait for it. The caller ends the worker. */
export const launchApart = () => launch(fullEngine);

/** Starts the download before the first request needs it. */
export function preload() {
  running ??= launch();
  running.catch(stop);
}

function stop() {
  running?.then(({ worker }) => worker.terminate(), () => {});
  running = undefined;
}

/** @param {string} op @param {object} request @returns {Promise<Reply>} */
async function send(op, request) {
  const engine = await (running ??= launch());
  let timer = 0;
  return new Promise((resolve) => {
    timer = setTimeout(() => resolve({ failure: `it gave no answer in ${patienceSeconds} seconds` }), patienceSeconds * 1000);
    engine.worker.onmessage = ({ data }) => resolve(data);
    engine.worker.onerror = (event) => resolve({ failure: event.message || "its worker could not start" });
    engine.worker.postMessage({ op, request, module: engine.module });
    delete engine.module;
  }).finally(() => clearTimeout(timer));
}

/** @param {string} op @param {object} request @returns {Promise<unknown>} */
async function exchange(op, request) {
  const reply = await send(op, request).catch((error) => /** @type {Reply} */ ({ failure: error.message }));
  if (reply.failure !== undefined) {
    stop();
    compiled.clear();
    engineFile = smallEngine;
    throw new EngineFailure(reply.failure);
  }
  if (reply.needsFullEngine && engineFile === smallEngine) {
    stop();
    engineFile = fullEngine;
    return exchange(op, request);
  }
  if (reply.needsColumn) throw new ColumnNeeded(reply.error);
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply.answer;
}

/**
 * Runs an operation of the Go package ops. After a failure, the next call starts
 * a new engine. A Blob in the request arrives as a []byte.
 * @template T
 * @param {string} op
 * @param {object} request
 * @returns {Promise<T>}
 */
export function call(op, request) {
  const answer = queue.then(() => exchange(op, request));
  queue = answer.catch(() => {});
  return /** @type {Promise<T>} */ (answer);
}
