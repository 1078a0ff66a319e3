// Every change of state goes through here, into the history and out to the parts of the page.

import { cameraEvents, currentPlace, frameBox, isLegibleIn, moveTo } from "./camera.js";
import { distance, union } from "./geometry.js";
import { isKept, kept, keptMembers, keptPath, sift } from "./sieve.js";
import { fromFragment, noFilters, state, toFragment } from "./state.js";

/** `change` tells whether the `filters` and the `selection` are new; `point` gives what is hovered. */
export const events = d3.dispatch("change", "point");

export const pointAt = (thing) => events.call("point", null, thing);

function apply(changes) {
  const isNew = (name) => name in changes && changes[name] !== state[name];
  const filters = Object.keys(noFilters).some(isNew);
  const selection = isNew("selected") || isNew("to");
  Object.assign(state, changes);
  if (filters) sift();
  events.call("change", null, { filters, selection });
}

function record(method) {
  try {
    history[method](null, "", toFragment(currentPlace()));
  } catch {
    // A sandboxed frame has no history to write. The page works without it.
  }
}

/** Make changes that Back undoes. */
export function update(changes) {
  const before = toFragment(null);
  record("replaceState");
  apply(changes);
  if (toFragment(null) !== before) record("pushState");
}

/** The nodes and edges that a selection stands for, the node itself or the group's hub first. */
export function surroundings(thing, to = null) {
  if (thing.type !== "node") {
    const members = keptMembers(thing);
    const isInner = (edge) => isKept(edge) && edge.target[thing.type] === thing;
    return { nodes: members, edges: members.flatMap((node) => node.outgoing.filter(isInner)) };
  }
  const edges = to
    ? (keptPath(thing, to) ?? [])
    : [...thing.outgoing, ...thing.incoming].filter(isKept);
  const ends = edges.flatMap((edge) => [edge.source, edge.target]);
  return { nodes: [...new Set([thing, to ?? thing, ...ends])], edges };
}

const boxAround = (nodes) => union(nodes.map((node) => node.box));

/** A few far neighbours would shrink the rest to a speck. They are named at the window's rim. */
function withoutStragglers(nodes) {
  const [centre] = nodes;
  if (isLegibleIn(boxAround(nodes))) return nodes;
  const gaps = nodes.map((node) => distance(centre, node)).sort((a, b) => a - b);
  const reach = 1.5 * gaps[Math.floor(0.75 * gaps.length)];
  return nodes.filter((node) => distance(centre, node) <= reach);
}

/** Bring the selection into view, or else all that the filters keep. */
export function frameSelection(duration) {
  const { selected, to } = state;
  let shown = selected ? surroundings(selected, to).nodes : [...kept.nodes];
  if (selected && !to && shown.length) shown = withoutStragglers(shown);
  const isNarrowed = selected || state.packages.length || state.communities.length;
  if (isNarrowed && shown.length) frameBox(boxAround(shown), duration);
  else moveTo(null, duration);
}

export const select = (thing) => update({ selected: thing, to: null });

export function visit(thing, to = null) {
  update({ selected: thing, to });
  frameSelection();
}

export function narrowTo(changes) {
  update(changes);
  frameSelection();
}

function restore(duration) {
  const { chosen, place, showsAll } = fromFragment(location.hash);
  apply(chosen);
  if (place || showsAll) moveTo(place, duration);
  else frameSelection(duration);
}

export function startHistory() {
  restore(0);
  addEventListener("popstate", () => restore());
  cameraEvents.on("rest.history", () => record("replaceState"));
}
