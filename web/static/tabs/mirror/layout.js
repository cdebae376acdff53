// Places clusters, and bends arrows between them.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {{source: number, target: number}} Ends */

/** The least space between two boxes, across or down, that holds an arrow and its label. */
const gap = { x: 28, y: 44, pair: 150, spoke: 44 };
const clearance = 5;
const laneWidth = 20;
const head = { length: 10, halfWidth: 4.5 };

/** @param {Point} a @param {Point} b @param {number} t */
const between = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });

/** @param {Point} a @param {Point} b */
const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/** @param {Point} from @param {Point} to @param {number} length A step to the right of the way from one to the other. */
const aside = (from, to, length) => ({ x: ((to.y - from.y) * length) / distance(from, to), y: ((from.x - to.x) * length) / distance(from, to) });

/** @param {Point} point @param {Point} step */
const moved = (point, step) => ({ x: point.x + step.x, y: point.y + step.y });

/** @param {Point} point */
const written = ({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`;

/**
 * Puts the clusters in a ring about (0, 0), as small as it can be. One that every flow touches goes in the middle.
 * @param {number} total @param {Ends[]} flows @param {Size} box
 * @returns {Point[]}
 */
export function placeClusters(total, flows, box) {
  const indexes = Array.from({ length: total }, (_, i) => i);
  if (total <= 2) return indexes.map((i) => ({ x: (i - (total - 1) / 2) * (box.width + gap.pair), y: 0 }));
  const hub = total > 3 && flows.length > 2 ? indexes.find((i) => flows.every(({ source, target }) => source === i || target === i)) : undefined;
  const ring = indexes.filter((i) => i !== hub);
  for (let radius = 100; ; radius += 4) {
    const points = indexes.map((i) => {
      const angle = (2 * Math.PI * (ring.indexOf(i) - (ring.length % 2 ? 0 : 0.5))) / ring.length;
      return i === hub ? { x: 0, y: 0 } : { x: 1.3 * radius * Math.sin(angle), y: -radius * Math.cos(angle) };
    });
    /** @param {number} a @param {number} b */
    const areApart = (a, b) => {
      const more = a === hub || b === hub ? gap.spoke : 0;
      return Math.abs(points[a].x - points[b].x) >= box.width + gap.x + more || Math.abs(points[a].y - points[b].y) >= box.height + gap.y + more / 4;
    };
    if (indexes.every((a) => indexes.slice(0, a).every((b) => areApart(a, b)))) return points;
  }
}

/** @param {Point} point @param {Point} centre @param {Size} box */
const isNear = (point, centre, box) => Math.abs(point.x - centre.x) < box.width / 2 + clearance && Math.abs(point.y - centre.y) < box.height / 2 + clearance;

/** @param {Point} from @param {Point} bend @param {Point} to */
const curve = (from, bend, to) => Array.from({ length: 201 }, (_, i) => between(between(from, bend, i / 200), between(bend, to, i / 200), i / 200));

/**
 * Returns an arrow's line, its head, and the place for its label.
 * @param {Ends} flow
 * @param {number} lane How far to keep to one side, so that flows between the same clusters stay apart.
 * @param {Point[]} centres
 * @param {Size} box
 */
export function routeArrow({ source, target }, lane, centres, box) {
  const [from, to] = [centres[source], centres[target]];
  /** @type {Point[]} */
  let points = [];
  if (source === target) {
    points = curve(moved(from, { x: -36, y: 0 }), moved(from, { x: 0, y: -box.height * 2.2 }), moved(from, { x: 36, y: 0 }));
  } else {
    const shift = aside(from, to, lane * 5);
    // Where another cluster is in the way, the line gives way towards the middle.
    for (let pull = 0; pull <= 1; pull += 0.125) {
      const middle = between(between(from, to, 0.5), { x: 0, y: 0 }, pull);
      points = curve(moved(from, shift), moved(middle, aside(from, to, lane * laneWidth * 1.4)), moved(to, shift));
      const others = centres.filter((centre) => centre !== from && centre !== to);
      if (!points.some((point) => others.some((centre) => isNear(point, centre, { width: box.width + 12, height: box.height + 12 })))) break;
    }
  }
  const seen = points.filter((point) => !isNear(point, from, box) && !isNear(point, to, box));
  const tip = seen[seen.length - 1];
  const line = seen.filter((point, i) => i === 0 || distance(point, tip) >= head.length);
  const neck = line[line.length - 1];
  return {
    line: line.filter((_, i) => i % 4 === 0).concat(neck).map(written).join(" "),
    head: [tip, moved(neck, aside(neck, tip, head.halfWidth)), moved(neck, aside(neck, tip, -head.halfWidth))].map(written).join(" "),
    label: seen[Math.floor(seen.length * 0.45)],
  };
}
