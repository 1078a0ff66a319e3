// Every change of state goes through here, into the history and out to the parts of the page.

import { boxAroundAll, wayTo } from "./boxes.js";
import { cameraEvents, currentPlace, frameBox, isLegibleIn, moveTo } from "./camera.js";
import { toScreen, viewport } from "./camera.js";
import { centreOf, contains, distance, union } from "./geometry.js";
import { isPictured, nodes } from "./model.js";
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

export const pointAt = (thing) => events.call("point", null, thing?.owner ?? thing);

/** Entries outlive a reload, so their ids cannot be counted from the start again. */
const newEntry = () => Math.random();
let currentEntry = newEntry();

function apply(changes, entry) {
  const isNew = (name) => name in changes && changes[name] !== state[name];
  const filters = !kept.nodes || Object.keys(noFilters).some(isNew);
  const before = { ...state };
  Object.assign(state, "selected" in changes && { member: "" }, changes);
  if (filters) sift();
  if (state.selected?.type === "tangle") state.selected = whatIsLeftOf(state.selected);
  // A selection that a new filter hides would only leave the rest dimmed.
  if (filters && !entry && state.selected && isHidden(state.selected)) {
    Object.assign(state, { selected: null, to: null, member: "" });
  }
  const selection = ["selected", "to", "member"].some((name) => state[name] !== before[name]);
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

/** Those of the surroundings that the picture has. */
export function picturedSurroundings(thing, to = null) {
  const { nodes, edges } = surroundings(thing, to);
  const isDrawn = ({ source, target }) => source !== target && [source, target].every(isPictured);
  return { nodes: nodes.filter(isPictured), edges: edges.filter(isDrawn) };
}

/** Whether the picture lacks a node, a step of a path, or all of a group. */
export const isOnlyOnMap = (thing, to) =>
  thing.type === "node"
    ? !(to ? surroundings(thing, to).nodes : [thing]).every(isPictured)
    : !thing.members.some(isPictured);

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
  let shown = selected ? picturedSurroundings(selected, to).nodes : [...kept.nodes].filter(isPictured);
  if (selected && !to && shown.length) shown = withoutStragglers(shown);
  const isNarrowed = selected || kept.nodes.size < nodes.length;
  if (isNarrowed && shown.length) frameBox(boxAround(shown), duration);
  else moveTo(null, duration);
}

/** The camera stays, so the boxes that were opened to show the last selection must stay open. */
export const select = (thing) =>
  update({ selected: thing, to: null, ...(isOnMap() && { boxes: [...openBoxes] }) });

export function visit(thing, to = null) {
  const [selected, member] = thing.type === "member" ? [thing.owner, thing.name] : [thing, ""];
  update({ selected, to, member, ...(isOnlyOnMap(selected, to) && { view: "map" }) });
  frameSelection();
}

/** On the map, the box around the chosen packages or communities opens. */
export function narrowTo(changes) {
  const groups = [...(changes.packages ?? []), ...(changes.communities ?? [])];
  const way = isOnMap() && groups.length ? wayTo(boxAroundAll(groups)) : [];
  const boxes = way.filter((box) => box.children.length);
  update({ ...changes, ...(way.length && { boxes }) });
  frameSelection();
}

/** Change a filter, and move only if the selection or all that was in sight has gone. */
export function refilter(changes) {
  const [selected, wereOpen] = [state.selected, openBoxes];
  update(changes);
  const placeOf = (node) => (isOnMap() ? centreOf(boxInSight(node).bounds) : node);
  const isAnyInSight = [...kept.nodes].some(
    (node) => (isOnMap() || isPictured(node)) && contains(viewport, toScreen(placeOf(node))),
  );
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
