// A share link holds the input in the URL's fragment, which a browser never sends.

import { maxMiB } from "./files.js";

/** @typedef {Record<string, string>} Fields */
/** @typedef {{tab: string, settings: Fields, input: Fields}} Shared */

export const sharePrefix = "#share=";

/** Browsers take little more, and most chats and mail much less. */
export const maxLinkLength = 500_000;

/** @param {Shared} shared */
export async function toFragment(shared) {
  const packed = new Blob([JSON.stringify(shared)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return sharePrefix + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {unknown} value @returns {Fields} */
const onlyText = (value) => Object.fromEntries(Object.entries(value ?? {}).filter(([, text]) => typeof text === "string"));

/** Throws if the link is damaged. @param {string} fragment @returns {Promise<Shared>} */
export async function fromFragment(fragment) {
  const base64 = fragment.slice(sharePrefix.length).replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > maxMiB << 20) throw new Error("too large");
      stream.enqueue(chunk);
    },
  });
  const shared = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
  return { tab: String(shared.tab), settings: onlyText(shared.settings), input: onlyText(shared.input) };
}
