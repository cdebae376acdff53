// Finds the "2 more" that ends a shortened list, so that live.js can make it a button that asks for the whole list.

const countOfTheRest = /(?<=(?:\b[Aa]nd|\bor|[;,]) )(\d[\d,]* more)\b/;

/**
 * Only a paragraph's own words are searched, as the user's text is in elements such as <code>.
 * @param {Element} element @param {(label: string) => HTMLElement | string} replacement
 */
export function replaceMore(element, replacement) {
  for (const node of [...element.querySelectorAll("p")].flatMap((paragraph) => [...paragraph.childNodes])) {
    const parts = node instanceof Text ? node.data.split(countOfTheRest) : [];
    if (parts.length > 1) node.replaceWith(...parts.map((part, i) => (i % 2 ? replacement(part) : part)));
  }
}
