/** Makes columns of nodes one stop for Tab, in which the arrow keys move and Enter chooses. @param {SVGElement[][]} all */
export function moveByKeys(all) {
  const columns = all.filter((nodes) => nodes.length > 0);
  let stop = columns[0][0];

  /** @param {SVGElement[] | undefined} nodes @param {SVGElement} from */
  function nearest(nodes, from) {
    const { top } = from.getBoundingClientRect();
    /** @param {SVGElement} node */
    const distance = (node) => Math.abs(node.getBoundingClientRect().top - top);
    return nodes?.reduce((best, node) => (distance(node) < distance(best) ? node : best));
  }

  /** @param {KeyboardEvent} event @param {number} column @param {number} row */
  function press(event, column, row) {
    const nodes = columns[column];
    const click = () => nodes[row].dispatchEvent(new MouseEvent("click"));
    const action = {
      ArrowUp: () => nodes[row - 1]?.focus(),
      ArrowDown: () => nodes[row + 1]?.focus(),
      ArrowLeft: () => nearest(columns[column - 1], nodes[row])?.focus(),
      ArrowRight: () => nearest(columns[column + 1], nodes[row])?.focus(),
      Home: () => nodes[0].focus(),
      End: () => nodes.at(-1)?.focus(),
      Enter: click,
      " ": click,
    }[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  columns.forEach((nodes, column) => nodes.forEach((node, row) => {
    node.tabIndex = node === stop ? 0 : -1;
    node.addEventListener("keydown", (event) => press(event, column, row));
    node.addEventListener("focus", () => {
      stop.tabIndex = -1;
      stop = node;
      stop.tabIndex = 0;
    });
  }));
}
