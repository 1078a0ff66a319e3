// What passes the filters.

import { edges, imports, loops, nodes, packages, packed } from "./model.js";
import { state } from "./state.js";
import { findTangles } from "./tangles.js";
import { shortestPath } from "./walks.js";

export const kept = { nodes: null, edges: null, loops: null, packages: null, imports: null };

export const isKept = (edge) => kept.edges.has(edge) || kept.imports.has(edge);
export const keptKinds = (edge) => edge.kinds.filter((kind) => !state.without.includes(kind));
export const keptMembers = (group) => group.members.filter((node) => kept.nodes.has(node));

export const keptPackages = (box) => box.packages.filter((group) => kept.packages.has(group));

export function isHidden(thing) {
  if (thing.type === "node") return !kept.nodes.has(thing);
  if (thing.type === "arrow") return [thing.source, thing.target].some(isHidden);
  if (thing.type === "package") return !kept.packages.has(thing);
  return !keptMembers(thing).length && !(thing.packages && keptPackages(thing).length);
}

export const isFiltered = () =>
  state.cycles || state.without.length + state.packages.length + state.communities.length > 0;

export const isInferred = (kind) => packed.inferredKinds.includes(kind);

/** Whether the source names the target. An edge of no kind, from a foreign graph, does. */
export const isReference = (edge) =>
  !edge.kinds.length || keptKinds(edge).some((kind) => !isInferred(kind));

export const isKeptReference = (edge) => isKept(edge) && isReference(edge);

export function sift() {
  const [inPackages, inCommunities] = [new Set(state.packages), new Set(state.communities)];
  const allows = (chosen, group) => !chosen.size || chosen.has(group);
  kept.nodes = new Set(
    nodes.filter(
      (node) => allows(inPackages, node.package) && allows(inCommunities, node.community),
    ),
  );
  let left = edges.filter((edge) => kept.nodes.has(edge.source) && kept.nodes.has(edge.target));
  left = left.filter((edge) => !edge.kinds.length || keptKinds(edge).length);
  findTangles(left.filter(isReference));
  kept.loops = new Set(loops.filter((loop) => kept.nodes.has(loop.source) && isReference(loop)));
  if (state.cycles) {
    left = left.filter((edge) => edge.cyclic);
    kept.nodes = new Set([...left, ...kept.loops].map((edge) => edge.source));
  }
  kept.edges = new Set(left);
  // A package with no nodes is in no community and on no cycle.
  const passes = (group) =>
    group.members.length
      ? group.members.some((node) => kept.nodes.has(node))
      : allows(inPackages, group) && !inCommunities.size && !state.cycles;
  kept.packages = new Set(packages.filter(passes));
  kept.imports = new Set(
    imports?.filter(({ source, target }) => kept.packages.has(source) && kept.packages.has(target)),
  );
}

/** From a node to itself the path is a cycle, on which an inferred edge never counts. */
export const keptPath = (from, to) =>
  from === to && kept.loops.has(from.loop)
    ? [from.loop]
    : shortestPath(from, to, (edge) => isKept(edge) && (from !== to || edge.cyclic));

export const unfilteredPath = (from, to) =>
  from === to && from.loop
    ? [from.loop]
    : shortestPath(from, to, (edge) => from !== to || edge.cyclicUnfiltered);
