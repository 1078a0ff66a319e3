// Draws the arrows among the children of one open box.

import { partingOf } from "./boxes.js";
import { numeral, shape } from "./dom.js";
import { arrow, bendBetween, centreOf, distance, exitPoint, towards } from "./geometry.js";
import { isReference, kept } from "./sieve.js";

const CORNER = 7;
const HEAD = 7;
/** Free arrows take no way around the boxes, so only a few can be followed. */
const MOST_FREE_ARROWS = 30;
const MOST_BOXES_WITH_FREE_ARROWS = 100;

/** By source and then by target, the number of kept edges between two sibling boxes. */
let siblingCounts = new Map();

export function countSiblingEdges() {
  siblingCounts = new Map();
  for (const edge of kept.edges) {
    const [from, to] = partingOf(edge.source.mapBox, edge.target.mapBox) ?? [];
    if (!from || !isReference(edge)) continue;
    if (!siblingCounts.has(from)) siblingCounts.set(from, new Map());
    siblingCounts.get(from).set(to, (siblingCounts.get(from).get(to) ?? 0) + 1);
  }
}

const edgeCount = ({ source, target }) => siblingCounts.get(source)?.get(target) ?? 0;

/** Return the kept edges that lead from a box to siblings above it, as {target, count}. */
export const upwardFrom = (box) =>
  box.parent.arrows
    .filter((link) => link.upward && link.source === box)
    .map((link) => ({ target: link.target, count: edgeCount(link) }))
    .filter(({ count }) => count);

const coordinates = ({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`;

function pathThrough(points) {
  const steps = points.slice(1).map((point, index) => {
    const [before, after] = [points[index], points[index + 2]];
    if (point.fans) {
      const y = (before.y + point.y) / 2;
      return `C${[{ ...before, y }, { ...point, y }, point].map(coordinates).join(" ")}`;
    }
    if (!after || after.fans) return `L${coordinates(point)}`;
    const radius = Math.min(CORNER, distance(before, point) / 2, distance(point, after) / 2);
    const [start, end] = [before, after].map((to) => coordinates(towards(point, to, radius)));
    return `L${start}Q${coordinates(point)} ${end}`;
  });
  return `M${coordinates(points[0])}${steps.join("")}`;
}

function drawRoute(link) {
  const { points, upward, countPlace } = link;
  const [tip, back] = upward ? [points[0], HEAD] : [points.at(-1), -HEAD];
  const count = numeral(edgeCount(link));
  const [x, y, half] = [countPlace?.x, countPlace?.y, 5 + 3.2 * count.length];
  return shape(
    "g",
    { class: upward ? "upward" : "downward" },
    shape("path", { class: "line", d: pathThrough(points) }),
    shape("path", { class: "head", d: `M${coordinates(tip)}l-4,${back}h8z` }),
    countPlace && [
      shape("rect", { x: x - half, y: y - 7, width: 2 * half, height: 14, rx: 7 }),
      shape("text", { x, y: y + 4 }, count),
    ],
  );
}

/** Draw a free arrow from one rectangle to another. */
export function drawCurve(from, to, role) {
  const bend = bendBetween(centreOf(from), centreOf(to));
  const [start, tip] = [exitPoint(from, bend), exitPoint(to, bend)];
  const parts = arrow(start, bendBetween(start, tip), tip, Math.min(9, distance(start, tip)));
  const part = (name) => shape("path", { class: name, d: parts[name] });
  return shape("g", { class: role }, part("line"), part("head"));
}

/**
 * Return the edges that go down with no route and that no longer way implies, as links. There are
 * some if a filter has cut that way, or if the box was laid out without routes.
 */
function linksLackingRoutes(box, routed) {
  const below = new Map(box.children.map((child) => [child, new Set()]));
  const lacking = [];
  for (const source of box.children.toReversed()) {
    const targets = [...(siblingCounts.get(source)?.keys() ?? [])]
      .filter((target) => target.home.top > source.home.top && target.kind !== "outside")
      .sort((a, b) => a.home.top - b.home.top);
    for (const target of targets) {
      const isRouted = routed.some((link) => link.source === source && link.target === target);
      if (!isRouted && !below.get(source).has(target)) lacking.push({ source, target });
      for (const reached of [target, ...below.get(target)]) below.get(source).add(reached);
    }
  }
  return lacking;
}

function drawFreeArrows(box, routed) {
  if (box.children.length > MOST_BOXES_WITH_FREE_ARROWS) return [];
  const upward = routed.length ? [] : box.arrows.filter(edgeCount);
  const links = [...linksLackingRoutes(box, routed), ...upward];
  if (links.length > MOST_FREE_ARROWS) return [];
  return links.map(({ source, target, upward }) =>
    drawCurve(source.place, target.place, `free ${upward ? "upward" : "downward"}`),
  );
}

export function drawArrowsIn(box) {
  const routed = box.arrows.filter((link) => link.points.length);
  const shown = routed.filter(edgeCount).sort((a, b) => a.upward - b.upward);
  return [drawFreeArrows(box, routed), shown.map(drawRoute)];
}
