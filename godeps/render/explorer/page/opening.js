// Which boxes of the map are open, and where the camera goes to show something on it.

import { boxAroundAll, boxOfThing, rootBox, wayTo } from "./boxes.js";
import { fittingScale, frameBox, moveTo, placeAhead, setField, viewport } from "./camera.js";
import { compose } from "./composition.js";
import { centreOf, union, widthOf, within } from "./geometry.js";
import { isFiltered, kept, keptPath } from "./sieve.js";
import { state } from "./state.js";
import { isWithin } from "./ties.js";

const MAP_LABEL_SIZE = 13;
/** Below this scale the names cannot be read, so the camera shows a part instead. */
const LEAST_FRAMED_SCALE = 0.75;
/** Below this one, not even the enlarged names of closed boxes can be read. */
const LEAST_LEGIBLE_SCALE = 0.4;
const NAME_HEIGHT = 42;
const TRAIL_HEIGHT = 26;
const MAP_MARGIN = 24;
/** In pixels. The controls lie over the foot of the window, so the whole map must end above it. */
const CONTROLS_HEIGHT = 44;

/** The set is replaced only when its boxes differ, so that `!==` tells when to draw anew. */
export let openBoxes = null;
let mapExtent = null;

/** Return the boxes that must be in sight to show the selection. */
function boxesOfSelection({ selected, to }) {
  if (!selected || selected.type === "community") return [];
  if (selected.type === "arrow") return [selected.source, selected.target];
  if (selected.type !== "node" && boxOfThing(selected)) return [boxOfThing(selected)];
  if (selected.type === "tangle") return selected.members.map((node) => node.mapBox);
  if (selected.type === "package") {
    const box = boxAroundAll([selected]);
    return [box.node && box.parent.members.length === 1 ? box.parent : box];
  }
  const steps = (to && keptPath(selected, to)) || [];
  return [selected, to ?? selected, ...steps.map((edge) => edge.target)].map((n) => n.mapBox);
}

export const holdsSelection = (box) =>
  boxesOfSelection(state).some((inner) => inner !== box && wayTo(inner).includes(box));

/** Open the boxes that the reader has opened, and those around them and around the selection. */
export function arrangeMap() {
  const open = new Set([
    ...state.boxes.flatMap(wayTo),
    ...boxesOfSelection(state).flatMap((box) => wayTo(box).slice(0, -1)),
  ]);
  if (open.size !== openBoxes?.size || ![...open].every((box) => openBoxes.has(box))) {
    openBoxes = open;
    const { left, top, right, bottom } = compose(rootBox, open);
    const share = CONTROLS_HEIGHT / Math.max(viewport.bottom - CONTROLS_HEIGHT, 200);
    mapExtent = {
      left: left - MAP_MARGIN,
      top: top - MAP_MARGIN,
      right: right + MAP_MARGIN,
      bottom: bottom + Math.max(CONTROLS_HEIGHT, share * (bottom - top + MAP_MARGIN)),
    };
  }
  setField({ extent: mapExtent, labelSize: MAP_LABEL_SIZE });
}

/** Return the own box of a node or a package, or the closed one that hides it. */
export const boxInSight = (thing) =>
  wayTo(boxOfThing(thing)).find((box) => !openBoxes.has(box)) ?? boxOfThing(thing);

export const boxesInSight = (box = rootBox) =>
  box.children.flatMap((child) => [child, ...(openBoxes.has(child) ? boxesInSight(child) : [])]);

/** Show an area. If it is too large to read, show as much of it as fits around `main`. */
export function frameOnMap(area, main = area, duration = undefined) {
  if (fittingScale(area) >= LEAST_FRAMED_SCALE) return frameBox(area, duration);
  const scale = LEAST_FRAMED_SCALE;
  const middle = (wanted, low, high, length) => {
    const half = length / 2 / scale - MAP_MARGIN;
    return high - low < 2 * half ? (low + high) / 2 : within(wanted, low + half, high - half);
  };
  // An open box's name is in its top left corner.
  const wanted = main === area ? { x: area.left, y: area.top } : centreOf(main);
  const x = middle(wanted.x, area.left, area.right, viewport.right);
  const y = middle(wanted.y, area.top - TRAIL_HEIGHT, area.bottom + CONTROLS_HEIGHT, viewport.bottom);
  return moveTo({ x, y, scale }, duration);
}

/** Show a box among its siblings. */
export const frameAmongSiblings = (box, duration) =>
  frameOnMap(box.parent === rootBox ? mapExtent : box.parent.bounds, box.bounds, duration);

/** Move only if the name of a box is out of sight, under the controls, or too small to read. */
export function revealBox({ bounds, home }) {
  const { x, y, scale } = placeAhead();
  const middle = { x: bounds.left + widthOf(home) / 2, y: bounds.top + NAME_HEIGHT / 2 };
  const isInSight =
    scale * (Math.abs(middle.x - x) + widthOf(home) / 2) <= viewport.right / 2 &&
    scale * (Math.abs(middle.y - y) + NAME_HEIGHT / 2) <= viewport.bottom / 2 - CONTROLS_HEIGHT;
  if (scale < LEAST_LEGIBLE_SCALE) moveTo({ ...middle, scale: LEAST_FRAMED_SCALE });
  else if (!isInSight) moveTo({ ...middle, scale });
}

export function frameSelectionOnMap(duration) {
  const boxes = boxesOfSelection(state).filter((box) => box !== rootBox);
  if (boxes.length && new Set(boxes).size === 1) {
    const [box] = boxes;
    return openBoxes.has(box)
      ? frameOnMap(box.bounds, box.bounds, duration)
      : frameAmongSiblings(box, duration);
  }
  if (boxes.length) return frameBox(union(boxes.map((box) => box.bounds)), duration);
  const left = [...kept.nodes, ...kept.packages].filter((thing) => thing.mapBox);
  if (!isFiltered() || !left.length || !openBoxes.size) return moveTo(null, duration);
  const area = union([...new Set(left.map(boxInSight))].map((box) => box.bounds));
  const around = [...openBoxes].findLast((box) => left.every((thing) => isWithin(thing, box)));
  return around ? frameOnMap(around.bounds, around.bounds, duration) : frameBox(area, duration);
}
