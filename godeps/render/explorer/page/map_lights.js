// Lights what is selected or pointed at on the map, with all that it uses and that uses it.

import { thingOfBox, wayTo } from "./boxes.js";
import { byId, fill, numeral } from "./dom.js";
import { drawCurve } from "./map_arrows.js";
import { boxInSight, openBoxes } from "./opening.js";
import { isKept, isReference, keptMembers } from "./sieve.js";
import { isOnMap, state } from "./state.js";
import { events, surroundings } from "./store.js";
import { groupBy } from "./walks.js";

const MANY_CURVES = 40;

let litBoxes = [];

/** Return the arrows to draw for a thing, as {from, to, role} for each edge. */
function tiesOf(thing) {
  const tie = (edge, role, from = boxInSight(edge.source), to = boxInSight(edge.target)) => ({
    from,
    to,
    role: role !== "path" && !isReference(edge) ? "implements" : role,
  });
  if (state.to) return surroundings(thing, state.to).edges.map((edge) => tie(edge, "path"));
  if (thing.type === "community") return [];
  if (thing.type === "tangle") {
    const cyclic = surroundings(thing).edges.filter((edge) => edge.cyclic);
    return cyclic.map((edge) => tie(edge, "cycle"));
  }
  const members = thing.type === "node" ? [thing] : keptMembers(thing);
  const [inside, own] = [new Set(members), thing.type === "box" ? thing : undefined];
  const crosses = (edge) => isKept(edge) && inside.has(edge.source) !== inside.has(edge.target);
  return members.flatMap((node) => [
    ...node.outgoing.filter(crosses).map((edge) => tie(edge, "uses", own)),
    ...node.incoming.filter(crosses).map((edge) => tie(edge, "used-by", undefined, own)),
  ]);
}

/** Draw one arrow for all the ties that look alike, and write their number on a closed box. */
function drawTies(ties, hasArrows) {
  const bundles = ["from", "to", "role"].reduce(
    (groups, field) => groups.flatMap((some) => [...groupBy(some, (tie) => tie[field]).values()]),
    [ties.filter(({ from, to }) => from !== to)],
  );
  for (const { 0: tie, length } of bundles) {
    const far = { uses: tie.to, "used-by": tie.from }[tie.role];
    if (far && !far.node) far.element.setAttribute(`data-${tie.role}`, numeral(length));
  }
  const curves = hasArrows ? bundles.map(([tie]) => tie) : [];
  byId("map-lights").classList.toggle("crowded", curves.length > MANY_CURVES);
  fill(
    byId("map-lights"),
    curves.map(({ from, to, role }) => drawCurve(from.bounds, to.bounds, role)),
  );
}

/** Pointing at what a closed box hides lights that box. */
function inSight(thing) {
  const box = thing?.type === "node" ? thing.mapBox : thing;
  if (box?.type !== "box") return thing;
  return thingOfBox(wayTo(box).find((outer) => !openBoxes.has(outer)) ?? box);
}

function boxesOf(thing) {
  if (thing.type === "box") return [thing];
  return (thing.type === "node" ? [thing] : keptMembers(thing)).map(boxInSight);
}

function lightMap(pointed) {
  if (!isOnMap()) return;
  const main = [state.selected, state.to, inSight(pointed)].filter(Boolean);
  const [thing] = main;
  const ties = thing ? tiesOf(thing) : [];
  const roles = new Map([
    ...ties.flatMap(({ from, to, role }) => [from, to].map((box) => [box, role])),
    ...main.flatMap(boxesOf).map((box) => [box, "main"]),
  ]);
  for (const box of litBoxes) {
    for (const name of ["lit", "uses", "used-by"]) box.element.removeAttribute(`data-${name}`);
  }
  for (const [box, role] of roles) box.element.dataset.lit = role;
  litBoxes = [...roles.keys()];
  // The reader is looking into an open box, so its neighbours are marked but nothing covers it.
  const isOpen = openBoxes.has(thing);
  byId("map").classList.toggle("dimmed", Boolean(thing) && !isOpen);
  drawTies(ties, !isOpen);
}

export function startMapLights() {
  events.on("change.map-lights", () => lightMap(null));
  events.on("point.map-lights", lightMap);
}
