// Which boxes of the map are open, and where the camera goes to show something on it.

import { boxAroundAll, rootBox, wayTo } from "./boxes.js";
import { fittingScale, frameBox, moveTo, setField, viewport } from "./camera.js";
import { compose } from "./composition.js";
import { centreOf, union, within } from "./geometry.js";
import { kept, keptPath } from "./sieve.js";
import { state } from "./state.js";

const MAP_LABEL_SIZE = 13;
/** Below this scale the names cannot be read, so the camera shows a part instead. */
const LEAST_FRAMED_SCALE = 0.75;
const MAP_MARGIN = 24;
/** In pixels. The controls lie over the foot of the window, so the whole map must end above it. */
const CONTROLS_HEIGHT = 44;

/** The set is replaced only when its boxes differ, so that `!==` tells when to draw anew. */
export let openBoxes = null;
let mapExtent = null;

/** Return the boxes that must be in sight to show the selection. */
function boxesOfSelection({ selected, to }) {
  if (!selected || selected.type === "community") return [];
  if (selected.type === "box") return [selected];
  if (selected.type === "tangle") return selected.members.map((node) => node.mapBox);
  if (selected.type === "package") {
    const box = boxAroundAll(selected.members);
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

/** Return the node's own box, or the closed one that hides it. */
export const boxInSight = (node) => wayTo(node.mapBox).find((box) => !openBoxes.has(box));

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
  const y = middle(wanted.y, area.top, area.bottom, viewport.bottom);
  return moveTo({ x, y, scale }, duration);
}

/** Show a box among its siblings. */
export const frameAmongSiblings = (box, duration) =>
  frameOnMap(box.parent === rootBox ? mapExtent : box.parent.bounds, box.bounds, duration);

export function frameSelectionOnMap(duration) {
  const boxes = boxesOfSelection(state).filter((box) => box !== rootBox);
  if (boxes.length && new Set(boxes).size === 1) {
    const [box] = boxes;
    return openBoxes.has(box)
      ? frameOnMap(box.bounds, box.bounds, duration)
      : frameAmongSiblings(box, duration);
  }
  if (boxes.length) return frameBox(union(boxes.map((box) => box.bounds)), duration);
  const isNarrowed = kept.nodes.size > 0 && kept.nodes.size < rootBox.members.length;
  if (!isNarrowed || !openBoxes.size) return moveTo(null, duration);
  return frameBox(union([...kept.nodes].map((node) => boxInSight(node).bounds)), duration);
}
