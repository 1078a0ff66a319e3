// The boxes of the map, unpacked from what payload.py wrote.
//
// A box holds other boxes, or else stands for one `node`. It has a `home` in its parent's layout,
// which is where it lies while it and its siblings are closed. A box that is one `package` is
// selected as that package.

import { byKey, byUse, nodes, packages, packed, selectable, texts } from "./model.js";

/** A graph with more of its own nodes or packages than this opens on the map. */
const MOST_NODES_FOR_THE_PICTURE = 250;
const MOST_PACKAGES_FOR_THE_PICTURE = 30;
const LEAST_BOXES_FOR_THE_MAP = 3;

const holders = packed.boxes.map(([key, kind, path, isPackage, caption]) => ({
  type: "box",
  key: texts[key],
  kind,
  path: texts[path],
  package: isPackage ? selectable.package.get(texts[path]) : null,
  caption: texts[caption],
}));

const NOTHING = Object.freeze([]);

function boxOfNode(node) {
  const empty = { packages: NOTHING, children: NOTHING, arrows: NOTHING };
  node.mapBox = { type: "box", key: node.key, node, members: [node], ...empty };
  return node.mapBox;
}

function unpackChildren(box, children, arrows) {
  const siblings = children.map(([number, name, left, top, width, height]) =>
    Object.assign(number < 0 ? holders[~number] : boxOfNode(nodes[number]), {
      name: texts[name],
      parent: box,
      home: { left, top, right: left + width, bottom: top + height },
    }),
  );
  box.children = siblings.toSorted((a, b) => a.home.top - b.home.top || a.home.left - b.home.left);
  box.members = box.package?.members ?? siblings.flatMap((child) => child.members).sort(byUse);
  box.packages = box.package ? [box.package] : siblings.flatMap((child) => child.packages);
  box.arrows = arrows.map(([source, target, upward, line, count, breach]) => ({
    source: siblings[source],
    target: siblings[target],
    upward: Boolean(upward),
    line: line.map(([x, y]) => ({ x, y })),
    countAt: count && { x: count[0], y: count[1] },
    breach: texts[breach],
  }));
  if (box.package) box.package.mapBox = box;
}

// Children come after their parents, so going backwards finds their members complete.
for (const [index, box] of [...holders.entries()].reverse()) {
  unpackChildren(box, ...packed.boxes[index].slice(-2));
}

/** The box around the whole graph. A graph that does not nest has none, and so has no map. */
export const rootBox = holders[0] ?? null;

/** Return what the panel describes when this box is picked. */
export const thingOfBox = (box) => box.node ?? box.package ?? box;

/** Return the box of a node, a package or a box. Other things have none. */
export const boxOfThing = (thing) => (thing?.type === "box" ? thing : thing?.mapBox);

export const boxesByKey = byKey(holders.slice(1));
selectable.box = new Map([...boxesByKey].map(([key, box]) => [key, thingOfBox(box)]));

const isOwnThing = (thing) => !thing.external;

export const opensOnMap =
  packed.prefersMap &&
  rootBox?.children.length >= LEAST_BOXES_FOR_THE_MAP &&
  (nodes.filter(isOwnThing).length > MOST_NODES_FOR_THE_PICTURE ||
    packages.filter(isOwnThing).length > MOST_PACKAGES_FOR_THE_PICTURE);

/** Return the boxes from one of the outermost down to this one. */
export const wayTo = (box) => (box.way ??= box.parent ? [...wayTo(box.parent), box] : []);

/** Return the two siblings that hold these boxes, or null if one holds the other. */
export function partingOf(a, b) {
  const [first, second] = [wayTo(a), wayTo(b)];
  const depth = first.findIndex((box, index) => box !== second[index]);
  return second[depth] ? [first[depth], second[depth]] : null;
}

/** Return the innermost box that holds all of these packages and communities. */
export function boxAroundAll(groups) {
  const parts = groups.flatMap((group) => (group.mapBox ? [group] : group.members));
  const holdsAll = (box, depth) => parts.every((part) => wayTo(part.mapBox)[depth] === box);
  return wayTo(parts[0].mapBox).findLast(holdsAll) ?? rootBox;
}

/** Return a name that is clear outside the box's parent: a component's name, or a real path. */
export function pathOfBox(box) {
  if (box.node) return packed.areEdgesImports ? box.node.package.name : box.name;
  if (["component", "outside"].includes(box.kind)) return box.name;
  if (box.package) return box.package.name;
  const isBelowRoot = box.path.startsWith(packed.rootPrefix);
  const path = isBelowRoot ? box.path.slice(packed.rootPrefix.length) : box.path;
  return box.kind === "folder" ? `${path}/...` : path;
}

/** Return the arrow between two siblings, as a thing that can be selected. */
export function arrowThing(source, target) {
  source.arrowThings ??= new Map();
  if (!source.arrowThings.has(target)) {
    const name = `${pathOfBox(source)} → ${pathOfBox(target)}`;
    const members = [...source.members, ...target.members];
    const link = source.parent.arrows.find((one) => one.source === source && one.target === target);
    source.arrowThings.set(target, { type: "arrow", name, source, target, members, link });
  }
  return source.arrowThings.get(target);
}

/** Return the arrow between the boxes that have these keys, if they are siblings. */
export function arrowByKeys(keys) {
  const [source, target] = keys.map((k) => boxesByKey.get(k) ?? selectable.node.get(k)?.mapBox);
  const areSiblings = source && target && source !== target && source.parent === target.parent;
  return areSiblings ? arrowThing(source, target) : null;
}
