// Every change of state goes through here, into the history and out to the parts of the page.

import { cameraEvents, currentPlace, frameBox, isLegibleIn, moveTo } from "./camera.js";
import { toScreen, viewport } from "./camera.js";
import { centreOf, contains, distance, union } from "./geometry.js";
import { nodes } from "./model.js";
import { boxInSight, frameSelectionOnMap, openBoxes } from "./opening.js";
import { isHidden, isKept, kept, keptMembers, keptPath, sift } from "./sieve.js";
import { fromFragment, isOnMap, noFilters, state, toFragment } from "./state.js";
import { whatIsLeftOf } from "./tangles.js";

/**
 * `change` tells whether the `filters`, the `selection`, the `view` and the open `boxes` are new,
 * and after Back or Forward the `entry` of the history. `leave` gives the entry that is left, and
 * `point` gives what is hovered.
 */
export const events = d3.dispatch("change", "leave", "point");

export const pointAt = (thing) => events.call("point", null, thing);

/** Entries outlive a reload, so their ids cannot be counted from the start again. */
const newEntry = () => Math.random();
let currentEntry = newEntry();

function apply(changes, entry) {
  const isNew = (name) => name in changes && changes[name] !== state[name];
  const filters = Object.keys(noFilters).some(isNew);
  const before = { ...state };
  Object.assign(state, changes);
  if (filters) sift();
  if (state.selected?.type === "tangle") state.selected = whatIsLeftOf(state.selected);
  // A selection that a new filter hides would only leave the rest dimmed.
  if (filters && !entry && state.selected && isHidden(state.selected)) {
    Object.assign(state, { selected: null, to: null });
  }
  const selection = state.selected !== before.selected || state.to !== before.to;
  const [view, boxes] = ["view", "boxes"].map((name) => state[name] !== before[name]);
  events.call("change", null, { filters, selection, view, boxes, entry });
}

function record(method) {
  try {
    history[method](currentEntry, "", toFragment(currentPlace()));
  } catch {
    // A sandboxed frame has no history to write. The page works without it.
  }
}

/** Make changes that Back undoes. */
export function update(changes) {
  const before = toFragment(null);
  record("replaceState");
  events.call("leave", null, currentEntry);
  apply(changes);
  if (toFragment(null) === before) return;
  currentEntry = newEntry();
  record("pushState");
}

/** The nodes and edges that a selection stands for, the node itself or the group's hub first. */
export function surroundings(thing, to = null) {
  if (thing.type !== "node") {
    const members = keptMembers(thing);
    const inside = new Set(members);
    const isInner = (edge) => isKept(edge) && inside.has(edge.target);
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
  if (isOnMap()) return frameSelectionOnMap(duration);
  const { selected, to } = state;
  let shown = selected ? surroundings(selected, to).nodes : [...kept.nodes];
  if (selected && !to && shown.length) shown = withoutStragglers(shown);
  const isNarrowed = selected || kept.nodes.size < nodes.length;
  if (isNarrowed && shown.length) frameBox(boxAround(shown), duration);
  else moveTo(null, duration);
}

/** The camera stays, so the boxes that were opened to show the last selection must stay open. */
export const select = (thing) =>
  update({ selected: thing, to: null, ...(isOnMap() && { boxes: [...openBoxes] }) });

export function visit(thing, to = null) {
  update({ selected: thing, to });
  frameSelection();
}

export function narrowTo(changes) {
  update(changes);
  frameSelection();
}

/** Change a filter, and move only if the selection or all that was in sight has gone. */
export function refilter(changes) {
  const [selected, wereOpen] = [state.selected, openBoxes];
  update(changes);
  const placeOf = (node) => (isOnMap() ? centreOf(boxInSight(node).bounds) : node);
  const isAnyInSight = [...kept.nodes].some((node) => contains(viewport, toScreen(placeOf(node))));
  if (state.selected !== selected || openBoxes !== wereOpen || !isAnyInSight) frameSelection();
}

function restore(duration) {
  const { chosen, place, showsAll } = fromFragment(location.hash);
  events.call("leave", null, currentEntry);
  currentEntry = history.state ?? newEntry();
  apply(chosen, currentEntry);
  if (place || showsAll) moveTo(place, duration);
  else frameSelection(duration);
}

export function startHistory() {
  restore(0);
  addEventListener("popstate", () => restore());
  cameraEvents.on("rest.history", () => record("replaceState"));
}
