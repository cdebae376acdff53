import { svg } from "./dom.js";

const ring = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 0 0 0-12.5Z";

// Each severity has a shape of its own, so that none rests on colour.
const paths = {
  error: "M5.4 1.75h5.2l3.65 3.65v5.2l-3.65 3.65H5.4L1.75 10.6V5.4ZM6 6l4 4M10 6l-4 4",
  warning: "M8 2l6.5 11.5h-13ZM8 6.5v3M8 11.5v.01",
  note: `${ring}M8 7.5V11M8 5.1v.01`,
  fine: `${ring}M5.3 8.2l1.9 1.9l3.5-4`,
  unchecked: `${ring}M6.2 6.4a1.85 1.85 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.2M8 11.3v.01`,
  advice: "M6 14h4M6 11.5c0-1.7-2.25-2.4-2.25-5.5a4.25 4.25 0 0 1 8.5 0c0 3.1-2.25 3.8-2.25 5.5Z",
  lock: "M3.5 7h9v7h-9ZM5.5 7V4.75a2.5 2.5 0 0 1 5 0V7",
  link: "M6.5 9.5l3-3M7.5 4.5l1.2-1.2a2.83 2.83 0 0 1 4 4l-1.2 1.2M8.5 11.5l-1.2 1.2a2.83 2.83 0 0 1-4-4l1.2-1.2",
  upload: "M8 10.5v-8M5 5.5l3-3l3 3M2.5 10.5v3h11v-3",
  download: "M8 2.5v8M5 7.5l3 3l3-3M2.5 10.5v3h11v-3",
  folder: "M1.75 3.25h4.5l1.5 2h6.5v7.5H1.75Z",
  copy: "M5.5 5.5h8v8h-8ZM10.5 3.5v-1h-8v8h1",
  undo: "M5.5 3l-3 3l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "M10.5 3l3 3l-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3",
  close: "M4.5 4.5l7 7M11.5 4.5l-7 7",
  left: "M10 3.5L5.5 8l4.5 4.5",
  right: "M6 3.5L10.5 8L6 12.5",
  arrow: "M2.5 8h11M9.5 4l4 4l-4 4",
};

/** @typedef {keyof typeof paths} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: paths[name] }));
}
