// The engine's worker. It runs after Go's wasm_exec.js, in one blob, so that it
// inherits the page's Content-Security-Policy. It is sent the compiled module
// and then requests, and asks the network for nothing.

/**
 * @typedef {object} GoScope
 * @property {new () => {importObject: WebAssembly.Imports, run(instance: WebAssembly.Instance): Promise<void>}} Go
 * @property {(op: string, request: string) => string | undefined} topicvet
 * @property {(request: string, host: typeof folderHost) => void} topicvetFolder Only the full engine has it.
 */
const scope = /** @type {GoScope} */ (/** @type {unknown} */ (self));

/** @param {WebAssembly.Module} module */
async function start(module) {
  const go = new scope.Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  return { exited: go.run(instance) };
}

/** @type {Map<string, (listing: unknown) => void>} */
const awaitedListings = new Map();

/** What the engine needs to read a folder. Only the page can list one, but a worker can read a file at once. */
const folderHost = {
  /** @param {string} path @param {(listing: unknown) => void} receive */
  list(path, receive) {
    awaitedListings.set(path, receive);
    self.postMessage({ list: path });
  },
  /** Returns null if the browser refuses. @param {File} file @param {number} offset @param {number} length */
  read(file, offset, length) {
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(length < file.size ? file.slice(offset, offset + length) : file));
    } catch {
      return null;
    }
  },
  /** @param {number} opened @param {number} found @param {string} latest */
  progress: (opened, found, latest) => self.postMessage({ progress: { opened, found, latest } }),
  /** @param {string} reply */
  finish: (reply) => self.postMessage(JSON.parse(reply)),
};

/** Go's JSON takes bytes as base64. @param {string} _key @param {unknown} value */
function encodeBlobs(_key, value) {
  if (!(value instanceof Blob)) return value;
  const url = value.size ? new FileReaderSync().readAsDataURL(value) : ",";
  return url.slice(url.lastIndexOf(",") + 1);
}

/** @type {ReturnType<typeof start> | undefined} */
let started;

self.onmessage = async ({ data }) => {
  try {
    const { exited } = await (started ??= start(data.module));
    if (data.listed !== undefined) {
      awaitedListings.get(data.listed)?.(data.listing);
    } else if (data.op === "folder") {
      scope.topicvetFolder(JSON.stringify(data.request), folderHost);
      await exited;
      self.postMessage({ failure: "it stopped while working" });
    } else {
      const reply = scope.topicvet(data.op, JSON.stringify(data.request, encodeBlobs));
      self.postMessage(reply === undefined ? { failure: "it stopped while working" } : JSON.parse(reply));
    }
  } catch (error) {
    self.postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
};
