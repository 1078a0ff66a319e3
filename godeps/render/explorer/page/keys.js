// The keyboard, and the buttons that do the same.

import { boxOfThing, thingOfBox } from "./boxes.js";
import { currentScale, moveTo, panBy, stage, toPicture, toScreen, viewport, zoomBy } from "./camera.js";
import { byId } from "./dom.js";
import { toggleCycles } from "./filters.js";
import { toggleAllCards } from "./folding.js";
import { centreOf, contains } from "./geometry.js";
import { closeAllBoxes, focusOnMap, showView, toggleBox } from "./map.js";
import { boxesInSight, openBoxes, revealBox } from "./opening.js";
import { isPictured } from "./model.js";
import { stepOut, togglePanel } from "./panel.js";
import { askForPathEnd, cancelAiming, openSearch } from "./search.js";
import { kept } from "./sieve.js";
import { isOnMap, state } from "./state.js";
import { frameSelection, select } from "./store.js";
import { toggleTheme } from "./theme.js";

const PAN_STEP = 80;
const ZOOM_STEP = 1.6;

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const COMMANDS = {
  "/": openSearch,
  "?": () => byId("help").showModal(),
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  0: () => moveTo(null),
  c: toggleCycles,
  f: showSelection,
  m: () => showView(isOnMap() ? "picture" : "map"),
  o: () => (isOnMap() ? toggleSelectedBox() : toggleAllCards()),
  p: askForPathEnd,
  s: togglePanel,
  t: toggleTheme,
  Escape: () => cancelAiming() || stepOut(),
};

/** A node has nothing to open, so the box around it closes. */
function toggleSelectedBox() {
  const box = boxOfThing(state.selected);
  if (!state.selected) closeAllBoxes();
  else if (box?.children.length) toggleBox(box);
  else if (box?.parent.parent) toggleBox(box.parent);
}

function focusGraph() {
  if (isOnMap()) focusOnMap();
  else stage.focus();
}

function showSelection() {
  focusGraph();
  frameSelection();
}

function focusPanel() {
  if (byId("panel").hidden) togglePanel();
  byId("panel-title").focus();
}

/** Where each thing that can be selected lies, as {thing, x, y}. An open box lies at its top. */
function selectablePlaces() {
  if (!isOnMap())
    return [...kept.nodes].filter(isPictured).map((node) => ({ thing: node, x: node.x, y: node.y }));
  return boxesInSight().map((box) => ({
    thing: thingOfBox(box),
    ...centreOf(box.bounds),
    ...(openBoxes.has(box) && { y: box.bounds.top }),
  }));
}

/** Select the nearest thing in a direction, from the selection or else from the window's middle. */
function selectTowards([dx, dy]) {
  const places = selectablePlaces();
  const selected = places.find(({ thing }) => thing === state.selected);
  const from = selected ?? toPicture(centreOf(viewport));
  let [best, least] = [null, Infinity];
  for (const place of places) {
    const [x, y] = [place.x - from.x, place.y - from.y];
    const ahead = x * dx + y * dy;
    const cost = ahead + 2 * Math.abs(x * dy - y * dx);
    if (ahead > 0 && cost < least) [best, least] = [place, cost];
  }
  if (!best) return;
  if (document.activeElement === document.body) stage.focus();
  select(best.thing);
  if (isOnMap()) revealBox(boxOfThing(best.thing));
  else if (!contains(viewport, toScreen(best))) moveTo({ x: best.x, y: best.y, scale: currentScale() });
}

function onKey(event) {
  const { key, target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (target.type === "text" || document.querySelector("dialog[open], :popover-open")) return;
  // Among the panel's rows the arrows scroll. Its title is only where a selection leaves the focus.
  const scrolls = byId("panel").contains(target) && target.id !== "panel-title" && !event.shiftKey;
  const direction = !scrolls && DIRECTIONS[key];
  if (direction && event.shiftKey) selectTowards(direction);
  else if (direction) panBy(direction[0] * PAN_STEP, direction[1] * PAN_STEP);
  else if (COMMANDS[key]) COMMANDS[key]();
  else return;
  event.preventDefault();
}

export function startKeys() {
  addEventListener("keydown", onKey);
  byId("skip-to-graph").addEventListener("click", focusGraph);
  byId("skip-to-panel").addEventListener("click", focusPanel);
  const buttons = { "zoom-in": "+", "zoom-out": "-", fit: "0", "show-help": "?" };
  for (const [id, key] of Object.entries(buttons))
    byId(id).addEventListener("click", COMMANDS[key]);
}
