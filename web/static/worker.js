// The engine's worker. It runs after Go's wasm_exec.js, in one blob, so that it
// inherits the page's Content-Security-Policy. It is sent the compiled module
// and then requests, and asks the network for nothing.

/**
 * @typedef {object} GoScope
 * @property {new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Go
 * @property {(op: string, request: string) => string | undefined} topicvet
 */
const scope = /** @type {GoScope} */ (/** @type {unknown} */ (self));

/** @param {WebAssembly.Module} module */
async function start(module) {
  const go = new scope.Go();
  void go.run(await WebAssembly.instantiate(module, go.importObject));
}

/** Go's JSON takes bytes as base64. @param {string} _key @param {unknown} value */
function encodeBlobs(_key, value) {
  if (!(value instanceof Blob)) return value;
  const url = value.size ? new FileReaderSync().readAsDataURL(value) : ",";
  return url.slice(url.lastIndexOf(",") + 1);
}

/** @type {Promise<void> | undefined} */
let started;

self.onmessage = async ({ data }) => {
  try {
    await (started ??= start(data.module));
    const reply = scope.topicvet(data.op, JSON.stringify(data.request, encodeBlobs));
    self.postMessage(reply === undefined ? { failure: "it stopped while working" } : JSON.parse(reply));
  } catch (error) {
    self.postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
