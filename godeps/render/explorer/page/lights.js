// What is selected or pointed at, drawn over the dimmed picture at a size that can be read.
//
// Since the picture itself is not touched, lighting a node costs as much as it has neighbours.

import { cameraEvents, currentScale, toScreen, viewport } from "./camera.js";
import { byId, fill, shape } from "./dom.js";
import { arrowBetween, boxAt, contains, overlap, rimPoint, within } from "./geometry.js";
import { byUse } from "./model.js";
import { labelBox } from "./picture.js";
import { isReference } from "./sieve.js";
import { state } from "./state.js";
import { events, surroundings } from "./store.js";
import { groupBy } from "./walks.js";

const LEAST_RADIUS = 3.5;
const LEAST_LABEL = 11.5;
const MOST_LABELS = 160;
const MANY_LIGHTS = 60;
const ORIGIN = { x: 0, y: 0 };
const DARKNESS = { nodes: [], edges: [] };

let chosen = DARKNESS;
let pointed = null;
let drawnAt = null;
let lit = { nodes: [], main: [], roles: new Map() };

/** The circles and labels now drawn, as {node, box} in the stage's pixels. */
export let litTargets = [];

function roleOf(edge, centre) {
  if (state.to) return "path";
  if (centre.type === "tangle" && edge.cyclic) return "cycle";
  if (!isReference(edge)) return "implements";
  if (centre.type !== "node") return "plain";
  return edge.source === centre ? "uses" : "used-by";
}

/** Pointing never takes the light from a selection: it only stresses a part, or adds one node. */
function chooseLit() {
  const centre = state.selected ?? pointed;
  const { nodes, edges } = state.selected || !pointed ? chosen : surroundings(pointed);
  const main = [pointed, state.selected, state.to].filter((thing) => thing?.type === "node");
  const roles = groupBy(edges, (edge) => roleOf(edge, centre));
  if (state.selected && pointed && pointed !== state.selected) {
    const touches = (edge) => edge.source === pointed || edge.target === pointed;
    for (const [role, all] of [...roles]) roles.set(`${role} stressed`, all.filter(touches));
  }
  lit = { nodes: [...new Set([...main, ...nodes.toSorted(byUse)])], main, roles };
  // A class on the stage would make the browser look through all of the picture's parts.
  byId("picture").classList.toggle("faint", Boolean(centre));
  for (const id of ["cards", "links"]) byId(id).classList.toggle("dimmed", Boolean(centre));
  byId("lights").classList.toggle("crowded", edges.length > MANY_LIGHTS);
  drawLights();
}

const spotOf = (node) => ({
  ...toScreen(node),
  radius: Math.max(lit.main.includes(node) ? 5 : LEAST_RADIUS, node.radius * currentScale()),
});

/** Where the picture has the label, if that is beside the circle; then each side in turn. */
function labelChoices(node, spot) {
  const size = Math.max(
    node.label.size * currentScale(),
    lit.main.includes(node) ? 13 : LEAST_LABEL,
  );
  const aside = spot.radius + 6 + 0.305 * size * node.caption.length;
  const offsets = [
    [0, -spot.radius - 7],
    [0, spot.radius + size + 3],
    [aside, 0.33 * size],
    [-aside, 0.33 * size],
  ];
  const growth = size / node.label.size;
  if (node.caption === node.label.text && growth < 1.4 * currentScale()) {
    offsets.unshift([(node.label.x - node.x) * growth, (node.label.y - node.y) * growth]);
  }
  return offsets.map(([dx, dy]) => ({ x: spot.x + dx, y: spot.y + dy, size, text: node.caption }));
}

/** The most used nodes choose first, and a label with no room is left out. */
function drawLabels(spots, taken) {
  const isFree = (box) =>
    box.left >= 0 && box.right <= viewport.right && !taken.some((other) => overlap(other, box));
  return spots.slice(0, MOST_LABELS).map(([node, spot]) => {
    const isMain = lit.main.includes(node);
    const choices = labelChoices(node, spot);
    const label = choices.find((choice) => isFree(labelBox(choice))) ?? (isMain && choices[0]);
    if (!label) return null;
    taken.push(labelBox(label));
    litTargets.push({ node, box: labelBox(label) });
    const style = [isMain && "main", node.external && "external"].filter(Boolean).join(" ");
    return shape(
      "text",
      { class: style, x: label.x, y: label.y, "font-size": label.size },
      label.text,
    );
  });
}

/** The name of each neighbour that is out of sight, where its arrow leaves the window. */
function drawSignposts(taken) {
  const named = new Set();
  return [...lit.roles].map(([role, edges]) =>
    edges.map(({ source, target }) => {
      const [a, b] = [toScreen(source), toScreen(target)];
      if (contains(viewport, a) === contains(viewport, b)) return null;
      const node = contains(viewport, a) ? target : source;
      const rim = rimPoint(viewport, a, b);
      const half = 0.305 * LEAST_LABEL * node.caption.length + 6;
      const x = within(rim.x, half, viewport.right - half);
      const y = within(rim.y, 16, viewport.bottom - 8);
      const box = labelBox({ x, y, size: LEAST_LABEL, text: node.caption });
      if (named.has(node) || taken.some((other) => overlap(other, box))) return null;
      named.add(node);
      taken.push(box);
      litTargets.push({ node, box });
      return shape(
        "text",
        { class: `beyond ${role}`, x, y, "font-size": LEAST_LABEL },
        node.caption,
      );
    }),
  );
}

function drawCircle([node, { x, y, radius }]) {
  const paint = (name) => node.circle.getAttribute(name);
  const place = { cx: x, cy: y };
  const width = Math.max(1.5, paint("stroke-width") * currentScale());
  return [
    lit.main.includes(node) && shape("circle", { class: "halo", ...place, r: radius + 3.5 }),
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

function drawArrows([role, edges]) {
  const headLength = role === "path" || role.endsWith("stressed") ? 11 : 7.5;
  const arrows = edges.map((e) => arrowBetween(spotOf(e.source), spotOf(e.target), headLength));
  const part = (name) => shape("path", { class: name, d: arrows.map((a) => a[name]).join("") });
  return shape("g", { class: role }, part("line"), part("head"));
}

/** While the picture is dragged, sliding many lights along is much cheaper than drawing them. */
function followCamera() {
  if (lit.nodes.length < MANY_LIGHTS || drawnAt.scale !== currentScale()) return drawLights();
  const { x, y } = toScreen(ORIGIN);
  byId("lights").style.translate = `${x - drawnAt.x}px ${y - drawnAt.y}px`;
}

function drawLights() {
  drawnAt = { ...toScreen(ORIGIN), scale: currentScale() };
  byId("lights").style.translate = "";
  const spots = lit.nodes
    .map((node) => [node, spotOf(node)])
    .filter(([, spot]) => contains(viewport, spot));
  litTargets = spots.map(([node, spot]) => ({ node, box: boxAt(spot, 2 * spot.radius + 4) }));
  const taken = spots.slice(0, MOST_LABELS).map(([, spot]) => boxAt(spot, 1.5 * spot.radius));
  const texts = [drawLabels(spots, taken), drawSignposts(taken)];
  fill(byId("lights"), [...lit.roles].map(drawArrows), spots.map(drawCircle), texts);
}

export function startLights() {
  events.on("change.lights", () => {
    chosen = state.selected ? surroundings(state.selected, state.to) : DARKNESS;
    pointed = null;
    chooseLit();
  });
  events.on("point.lights", (thing) => {
    const next = thing?.type === "card" ? null : thing;
    if (next === pointed) return;
    pointed = next;
    chooseLit();
  });
  cameraEvents.on("move.lights", followCamera);
  cameraEvents.on("rest.lights", drawLights);
}
