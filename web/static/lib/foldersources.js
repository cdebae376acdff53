// Browsers give a folder in three ways. Each becomes a Folder, which is listed only when asked.

/** @typedef {{name: string, list: () => Promise<Child[]>, isSnapshot?: boolean}} Folder A snapshot does not follow changes on disk. */
/** @typedef {Folder | {name: string, file: () => Promise<File>}} Child */

/** A folder that was dropped. @param {FileSystemDirectoryEntry} folder @returns {Folder} */
export function fromEntry(folder) {
  /** @param {FileSystemEntry} entry @returns {Child} */
  function childOf(entry) {
    if (entry.isDirectory) return fromEntry(/** @type {FileSystemDirectoryEntry} */ (entry));
    return { name: entry.name, file: () => new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject)) };
  }

  async function list() {
    const reader = folder.createReader();
    const children = [];
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (batch.length === 0) return children;
      children.push(...batch.map(childOf));
    }
  }

  return { name: folder.name, list };
}

/** A folder from the browser's picker. @param {FileSystemDirectoryHandle} folder @returns {Folder} */
export function fromHandle(folder) {
  async function list() {
    const handles = /** @type {{values(): AsyncIterable<FileSystemDirectoryHandle | FileSystemFileHandle>}} */ (/** @type {unknown} */ (folder));
    const children = [];
    for await (const handle of handles.values()) {
      children.push(handle.kind === "directory" ? fromHandle(handle) : { name: handle.name, file: () => handle.getFile() });
    }
    return children;
  }

  return { name: folder.name, list };
}

/** Files whose paths all start with the folder's name. @param {[path: string, file: File][]} files @returns {Folder} */
export function fromFiles(files) {
  const [name] = files[0][0].split("/", 1);

  async function list() {
    /** @type {Map<string, [string, File][]>} */
    const folders = new Map();
    /** @type {Child[]} */
    const children = [];
    for (const [path, file] of files) {
      const inner = path.slice(name.length + 1);
      const [first] = inner.split("/", 1);
      if (first === inner) children.push({ name: first, file: async () => file });
      else if (folders.has(first)) folders.get(first)?.push([inner, file]);
      else folders.set(first, [[inner, file]]);
    }
    return children.concat([...folders.values()].map(fromFiles));
  }

  return { name, list, isSnapshot: true };
}
