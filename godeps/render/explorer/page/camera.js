// Pan and zoom. d3-zoom reads the mouse, the trackpad and fingers.
//
// Painting thousands of shapes takes longer than a frame. So while a large picture moves, the
// browser only slides and stretches what it has painted; it paints anew when the movement stops.

import { byId } from "./dom.js";
import { centreOf, distance, heightOf, widthOf, within } from "./geometry.js";
import { extent, svg, usualLabelSize } from "./picture.js";

const SHAPES_PAINTED_EACH_FRAME = 1200;
const REST_MS = 140;
/** In pixels. A press that moves no further is a click. */
const CLICK_DISTANCE = 4;
/** How much is painted beyond each side of the window, as a share of it. */
export const OVERSCAN = 0.25;
/** The heights in pixels at which a label can just be read, and at which fitting stops. */
const LEGIBLE_LABEL = 7;
const LARGEST_FITTED_LABEL = 14;

export const stage = byId("stage");
export const cameraEvents = d3.dispatch("move", "rest", "paint");
/** The stage's box in its own pixels. */
export const viewport = { left: 0, top: 0, right: 1, bottom: 1 };

const ground = byId("ground").firstElementChild;
const surface = d3.select(stage);
const zoom = d3.zoom().clickDistance(CLICK_DISTANCE);
export const isHeavy = svg.querySelectorAll("[class]").length > SHAPES_PAINTED_EACH_FRAME;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

const PICTURE_FIELD = { extent, labelSize: usualLabelSize };

/** What the camera moves over: the picture or the map. */
let field = PICTURE_FIELD;
let transform = d3.zoomIdentity;
let painted = null;
let frameRequest = 0;
let restTimer = 0;
let isHeld = false;
/** While the reader has not moved, the picture keeps fitting a window that changes size. */
let showsEverything = true;
/** Where the camera is gliding to, or was when a press stopped it. */
let goal = null;
let pressedAt = null;

export const currentScale = () => transform.k;
export const toScreen = ({ x, y }) => ({ x: transform.applyX(x), y: transform.applyY(y) });
export const toPicture = ({ x, y }) => ({ x: transform.invertX(x), y: transform.invertY(y) });

export const boxToScreen = ({ left, top, right, bottom }) => ({
  left: transform.applyX(left),
  top: transform.applyY(top),
  right: transform.applyX(right),
  bottom: transform.applyY(bottom),
});

/** Null while everything is shown, which suits a window of any size. */
export const currentPlace = () => (showsEverything ? null : placeAhead());

/** Where the camera is, or will be once it has stopped. */
export const placeAhead = () => goal?.place ?? { ...toPicture(centreOf(viewport)), scale: transform.k };

function placeFor(box, margin) {
  const fitting = Math.min(
    Math.max(viewport.right - 2 * margin, 1) / widthOf(box),
    Math.max(viewport.bottom - 2 * margin, 1) / heightOf(box),
  );
  return { ...centreOf(box), scale: Math.min(fitting, LARGEST_FITTED_LABEL / field.labelSize) };
}

export const isLegible = (scale = transform.k) => scale * usualLabelSize >= LEGIBLE_LABEL;
export const fittingScale = (box) => placeFor(box, 20).scale;
export const isLegibleIn = (box) => isLegible(placeFor(box, 0).scale);

const gliding = (duration) =>
  duration && !prefersStillness.matches
    ? surface.transition().duration(duration).ease(d3.easeCubicOut)
    : surface.interrupt();

/** Go to a place, or with null to the whole picture. */
export function moveTo(place, duration = 350) {
  const { x, y, scale } = place ?? placeFor(field.extent, 10);
  const [least, most] = zoom.scaleExtent();
  const { left, top, right, bottom } = field.extent;
  const reached = { x: within(x, left, right), y: within(y, top, bottom), scale: within(scale, least, most) };
  const next = d3.zoomIdentity
    .translate(viewport.right / 2, viewport.bottom / 2)
    .scale(reached.scale)
    .translate(-reached.x, -reached.y);
  showsEverything = !place;
  const move = gliding(duration);
  goal = move === surface ? null : { place: reached, showsEverything };
  if (goal) move.on("end.goal", () => (goal = null));
  zoom.transform(move, next);
}

/** Show a box, off centre if that fills the window with the picture and not with its margin. */
export function frameBox(box, duration) {
  const margin = Math.min(40, viewport.right / 16);
  const { x, y, scale } = placeFor(box, margin);
  const inward = (middle, low, high, length) => {
    const half = (length / 2 - margin) / scale;
    return high - low < 2 * half ? (low + high) / 2 : within(middle, low + half, high - half);
  };
  const centre = {
    x: inward(x, field.extent.left, field.extent.right, viewport.right),
    y: inward(y, field.extent.top, field.extent.bottom, viewport.bottom),
  };
  moveTo({ ...centre, scale }, duration);
}

export function zoomBy(factor) {
  const place = placeAhead();
  moveTo({ ...place, scale: place.scale * factor }, 120);
}

export function panBy(dx, dy) {
  [showsEverything, goal] = [false, null];
  zoom.translateBy(gliding(0), -dx / transform.k, -dy / transform.k);
}

function paint() {
  painted = transform;
  if (field !== PICTURE_FIELD) return;
  const [width, height] = [viewport.right, viewport.bottom].map((n) => n * (1 + 2 * OVERSCAN));
  const corner = toPicture({ x: -OVERSCAN * viewport.right, y: -OVERSCAN * viewport.bottom });
  svg.setAttribute(
    "viewBox",
    [corner.x, corner.y, width / painted.k, height / painted.k].join(" "),
  );
  byId("picture").style.transform = "";
  // Each arrowhead is a shape to paint, and from afar it is less than a pixel.
  if (isHeavy) byId("arrows").style.display = isLegible(2 * painted.k) ? "" : "none";
  cameraEvents.call("paint");
}

/** For when what is drawn has changed. While the picture moves, it waits for the rest. */
export const repaint = () => stage.ariaBusy === "false" && paint();

/** Whether the window still lies within what is painted, at the same scale. */
const isCovered = () =>
  painted.k === transform.k &&
  Math.abs(painted.x - transform.x) <= OVERSCAN * viewport.right &&
  Math.abs(painted.y - transform.y) <= OVERSCAN * viewport.bottom;

function showFrame() {
  frameRequest = 0;
  if (isHeavy && painted) {
    const stretch = transform.k / painted.k;
    const [x, y] = [transform.x - painted.x * stretch, transform.y - painted.y * stretch];
    byId("picture").style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
  } else {
    paint();
  }
  ground.setAttribute("transform", transform);
  cameraEvents.call("move");
  clearTimeout(restTimer);
  restTimer = setTimeout(rest, REST_MS);
}

function rest() {
  if (frameRequest || !painted || (isHeld && isCovered())) return;
  if (!isCovered()) paint();
  stage.ariaBusy = "false";
  cameraEvents.call("rest");
}

function measure() {
  [viewport.right, viewport.bottom] = [stage.clientWidth || 1, stage.clientHeight || 1];
  limitZoom();
  painted = null;
}

const limitZoom = () =>
  zoom.scaleExtent([placeFor(field.extent, 10).scale / 2, 60 / field.labelSize]);

/** Move over the map, given its `extent` and `labelSize`, or with null over the picture. */
export function setField(map) {
  if (!map && field !== PICTURE_FIELD) painted = null;
  field = map ?? PICTURE_FIELD;
  limitZoom();
}

/** However far the reader drags, the middle of the window stays over the picture. */
function keepInSight(next) {
  const { x, y } = centreOf(viewport);
  const excess = (value, low, high) => Math.min(value - low, 0) + Math.max(value - high, 0);
  return next.translate(
    excess(next.invertX(x), field.extent.left, field.extent.right),
    excess(next.invertY(y), field.extent.top, field.extent.bottom),
  );
}

/** A sideways swipe on a trackpad pans. d3 would leave it to the browser, which goes back. */
function panSideways(event) {
  if (event.ctrlKey || Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  panBy(event.deltaX, event.deltaY);
}

const hasLeft = (start) => start.k !== transform.k || distance(start, transform) > CLICK_DISTANCE;

export function startCamera() {
  stage.style.setProperty("--overscan", `${100 * OVERSCAN}%`);
  // The cards are cheap to paint, and show where one is before the rest catches up.
  ground.append(...svg.querySelectorAll("#regions, #legend"));
  stage.addEventListener("wheel", panSideways, { passive: false });
  zoom.constrain(keepInSight).on("zoom", (event) => {
    transform = event.transform;
    if (event.sourceEvent && hasLeft(pressedAt)) [showsEverything, goal] = [false, null];
    stage.ariaBusy = "true";
    frameRequest ||= requestAnimationFrame(showFrame);
  });
  zoom.on("start end", (event) => {
    isHeld = event.type === "start";
    if (event.sourceEvent && isHeld) pressedAt = transform;
    // Any press stops the camera, even the second of a double click. Only a drag is meant to.
    if (event.sourceEvent && !isHeld && goal) moveTo(goal.showsEverything ? null : goal.place, 200);
    frameRequest ||= requestAnimationFrame(showFrame);
  });
  surface.call(zoom).on("dblclick.zoom", null);
  measure();
  new ResizeObserver(() => {
    if (viewport.right === stage.clientWidth && viewport.bottom === stage.clientHeight) return;
    const place = currentPlace();
    measure();
    moveTo(place, 0);
  }).observe(stage);
}
