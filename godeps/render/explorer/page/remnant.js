// The few nodes that a filter leaves, drawn at a size that can be read while the picture's is not.

import { cameraEvents, currentScale } from "./camera.js";
import { byId } from "./dom.js";
import { lightEvents, litThings } from "./lights.js";
import { byUse, picturedNodes } from "./model.js";
import { MOST_LABELS, NO_MARKS, Overlay } from "./overlay.js";
import { titleBoxes } from "./overview.js";
import { usualLabelSize } from "./picture.js";
import { isReference, kept } from "./sieve.js";
import { isOnMap } from "./state.js";
import { groupBy } from "./walks.js";

/** More marks than this run together, and are slow to move. */
const MOST_ENLARGED = 1000;
const MANY_ENLARGED_EDGES = 250;
/** In pixels. From here on the picture's own labels and routes serve better. */
const COMFORTABLE_LABEL = 9;

export const remnant = new Overlay(byId("remnant"));

/** The nodes and edges that the picture must leave to this layer. */
export let enlarged = [];

function isWorthEnlarging() {
  const few = Math.max(MOST_LABELS, Math.min(picturedNodes.length / 2, MOST_ENLARGED));
  const count = picturedNodes.filter((node) => kept.nodes.has(node)).length;
  const areFew = count < picturedNodes.length && count <= few;
  return areFew && usualLabelSize * currentScale() < COMFORTABLE_LABEL;
}

const lookOf = (edge) => (!isReference(edge) ? "implements" : edge.cyclic ? "cycle" : "plain");

function enlarge() {
  if (isOnMap()) return;
  if (!isWorthEnlarging()) {
    enlarged = [];
    return remnant.show(NO_MARKS);
  }
  const [shown, ties] = [kept.nodes, kept.edges].map((all) => [...all].filter((it) => it.drawn));
  enlarged = [...shown, ...ties];
  byId("remnant").classList.toggle("crowded", ties.length > MANY_ENLARGED_EDGES);
  remnant.show({
    nodes: shown.sort(byUse),
    main: [],
    roles: groupBy(ties, lookOf),
    reserved: titleBoxes,
    omitted: new Set(litThings()),
  });
}

export function startRemnant() {
  lightEvents.on("light.remnant", enlarge);
  cameraEvents.on("move.remnant", () => isOnMap() || remnant.follow());
  cameraEvents.on("rest.remnant", enlarge);
}
