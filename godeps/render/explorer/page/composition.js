// Puts the layout of each open box into its parent's, and makes room for it there.
//
// A row with an open box grows wider and taller, and the other rows only move down. Above and below
// that row, the lines fan out to their new places. They keep their order, so none crosses a box.

import { heightOf, union, widthOf } from "./geometry.js";
import { groupBy } from "./walks.js";

const PADDING = 16;
const HEADER = 48;
/** A line runs straight for this long before it meets a box, to leave room for its head. */
const STRAIGHT = 9;

const pointBox = ({ x, y }) => ({ left: x, top: y, right: x, bottom: y });

export const shifted = ({ left, top, right, bottom }, dx, dy) => ({
  left: left + dx,
  top: top + dy,
  right: right + dx,
  bottom: bottom + dy,
});

function sizeOf(box, open) {
  const [width, height] = [widthOf(box.home), heightOf(box.home)];
  if (!open.has(box)) return { width, height };
  const inner = composeInside(box, open);
  const wanted = Math.max(width + 90, widthOf(inner) + 2 * PADDING);
  box.origin = { x: (wanted - inner.left - inner.right) / 2, y: HEADER - inner.top };
  return { width: wanted, height: HEADER + heightOf(inner) + PADDING };
}

/** Place the boxes of one row, given how far the rows above have pushed it down. */
function composeRow(boxes, open, pushed) {
  const sizes = boxes.map((box) => sizeOf(box, open));
  const extras = boxes.map((box, index) => sizes[index].width - widthOf(box.home));
  const extra = extras.reduce((sum, one) => sum + one);
  const sideOf = (x, { left, right }) => (x > right ? 0.5 : x < left ? -0.5 : 0);
  const newX = (x) => boxes.reduce((sum, box, i) => sum + extras[i] * sideOf(x, box.home), x);
  const { top, bottom } = union(boxes.map((box) => box.home));
  const fan = extra && Math.min(70, 20 + extra / 16);
  const newTop = top + pushed + fan;
  boxes.forEach((box, index) => {
    const { width, height } = sizes[index];
    const left = newX((box.home.left + box.home.right) / 2) - width / 2;
    box.place = { left, top: newTop, right: left + width, bottom: newTop + height };
  });
  const newBottom = Math.max(...boxes.map((box) => box.place.bottom));
  return { top, bottom, newTop, newBottom, fan, newX, pushed: newBottom + fan - bottom };
}

/** Return the corners of an arrow from top to bottom. A point with `fans` ends a curve. */
function composeLine({ source, target, upward, line }, grownRows, newY) {
  const [upper, lower] = upward ? [target, source] : [source, target];
  const corners = upward ? line.toReversed() : line;
  const points = [];
  for (let index = 0; index < corners.length; index += 2) {
    const [{ x, y: from }, { y: to }] = corners.slice(index, index + 2);
    const [isFirst, isLast] = [index === 0, index + 2 === corners.length];
    const rows = grownRows.filter((row) => row.top <= to && from <= row.bottom);
    const xAt = (y) => rows.find((row) => row.top <= y && y <= row.bottom)?.newX(x) ?? x;
    points.push({ x: xAt(from), y: isFirst ? upper.place.bottom : newY(from) });
    for (const { top, bottom, newTop, newBottom, fan, newX } of rows) {
      if (from < top) {
        points.push({ x, y: newTop - fan - STRAIGHT });
        points.push({ x: newX(x), y: newTop - STRAIGHT, fans: true });
      }
      if (to > bottom) {
        points.push({ x: newX(x), y: newBottom + STRAIGHT });
        points.push({ x, y: newBottom + fan + STRAIGHT, fans: true });
      }
    }
    points.push({ x: xAt(to), y: isLast ? lower.place.top : newY(to) });
  }
  return points;
}

/** Set the `place` of each child and the `points` of each arrow, and return the room they take. */
function composeInside(box, open) {
  const grownRows = [];
  for (const boxes of groupBy(box.children, (child) => child.home.top).values()) {
    const row = composeRow(boxes, open, grownRows.at(-1)?.pushed ?? 0);
    if (row.fan) grownRows.push(row);
  }
  const newY = (y) => y + (grownRows.findLast((row) => row.bottom < y)?.pushed ?? 0);
  for (const arrow of box.arrows) {
    arrow.points = composeLine(arrow, grownRows, newY);
    arrow.countPlace = arrow.countAt && { x: arrow.countAt.x, y: newY(arrow.countAt.y) };
  }
  const corners = box.arrows.flatMap((arrow) => arrow.points.map(pointBox));
  return union([...box.children.map((child) => child.place), ...corners]);
}

/**
 * Lay out the map with these boxes open, and return its extent. Each box in sight gets its `place`
 * in its parent's layout and its `bounds` on the map; an open one the `origin` of its own layout.
 */
export function compose(root, open) {
  const settle = (box, x, y) => {
    for (const child of box.children) {
      const { left, top } = (child.bounds = shifted(child.place, x, y));
      if (open.has(child)) settle(child, left + child.origin.x, top + child.origin.y);
    }
  };
  const extent = composeInside(root, open);
  settle(root, 0, 0);
  return extent;
}
