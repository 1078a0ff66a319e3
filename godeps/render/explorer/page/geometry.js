// Boxes ({left, top, right, bottom}), points ({x, y}) and arrows.

export const boxAt = ({ x, y }, width, height = width) => ({
  left: x - width / 2,
  top: y - height / 2,
  right: x + width / 2,
  bottom: y + height / 2,
});

export const widthOf = (box) => box.right - box.left;
export const heightOf = (box) => box.bottom - box.top;
export const centreOf = (box) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const within = (value, low, high) => Math.max(low, Math.min(high, value));

export const contains = (box, { x, y }) =>
  box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;

export const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

export const intersection = (a, b) => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const union = (boxes) =>
  boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  }));

const BAND = 32;

/** Boxes that are taken, kept in horizontal bands so that a test looks only at those near it. */
export class Taken {
  #bands = [];

  #bandsOf({ top, bottom }) {
    const [first, last] = [top, bottom].map((y) => Math.floor(within(y / BAND, 0, 255)));
    return Array.from({ length: last - first + 1 }, (_, n) => (this.#bands[first + n] ??= []));
  }

  add(box) {
    for (const band of this.#bandsOf(box)) band.push(box);
  }

  meets(box) {
    return this.#bandsOf(box).some((band) => band.some((other) => overlap(other, box)));
  }
}

export function towards(from, to, length) {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Where the line from a box's centre to `point` leaves the box. */
export function exitPoint(box, point) {
  const centre = centreOf(box);
  const [dx, dy] = [point.x - centre.x, point.y - centre.y];
  const share = Math.min(1, widthOf(box) / 2 / Math.abs(dx), heightOf(box) / 2 / Math.abs(dy));
  return { x: centre.x + dx * share, y: centre.y + dy * share };
}

/** The control point of an arrow. All bend to one side, so two opposite ones stay apart. */
export const bendBetween = (a, b) => ({
  x: (a.x + b.x) / 2 + (b.y - a.y) * 0.1,
  y: (a.y + b.y) / 2 - (b.x - a.x) * 0.1,
});

/** The last point inside `box` of the arrow from `a` to `b`, going from the end that is inside. */
export function rimPoint(box, a, b) {
  const bend = bendBetween(a, b);
  const along = (t, axis) =>
    (1 - t) ** 2 * a[axis] + 2 * t * (1 - t) * bend[axis] + t * t * b[axis];
  const pointAlong = (t) => ({ x: along(t, "x"), y: along(t, "y") });
  let [inside, outside] = contains(box, a) ? [0, 1] : [1, 0];
  for (let step = 0; step < 14; step++) {
    const middle = (inside + outside) / 2;
    if (contains(box, pointAlong(middle))) inside = middle;
    else outside = middle;
  }
  return pointAlong(inside);
}

const pair = ({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`;

/** Path data for the line and the head of a curved arrow. */
export function arrow(start, bend, tip, headLength) {
  const base = towards(tip, bend, headLength);
  const [dx, dy] = [(tip.y - base.y) * 0.42, (base.x - tip.x) * 0.42];
  const corners = [1, -1].map((side) => pair({ x: base.x + side * dx, y: base.y + side * dy }));
  return {
    line: `M${pair(start)}Q${pair(bend)} ${pair(base)}`,
    head: `M${pair(tip)}L${corners.join(" ")}z`,
  };
}

/** An arrow from the rim of one circle ({x, y, radius}) to that of another. */
export function arrowBetween(a, b, headLength) {
  const bend = bendBetween(a, b);
  const [start, tip] = [towards(a, bend, a.radius), towards(b, bend, b.radius + 1.5)];
  // Between close circles a whole head would reach back past its source.
  const room = Math.max(0, distance(a, b) - a.radius - b.radius);
  return arrow(start, bend, tip, Math.min(headLength, 0.5 * room));
}

/** An arrow that leaves a circle ({x, y, radius}) on its right and comes back to it. */
export function loopAt({ x, y, radius }, size) {
  const at = (dx, dy) => ({ x: x + 0.87 * radius + dx, y: y + dy });
  const [start, tip] = [at(0, -radius / 2), at(0, radius / 2)];
  const [out, back] = [at(2.6 * size, -2 * size), at(2.6 * size, 2 * size)];
  const { head } = arrow(start, back, tip, size);
  return { line: `M${pair(start)}C${pair(out)} ${pair(back)} ${pair(tip)}`, head };
}
