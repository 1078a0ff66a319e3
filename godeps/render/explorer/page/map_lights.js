// Lights what is selected or pointed at on the map, with all that it uses and that uses it.

import { boxOfThing, thingOfBox } from "./boxes.js";
import { byId, fill, numeral, shape } from "./dom.js";
import { drawCurve, drawRoute } from "./map_arrows.js";
import { boxInSight, openBoxes } from "./opening.js";
import { isAimingOnStage } from "./search.js";
import { isKept, isReference, keptMembers } from "./sieve.js";
import { isOnMap, state } from "./state.js";
import { events, surroundings } from "./store.js";
import { crossing, totalOf } from "./ties.js";
import { groupBy } from "./walks.js";

const MANY_CURVES = 40;

let litBoxes = [];

/** Return the arrows to draw for a thing, as {from, to, role, weight} for each edge or import. */
function tiesOf(thing) {
  const tie = (edge, role, from = boxInSight(edge.source), to = boxInSight(edge.target)) => ({
    from,
    to,
    weight: edge.weight,
    role: role !== "path" && !isReference(edge) ? "implements" : role,
  });
  if (state.to) return surroundings(thing, state.to).edges.map((edge) => tie(edge, "path"));
  if (["community", "arrow"].includes(thing.type)) return [];
  if (thing.type === "tangle") {
    const cyclic = surroundings(thing).edges.filter((edge) => edge.cyclic);
    return cyclic.map((edge) => tie(edge, "cycle"));
  }
  const box = thing.type !== "node" && boxOfThing(thing);
  if (box) {
    return [
      ...crossing(box, "outgoing").map((edge) => tie(edge, "uses", box)),
      ...crossing(box, "incoming").map((edge) => tie(edge, "used-by", undefined, box)),
    ];
  }
  const members = thing.type === "node" ? [thing] : keptMembers(thing);
  const inside = new Set(members);
  const crosses = (edge) => isKept(edge) && inside.has(edge.source) !== inside.has(edge.target);
  return members.flatMap((node) => [
    ...node.outgoing.filter(crosses).map((edge) => tie(edge, "uses")),
    ...node.incoming.filter(crosses).map((edge) => tie(edge, "used-by")),
  ]);
}

/** Draw one arrow for all the ties that look alike, and write their number on a closed box. */
function drawTies(ties, hasArrows) {
  const bundles = ["from", "to", "role"].reduce(
    (groups, field) => groups.flatMap((some) => [...groupBy(some, (tie) => tie[field]).values()]),
    [ties.filter(({ from, to }) => from !== to)],
  );
  for (const bundle of bundles) {
    const [tie] = bundle;
    const far = { uses: tie.to, "used-by": tie.from }[tie.role];
    if (far && !far.node) far.element.setAttribute(`data-${tie.role}`, numeral(totalOf(bundle)));
  }
  const curves = hasArrows ? bundles.map(([tie]) => tie) : [];
  byId("map-lights").classList.toggle("crowded", curves.length > MANY_CURVES);
  fill(
    byId("map-lights"),
    curves.map(({ from, to, role }) => drawCurve(from.bounds, to.bounds, role)),
  );
}

/** Draw the selected arrow again, over the dimmed ones. */
function drawChosenArrow({ source, target, link }) {
  if (!link?.points.length) {
    return drawCurve(source.bounds, target.bounds, link?.upward ? "upward" : "downward");
  }
  const [x, y] = ["left", "top"].map((side) => source.bounds[side] - source.place[side]);
  return shape("g", { transform: `translate(${x} ${y})` }, drawRoute(link));
}

/** Pointing at what a closed box hides lights that box. */
function inSight(thing) {
  if (thing?.type === "arrow") return boxInSight(thing.source) === thing.source && thing;
  return boxOfThing(thing) ? thingOfBox(boxInSight(thing)) : thing;
}

function boxesOf(thing) {
  if (thing.type === "arrow") return [thing.source, thing.target];
  return (boxOfThing(thing) ? [thing] : keptMembers(thing)).map(boxInSight);
}

const isOpenThing = (thing) => openBoxes.has(boxOfThing(thing));

function lightMap(pointed) {
  if (!isOnMap()) return;
  const main = [state.selected, state.to, inSight(pointed)].filter(Boolean);
  // An open box has no arrows of its own to show, so it leaves the light to what is pointed at.
  const thing = main.find((one) => !isOpenThing(one)) ?? main[0];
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
  const isOpen = isOpenThing(thing);
  byId("map").classList.toggle("dimmed", Boolean(thing) && !isOpen && !isAimingOnStage());
  drawTies(ties, !isOpen);
  if (thing?.type === "arrow") fill(byId("map-lights"), drawChosenArrow(thing));
}

export function startMapLights() {
  events.on("change.map-lights", () => lightMap(null));
  events.on("point.map-lights", lightMap);
}
