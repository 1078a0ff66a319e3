// Hovering and clicking in the picture. Targets are found by arithmetic, which is quicker than
// the browser's hit test and forgives a near miss.

import { cameraEvents, currentScale, stage, toPicture, toScreen, viewport } from "./camera.js";
import { byId, fill, span } from "./dom.js";
import { toggleCard } from "./folding.js";
import { contains, distance } from "./geometry.js";
import { lights } from "./lights.js";
import { countedNodes, fullName, picturedNodes, placeName } from "./model.js";
import { cards } from "./picture.js";
import { remnant } from "./remnant.js";
import { isOnMap, state } from "./state.js";
import { events, pointAt, select, update, visit } from "./store.js";

function thingAt(event) {
  const [x, y] = d3.pointer(event, stage);
  // What hovering alone has lit is not a target, or the light would hop from node to node.
  const lit = state.selected && lights.nodeAt({ x, y });
  if (lit) return lit;
  const pressed = cards.find((card) => card.button.contains(event.target));
  if (pressed) return pressed;
  const left = remnant.nodeAt({ x, y });
  if (left) return left;
  const point = toPicture({ x, y });
  let nearest = null;
  let least = (event.pointerType === "touch" ? 14 : 5) / currentScale();
  for (const node of picturedNodes) {
    if (!node.drawn) continue;
    const gap = contains(node.labelBox, point) ? 0 : distance(node, point) - node.radius;
    if (gap < least) [nearest, least] = [node, gap];
  }
  const isClosedHere = (card) => !card.open && !card.isEmpty && contains(card.box, point);
  return nearest ?? cards.findLast(isClosedHere) ?? null;
}

function onClick(event) {
  // A card's button acts by itself when it is pressed by key.
  if (!event.detail || isOnMap()) return;
  event.stopPropagation();
  const thing = thingAt(event);
  const endsPath = event.shiftKey || stage.classList.contains("aiming");
  if (thing?.type === "card") toggleCard(thing);
  else if (thing && endsPath && state.selected?.type === "node") update({ to: thing, member: "" });
  else if (thing && !contains(viewport, toScreen(thing))) visit(thing);
  else select(thing);
}

function showHint(thing) {
  const hint = byId("hint");
  hint.hidden = thing?.type !== "node" && thing?.type !== "card";
  if (hint.hidden) return;
  const facts =
    thing.type === "card"
      ? [thing.whole, countedNodes(thing.members.length)]
      : [fullName(thing), thing.kind, thing.file ? placeName(thing) : thing.path];
  fill(
    hint,
    span("name", facts[0]),
    facts.slice(1).map((fact) => fact && span("muted", fact)),
  );
}

/** A card's close button may cover a label, so it shows only while the pointer is in the card. */
function offerToClose(event) {
  const [x, y] = d3.pointer(event, stage);
  const point = toPicture({ x, y });
  for (const card of cards) card.button.classList.toggle("near", contains(card.box, point));
}

export function startPointer() {
  let hovered = null;
  const hover = (thing) => {
    if (thing === hovered) return;
    hovered = thing;
    stage.classList.toggle("pointing", Boolean(thing));
    pointAt(thing);
  };
  stage.addEventListener("pointermove", (event) => {
    if (event.pointerType === "touch" || event.buttons || isOnMap()) return;
    hover(thingAt(event));
    offerToClose(event);
  });
  stage.addEventListener("pointerleave", () => hover(null));
  stage.addEventListener("click", onClick, { capture: true });
  cameraEvents.on("move.pointer", () => hover(null));
  events.on("point.hint", showHint);
  events.on("change.hint", () => showHint(null));
}
