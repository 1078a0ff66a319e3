// The tangles among the edges that the filters keep.

import { byUse, edges, fullName, loops, makeGroup, nodes } from "./model.js";
import { groupBy, strongComponents } from "./walks.js";

/** The largest comes first. */
export let tangles = [];

export const hasCycles = loops.length > 0 || edges.some((edge) => edge.cyclicUnfiltered);

function makeTangle(members) {
  const [hub, ...rest] = members.toSorted(byUse);
  const name = [fullName(hub), ...rest.slice(0, 2).map((node) => node.name)].join(", ");
  return makeGroup("tangle", hub.key, rest.length > 2 ? `${name}, …` : name, members);
}

/** Find the cycles among these edges, and set each edge's `cyclic` and each node's `tangle`. */
export function findTangles(references) {
  const candidates = references.filter((edge) => edge.cyclicUnfiltered);
  const rootOf = strongComponents(candidates);
  const cyclic = new Set(
    candidates.filter(({ source, target }) => rootOf.get(source) === rootOf.get(target)),
  );
  for (const edge of edges) edge.cyclic = cyclic.has(edge);
  for (const node of nodes) node.tangle = null;
  const members = nodes.filter((node) => node.outgoing.some((edge) => edge.cyclic));
  tangles = [...groupBy(members, (node) => rootOf.get(node)).values()]
    .map(makeTangle)
    .sort((a, b) => b.members.length - a.members.length);
}

/** Return the largest tangle that the filters leave of an earlier one, or null. */
export const whatIsLeftOf = ({ members }) =>
  tangles.find((tangle) => members.some((node) => node.tangle === tangle)) ?? null;
