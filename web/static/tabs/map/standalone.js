import { h } from "../../lib/dom.js";

const paint = ["fill", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linecap", "stroke-linejoin"];
const lettering = ["fill", "font-family", "font-size", "font-weight", "text-anchor"];
/** @type {Record<string, string[]>} */
const propertiesOf = { rect: paint, path: paint, text: lettering, tspan: lettering };

/** Returns a drawing as a file that needs no style sheet, in the page's theme. The drawing is used up. @param {SVGSVGElement} drawing */
export function standalone(drawing) {
  // Only an element that is in the page has its styles.
  const holder = h("div", { hidden: true }, drawing);
  document.body.append(holder);
  const elements = [drawing, ...drawing.querySelectorAll("*")];
  const styles = elements.map((element) => {
    const style = getComputedStyle(element);
    return (propertiesOf[element.localName] ?? []).map((name) => [name, style.getPropertyValue(name)]);
  });
  holder.remove();
  elements.forEach((element, i) => {
    for (const name of ["class", "style", "role", "tabindex"]) element.removeAttribute(name);
    for (const [name, value] of styles[i]) element.setAttribute(name, value);
  });
  return `${new XMLSerializer().serializeToString(drawing)}\n`;
}
