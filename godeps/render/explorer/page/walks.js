// Algorithms on nodes and edges.

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The edges of a shortest path, or null. From a node to itself it is a cycle. */
export function shortestPath(from, to, follows) {
  const reachedBy = new Map([[from, null]]);
  // A map's iterator takes in what is added meanwhile, which makes it the queue.
  for (const node of reachedBy.keys()) {
    for (const edge of node.outgoing.filter(follows)) {
      if (edge.target === to) {
        const path = [];
        for (let step = edge; step; step = reachedBy.get(step.source)) path.unshift(step);
        return path;
      }
      if (!reachedBy.has(edge.target)) reachedBy.set(edge.target, edge);
    }
  }
  return null;
}

/** Maps each end of these edges to one node of its strongly connected component (Kosaraju). */
export function strongComponents(edges) {
  const leaving = groupBy(edges, (edge) => edge.source);
  const arriving = groupBy(edges, (edge) => edge.target);
  const finished = [];
  const seen = new Set();
  const stack = [{ next: [...leaving.keys()] }];
  while (stack.length) {
    const node = stack.at(-1).next.pop();
    if (!node) {
      finished.push(stack.pop().node);
    } else if (!seen.has(node)) {
      seen.add(node);
      stack.push({ node, next: (leaving.get(node) ?? []).map((edge) => edge.target) });
    }
  }
  const rootOf = new Map();
  for (const root of finished.filter(Boolean).reverse()) {
    const queue = [root];
    for (const node of queue) {
      if (rootOf.has(node)) continue;
      rootOf.set(node, root);
      for (const edge of arriving.get(node) ?? []) queue.push(edge.source);
    }
  }
  return rootOf;
}
