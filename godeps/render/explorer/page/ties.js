// What joins the boxes of the map: imports above the packages, and edges inside them.
//
// A saved graph has no imports, so its edges join all of its boxes.

import { wayTo } from "./boxes.js";
import { counted } from "./dom.js";
import { imports, nouns, packed } from "./model.js";
import { isKeptReference, kept } from "./sieve.js";

const joinedByImports = Boolean(imports) || packed.areEdgesImports;
const edgeNoun = packed.level === "op" ? "edge" : "reference";

/** Tell whether imports are what joins a box to others. */
export const hasImports = (box) => packed.areEdgesImports || (joinedByImports && !box.node);

export const tieNoun = (box) => (hasImports(box) ? "import" : edgeNoun);
export const countedTies = (count, box) => counted(count, tieNoun(box));
export const totalOf = (ties) => ties.reduce((sum, { weight }) => sum + weight, 0);

export const whatTheMapCounts = joinedByImports
  ? `The map orders and joins ${imports ? "packages" : nouns[1]} by their imports.`
  : `The map counts only ${edgeNoun}s between ${nouns[1]}` +
    (packed.level === "op" ? "." : ", since a saved graph has no imports.");

export const isWithin = (end, box) => wayTo(end.mapBox)[wayTo(box).length - 1] === box;

/** Return the kept edges or imports that leave a box ("outgoing") or reach it ("incoming"). */
export function crossing(box, direction, ends = imports && !box.node ? box.packages : box.members) {
  const far = direction === "outgoing" ? "target" : "source";
  return ends.flatMap((end) =>
    end[direction].filter((tie) => isKeptReference(tie) && !isWithin(tie[far], box)),
  );
}

/** Return a map from each sibling that a box uses to the edges or imports that lead there. */
export function tiesToSiblings(box) {
  if (box.tiedFor === kept.edges) return box.ties;
  [box.ties, box.tiedFor] = [new Map(), kept.edges];
  for (const tie of crossing(box, "outgoing")) {
    const sibling = wayTo(tie.target.mapBox)[wayTo(box).length - 1];
    if (sibling?.parent !== box.parent) continue;
    if (!box.ties.has(sibling)) box.ties.set(sibling, []);
    box.ties.get(sibling).push(tie);
  }
  return box.ties;
}

export const tiesOfArrow = ({ source, target }) => tiesToSiblings(source).get(target) ?? [];
export const countOfArrow = (link) => totalOf(tiesOfArrow(link));

/** Return the arrows that point up among a box's children, the heaviest first. */
export const upwardIn = (box) =>
  box.arrows
    .filter((link) => link.upward && countOfArrow(link))
    .sort((a, b) => countOfArrow(b) - countOfArrow(a));
