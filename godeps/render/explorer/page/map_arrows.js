// Draws the arrows among the children of one open box.

import { arrowThing } from "./boxes.js";
import { numeral, shape } from "./dom.js";
import { arrow, bendBetween, centreOf, distance, exitPoint, towards } from "./geometry.js";
import { nouns } from "./model.js";
import { isFiltered } from "./sieve.js";
import { select } from "./store.js";
import { countedTies, countOfArrow, tieNoun, tiesToSiblings, totalOf } from "./ties.js";

const CORNER = 7;
const HEAD = 7;
/** Free arrows take no way around the boxes, so only a few can be followed. */
const MOST_FREE_ARROWS = 30;
const MOST_BOXES_WITH_FREE_ARROWS = 100;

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

export function drawRoute(link) {
  const { points, upward, breach, countPlace } = link;
  const [tip, back] = upward ? [points[0], HEAD] : [points.at(-1), -HEAD];
  const count = numeral(countOfArrow(link));
  const [x, y, half] = [countPlace?.x, countPlace?.y, 5 + 3.2 * count.length];
  return shape(
    "g",
    { class: `${upward ? "upward" : "downward"}${breach ? " breach" : ""}` },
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
    const targets = [...tiesToSiblings(source).keys()]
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

/** Return the links that are drawn along their routes, and those that are drawn freely. */
function linksDrawnIn(box) {
  const routed = box.arrows.filter((link) => link.points.length);
  const shown = routed.filter(countOfArrow).sort((a, b) => a.upward - b.upward);
  if (box.children.length > MOST_BOXES_WITH_FREE_ARROWS) return [shown, []];
  const upward = routed.length ? [] : box.arrows.filter(countOfArrow);
  const free = [...linksLackingRoutes(box, routed), ...upward];
  return [shown, free.length > MOST_FREE_ARROWS ? [] : free];
}

/** Say why an open box shows no arrows, in `short` and in `long`, or return null if it has some. */
export function arrowNote(box) {
  if (box.children.length < 2 || linksDrawnIn(box).flat().length) return null;
  const [child] = box.children;
  const count = totalOf(box.children.flatMap((one) => [...tiesToSiblings(one).values()].flat()));
  const parts = child.node ? nouns[1] : "boxes";
  if (!count && isFiltered()) {
    const none = `no ${tieNoun(child)}s among its ${parts}`;
    return { short: "no arrows pass the filters", long: `The filters leave ${none}.` };
  }
  if (!count) {
    const none = `no ${tieNoun(child)}s`;
    return { short: `${none} among them`, long: `Its ${parts} are joined by ${none}.` };
  }
  const ties = countedTies(count, child);
  return {
    short: `${ties}, too many to draw: select one of its ${parts}`,
    long: `The ${ties} among its ${parts} are too many to draw. Users lie above what they use. Point at one, or select it, to see its own arrows.`,
  };
}

/** A thin line is hard to hit, so a wide one that cannot be seen takes the click. */
function selectableArrow(drawn, { source, target }) {
  drawn.prepend(shape("path", { class: "hit", d: drawn.firstChild.getAttribute("d") }));
  drawn.addEventListener("click", (event) => {
    event.stopPropagation();
    if (event.detail < 2) select(arrowThing(source, target));
  });
  return drawn;
}

export function drawArrowsIn(box) {
  const [routed, free] = linksDrawnIn(box);
  const curveOf = ({ source, target, upward }) =>
    drawCurve(source.place, target.place, `free ${upward ? "upward" : "downward"}`);
  return [
    free.map((link) => selectableArrow(curveOf(link), link)),
    routed.map((link) => selectableArrow(drawRoute(link), link)),
  ];
}
