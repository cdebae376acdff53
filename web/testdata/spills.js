/* global document, getComputedStyle, NodeFilter */
// Lists each piece of visible text that leaves a button, label or box that it is in, or is cut off with no sign of it.
(() => {
  const tolerance = 1.5;

  /** @param {Text} text @returns {Element | undefined} */
  function boxThatItLeaves(text) {
    const range = document.createRange();
    range.selectNodeContents(text);
    const ink = range.getBoundingClientRect();
    // Spaces at the end of a wrapped line may hang out of the box.
    if (ink.width === 0 || getComputedStyle(text.parentElement).whiteSpace === "pre-wrap") return undefined;
    for (let box = text.parentElement; box !== document.body; box = box.parentElement) {
      const style = getComputedStyle(box);
      if (style.display === "inline" || style.display === "contents") continue;
      const isCutOnPurpose = style.textOverflow === "ellipsis" || style.clipPath !== "none";
      // Nothing shows that the tabs scroll, so each of them must be in view.
      const scrolls = ["auto", "scroll"].includes(style.overflowX) && box.role !== "tablist";
      if (isCutOnPurpose || scrolls) break;
      const edge = box.getBoundingClientRect();
      const sideways = Math.max(edge.left - ink.left, ink.right - edge.right);
      const upOrDown = box.matches("button, label") ? Math.max(edge.top - ink.top, ink.bottom - edge.bottom) : 0;
      if (Math.max(sideways, upOrDown) > tolerance) return box;
      if (style.position === "absolute" || style.position === "fixed") break;
    }
    return undefined;
  }

  const spills = new Set();
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    // The editor's inert copy of its text is transparent, and scrolls with the text area.
    if (!text.data.trim() || !text.parentElement.checkVisibility() || text.parentElement.closest("svg, [aria-hidden=true], [inert]")) continue;
    const box = boxThatItLeaves(text);
    if (box) spills.add(`"${text.data.slice(0, 40)}" leaves <${box.localName} class="${box.className}">`);
  }
  return [...spills];
})()
