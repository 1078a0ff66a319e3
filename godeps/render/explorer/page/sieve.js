// What passes the filters.

import { edges, nodes } from "./model.js";
import { state } from "./state.js";
import { findTangles } from "./tangles.js";
import { shortestPath } from "./walks.js";

export const kept = { nodes: new Set(nodes), edges: new Set(edges) };

export const isKept = (edge) => kept.edges.has(edge);
export const keptKinds = (edge) => edge.kinds.filter((kind) => !state.without.includes(kind));
export const keptMembers = (group) => group.members.filter((node) => kept.nodes.has(node));

export const isHidden = (thing) =>
  thing.type === "node" ? !kept.nodes.has(thing) : !keptMembers(thing).length;

export const isFiltered = () =>
  state.cycles || state.without.length + state.packages.length + state.communities.length > 0;

export const isImplementation = (edge) => keptKinds(edge).includes("implements");

/** Whether the source names the target. An edge of no kind, from a foreign graph, does. */
export const isReference = (edge) =>
  !edge.kinds.length || keptKinds(edge).some((kind) => kind !== "implements");

export function sift() {
  const [inPackages, inCommunities] = [new Set(state.packages), new Set(state.communities)];
  const allows = (chosen, group) => !chosen.size || chosen.has(group);
  kept.nodes = new Set(
    nodes.filter(
      (node) => allows(inPackages, node.package) && allows(inCommunities, node.community),
    ),
  );
  let left = edges.filter((edge) => kept.nodes.has(edge.source) && kept.nodes.has(edge.target));
  left = left.filter((edge) => isReference(edge) || isImplementation(edge));
  findTangles(left.filter(isReference));
  if (state.cycles) {
    left = left.filter((edge) => edge.cyclic);
    kept.nodes = new Set(left.map((edge) => edge.source));
  }
  kept.edges = new Set(left);
}

/** From a node to itself the path is a cycle, on which an inferred edge never counts. */
export const keptPath = (from, to) =>
  shortestPath(from, to, (edge) => isKept(edge) && (from !== to || edge.cyclic));
