// The boxes of the map, unpacked from what payload.py wrote.
//
// A box holds other boxes, or else stands for one `node`. It has a `home` in its parent's layout,
// which is where it lies while it and its siblings are closed.

import { byKey, byUse, nodes, packed, selectable } from "./model.js";

/** A graph with more of its own nodes or packages than this opens on the map. */
const MOST_NODES_FOR_THE_PICTURE = 250;
const MOST_PACKAGES_FOR_THE_PICTURE = 30;
const LEAST_BOXES_FOR_THE_MAP = 3;

const holders = packed.boxes.map(([key, kind]) => ({ type: "box", key, kind }));

function boxOfNode(node) {
  node.mapBox = { type: "box", node, members: [node], children: [], arrows: [] };
  return node.mapBox;
}

// Children come after their parents, so going backwards finds their members complete.
for (const [index, box] of [...holders.entries()].reverse()) {
  const [, , children, arrows] = packed.boxes[index];
  const siblings = children.map(([number, name, left, top, width, height]) =>
    Object.assign(number < 0 ? holders[~number] : boxOfNode(nodes[number]), {
      name,
      parent: box,
      home: { left, top, right: left + width, bottom: top + height },
    }),
  );
  box.children = siblings.toSorted((a, b) => a.home.top - b.home.top || a.home.left - b.home.left);
  box.members = siblings.flatMap((child) => child.members).sort(byUse);
  box.arrows = arrows.map(([source, target, upward, line, count]) => ({
    source: siblings[source],
    target: siblings[target],
    upward: Boolean(upward),
    line: line.map(([x, y]) => ({ x, y })),
    countAt: count && { x: count[0], y: count[1] },
  }));
}

/** The box around the whole graph. A graph that does not nest has none, and so has no map. */
export const rootBox = holders[0] ?? null;

selectable.box = byKey(holders.slice(1));

const ownNodes = nodes.filter((node) => !node.external);

export const opensOnMap =
  packed.prefersMap &&
  rootBox?.children.length >= LEAST_BOXES_FOR_THE_MAP &&
  (ownNodes.length > MOST_NODES_FOR_THE_PICTURE ||
    new Set(ownNodes.map((node) => node.package)).size > MOST_PACKAGES_FOR_THE_PICTURE);

/** Return the boxes from one of the outermost down to this one. */
export const wayTo = (box) => (box.way ??= box.parent ? [...wayTo(box.parent), box] : []);

/** Return the two siblings that hold these boxes, or null if one holds the other. */
export function partingOf(a, b) {
  const [first, second] = [wayTo(a), wayTo(b)];
  const depth = first.findIndex((box, index) => box !== second[index]);
  return second[depth] ? [first[depth], second[depth]] : null;
}

/** Return the innermost box that holds all of these nodes. */
export function boxAroundAll(members) {
  const way = wayTo(members[0].mapBox);
  const holdsAll = (box, depth) => members.every((node) => wayTo(node.mapBox)[depth] === box);
  return way.findLast(holdsAll) ?? rootBox;
}

/** Return a name that is clear outside the box's parent, such as `tsdb/chunks`. */
export const pathOfBox = (box) =>
  wayTo(box)
    .filter((part) => part === box || !["outside", "series"].includes(part.kind))
    .map((part) => (part.key?.endsWith("/.") ? "." : part.name))
    .join("/");

/** Return what the panel describes when this box is picked. */
export const thingOfBox = (box) => box.node ?? box;
