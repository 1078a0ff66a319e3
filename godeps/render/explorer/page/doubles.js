// Blanks the picture's own edges and labels while a layer above draws them, so none is seen twice.

import { cameraEvents, isHeavy } from "./camera.js";
import { reletter } from "./lettering.js";
import { lightEvents, litThings } from "./lights.js";
import { enlarged } from "./remnant.js";
import { events } from "./store.js";

/** Any change repaints a large picture, so there it waits for the pointer to stop. */
const HOVER_REST_MS = 250;

let doubled = new Set();
let hoverTimer = 0;

function blankDoubles() {
  clearTimeout(hoverTimer);
  const now = new Set([...enlarged, ...litThings()]);
  const changed = [...doubled, ...now].filter((thing) => doubled.has(thing) !== now.has(thing));
  doubled = now;
  for (const thing of changed) {
    thing.doubled = now.has(thing);
    const parts = thing.type === "node" ? [thing.label.part] : thing.parts;
    for (const part of parts) part.toggleAttribute("data-doubled", thing.doubled);
  }
  if (changed.some((thing) => thing.type === "node")) reletter();
}

export function startDoubles() {
  lightEvents.on("light.doubles", () => {
    clearTimeout(hoverTimer);
    if (isHeavy) hoverTimer = setTimeout(blankDoubles, HOVER_REST_MS);
    else blankDoubles();
  });
  events.on("change.doubles", blankDoubles);
  cameraEvents.on("rest.doubles", blankDoubles);
}
