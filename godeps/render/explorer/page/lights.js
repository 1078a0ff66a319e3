// What is selected or pointed at, drawn over the dimmed picture at a size that can be read.

import { cameraEvents } from "./camera.js";
import { byId } from "./dom.js";
import { byUse, isPictured } from "./model.js";
import { Overlay } from "./overlay.js";
import { titleBoxes } from "./overview.js";
import { isReference } from "./sieve.js";
import { isOnMap, state } from "./state.js";
import { events, picturedSurroundings } from "./store.js";
import { groupBy } from "./walks.js";

const MANY_LIGHTS = 60;
const DARKNESS = { nodes: [], edges: [] };

export const lights = new Overlay(byId("lights"));
export const lightEvents = d3.dispatch("light");

let chosen = DARKNESS;
let pointed = null;
let litEdges = [];

/** The edges, and the nodes for their labels, that the layers below must leave to this one. */
export const litThings = () => [...litEdges, ...lights.labelled];

function roleOf(edge, centre) {
  if (state.to) return "path";
  if (centre.type === "tangle" && edge.cyclic) return "cycle";
  if (!isReference(edge)) return "implements";
  if (centre.type !== "node") return "plain";
  return edge.source === centre ? "uses" : "used-by";
}

/** Pointing never takes the light from a selection: it only stresses a part, or adds one node. */
function chooseLit() {
  if (isOnMap()) return;
  const centre = state.selected ?? pointed;
  const { nodes, edges } = state.selected || !pointed ? chosen : picturedSurroundings(pointed);
  const main = [pointed, state.selected, state.to].filter(
    (thing) => thing?.type === "node" && isPictured(thing),
  );
  const stressed = state.selected && pointed !== state.selected ? pointed : null;
  const stress = ({ source, target }) => ([source, target].includes(stressed) ? " stressed" : "");
  const roles = groupBy(edges, (edge) => roleOf(edge, centre) + stress(edge));
  litEdges = edges;
  // A class on the stage would make the browser look through all of the picture's parts.
  for (const id of ["picture", "remnant"]) byId(id).classList.toggle("faint", Boolean(centre));
  for (const id of ["cards", "links"]) byId(id).classList.toggle("dimmed", Boolean(centre));
  byId("lights").classList.toggle("crowded", edges.length > MANY_LIGHTS);
  const ranked = [...new Set([...main, ...nodes.toSorted(byUse)])];
  lights.show({ nodes: ranked, main, roles, signposted: true, reserved: titleBoxes });
  lightEvents.call("light");
}

export function startLights() {
  events.on("change.lights", () => {
    chosen = state.selected ? picturedSurroundings(state.selected, state.to) : DARKNESS;
    pointed = null;
    chooseLit();
  });
  events.on("point.lights", (thing) => {
    const next = thing?.type === "card" ? null : thing;
    if (next === pointed) return;
    pointed = next;
    chooseLit();
  });
  cameraEvents.on("move.lights", () => isOnMap() || lights.follow());
  cameraEvents.on("rest.lights", () => isOnMap() || lights.draw());
}
