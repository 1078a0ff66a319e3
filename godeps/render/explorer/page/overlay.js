// A layer over the picture that draws nodes and edges at a size that can be read at any zoom.

import { currentScale, toScreen, viewport } from "./camera.js";
import { fill, shape } from "./dom.js";
import { arrowBetween, boxAt, centreOf, contains, distance, loopAt, rimPoint } from "./geometry.js";
import { Taken, within } from "./geometry.js";
import { labelBox } from "./picture.js";
import { kept } from "./sieve.js";

const LEAST_RADIUS = 3.5;
const LEAST_LABEL = 11.5;
export const MOST_LABELS = 160;
const MANY_MARKS = 60;
const ORIGIN = { x: 0, y: 0 };

export const NO_MARKS = { nodes: [], main: [], roles: new Map() };

const spotOf = (node, main) => ({
  ...toScreen(node),
  radius: Math.max(main.includes(node) ? 5 : LEAST_RADIUS, node.radius * currentScale()),
});

/** Where the picture has the label, if that is beside the circle; then each side and corner. */
function labelChoices(node, spot, isMain) {
  const size = Math.max(node.label.size * currentScale(), isMain ? 13 : LEAST_LABEL);
  const half = 0.305 * size * node.caption.length;
  const [above, below, aside] = [-spot.radius - 7, spot.radius + size + 3, spot.radius + 6 + half];
  const offsets = [
    [0, above],
    [0, below],
    [aside, 0.33 * size],
    [-aside, 0.33 * size],
    ...[above + 3, below - 3].flatMap((dy) => [half, -half].map((dx) => [dx, dy])),
  ];
  const growth = size / node.label.size;
  if (node.caption === node.label.text && growth < 1.4 * currentScale()) {
    offsets.unshift([(node.label.x - node.x) * growth, (node.label.y - node.y) * growth]);
  }
  return offsets.map(([dx, dy]) => ({ x: spot.x + dx, y: spot.y + dy, size, text: node.caption }));
}

/** With a gap at each end, or two labels would read as one. */
const roomFor = (label) => labelBox({ ...label, text: `${label.text} ` });

/** The first nodes choose first, and may cover the last. A label with no room is left out. */
function placeLabels(spots, main, taken) {
  const isFree = (box) =>
    contains(viewport, { x: box.left, y: box.top }) &&
    contains(viewport, { x: box.right, y: box.bottom }) &&
    !taken.meets(box);
  const takeCircles = (some) => some.forEach(([, at]) => taken.add(boxAt(at, 1.5 * at.radius)));
  const labels = [];
  takeCircles(spots.slice(0, MOST_LABELS));
  for (const [rank, [node, spot]] of spots.entries()) {
    if (labels.length === MOST_LABELS) break;
    if (rank === MOST_LABELS) takeCircles(spots.slice(rank));
    const isMain = main.includes(node);
    const choices = labelChoices(node, spot, isMain);
    const label = choices.find((choice) => isFree(labelBox(choice))) ?? (isMain && choices[0]);
    if (!label) continue;
    taken.add(roomFor(label));
    const style = [isMain && "main", node.external && "external"].filter(Boolean).join(" ");
    labels.push({ ...label, node, style });
  }
  return labels;
}

/** The name of each neighbour that is out of sight, where its arrow leaves the window. */
function placeSignposts(roles, taken) {
  const posts = new Map();
  for (const [role, edges] of roles) {
    for (const { source, target } of edges) {
      const [a, b] = [toScreen(source), toScreen(target)];
      if (contains(viewport, a) === contains(viewport, b)) continue;
      const node = contains(viewport, a) ? target : source;
      const rim = rimPoint(viewport, a, b);
      const half = 0.305 * LEAST_LABEL * node.caption.length + 6;
      const x = within(rim.x, half, viewport.right - half);
      const y = within(rim.y, 16, viewport.bottom - 8);
      const post = { x, y, size: LEAST_LABEL, text: node.caption, node, style: `beyond ${role}` };
      const box = labelBox(post);
      if (posts.has(node) || taken.meets(box)) continue;
      posts.set(node, post);
      taken.add(box);
    }
  }
  return [...posts.values()];
}

const drawText = ({ x, y, size, text, style }) =>
  shape("text", { class: style, x, y, "font-size": size }, text);

function drawCircle(node, { x, y, radius }, isMain) {
  const paint = (name) => node.circle.getAttribute(name);
  const place = { cx: x, cy: y };
  const width = Math.max(1.5, paint("stroke-width") * currentScale());
  const loop = kept.loops.has(node.loop) && loopAt({ x, y, radius }, 6);
  const loopPart = (name) => shape("path", { class: name, d: loop[name] });
  return [
    loop && shape("g", { class: "cycle" }, loopPart("line"), loopPart("head")),
    isMain && shape("circle", { class: "halo", ...place, r: radius + 3.5 }),
    shape("circle", {
      ...place,
      r: radius,
      fill: paint("fill"),
      stroke: paint("stroke"),
      "stroke-width": width,
      "stroke-dasharray": paint("stroke-dasharray"),
      "data-node": node.key,
    }),
  ];
}

function drawArrows(role, edges, main) {
  const headLength = role === "path" || role.endsWith("stressed") ? 11 : 7.5;
  const arrows = edges.map(({ source, target }) =>
    arrowBetween(spotOf(source, main), spotOf(target, main), headLength),
  );
  const part = (name) => shape("path", { class: name, d: arrows.map((a) => a[name]).join("") });
  return shape("g", { class: role }, part("line"), part("head"));
}

export class Overlay {
  /** The nodes whose labels it draws beside their circles. */
  labelled = [];

  #layer;
  #marks = NO_MARKS;
  #drawnAt = null;
  /** The circles and labels now drawn, as {node, box} in the stage's pixels. */
  #targets = [];

  constructor(layer) {
    this.#layer = layer;
  }

  /**
   * `nodes` come in order of their claim to a label, the `main` ones are ringed, and `roles` holds
   * edges by their style. If `signposted`, ends that are out of sight are named. Labels keep off
   * the boxes that `reserved()` gives. An `omitted` label keeps its room, so the rest stay still.
   */
  show(marks) {
    this.#marks = marks;
    this.draw();
  }

  draw() {
    const { nodes, main, roles, signposted, reserved, omitted } = this.#marks;
    this.#drawnAt = { ...toScreen(ORIGIN), scale: currentScale() };
    this.#layer.style.translate = "";
    const spots = nodes
      .map((node) => [node, spotOf(node, main)])
      .filter(([, spot]) => contains(viewport, spot));
    const taken = new Taken();
    for (const box of reserved?.() ?? []) taken.add(box);
    const labels = placeLabels(spots, main, taken);
    const texts = [...labels, ...(signposted ? placeSignposts(roles, taken) : [])];
    this.labelled = labels.map(({ node }) => node);
    this.#targets = [
      ...spots.map(([node, spot]) => ({ node, box: boxAt(spot, 2 * spot.radius + 4) })),
      ...texts.map((text) => ({ node: text.node, box: labelBox(text) })),
    ];
    const isShown = (thing) => !omitted?.has(thing);
    fill(
      this.#layer,
      [...roles].map(([role, edges]) => drawArrows(role, edges.filter(isShown), main)),
      spots.map(([node, spot]) => drawCircle(node, spot, main.includes(node))),
      texts.filter(({ node }) => isShown(node)).map(drawText),
    );
  }

  /** While the picture is dragged, sliding many marks along is much cheaper than drawing them. */
  follow() {
    const drawnAt = this.#drawnAt;
    if (this.#marks.nodes.length < MANY_MARKS || drawnAt.scale !== currentScale()) {
      return this.draw();
    }
    const { x, y } = toScreen(ORIGIN);
    this.#layer.style.translate = `${x - drawnAt.x}px ${y - drawnAt.y}px`;
  }

  /** Of circles that overlap, the one whose middle is nearest. */
  nodeAt(point) {
    const gap = ({ box }) => distance(centreOf(box), point);
    const hits = this.#targets.filter(({ box }) => contains(box, point));
    return hits.sort((a, b) => gap(a) - gap(b))[0]?.node;
  }
}
