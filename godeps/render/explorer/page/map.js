// The map, whose boxes open in place, and the switch between it and the picture.

import { rootBox, thingOfBox, wayTo } from "./boxes.js";
import { boxToScreen, cameraEvents, currentScale, moveTo, setField } from "./camera.js";
import { stage, toScreen, viewport } from "./camera.js";
import { button, byId, element, fill, numeral, shape, span } from "./dom.js";
import { contains, heightOf, widthOf } from "./geometry.js";
import { countSiblingEdges, drawArrowsIn, upwardFrom } from "./map_arrows.js";
import { countedNodes } from "./model.js";
import { arrangeMap, frameAmongSiblings, frameOnMap, holdsSelection, openBoxes } from "./opening.js";
import { glyph } from "./rows.js";
import { keptMembers } from "./sieve.js";
import { isOnMap, state } from "./state.js";
import { events, frameSelection, pointAt, select, update, visit } from "./store.js";

/** Below this scale, a box has room only for its name. */
const FAR_SCALE = 0.6;

let drawnBoxes = null;
let areCountsStale = true;
/** The second click of a double click must not act on what the first has moved under it. */
let hasClickMoved = false;

export function toggleBox(box) {
  const isOpening = !openBoxes.has(box);
  const others = [...openBoxes].filter((other) => !wayTo(other).includes(box));
  // Closing a box over the selection would only open it again, so the box takes its place.
  const selection = !isOpening && holdsSelection(box) ? { selected: box, to: null } : {};
  update({ boxes: isOpening ? [...others, box] : others, ...selection });
  if (isOpening) frameOnMap(box.bounds);
  else if (openBoxes.size) frameAmongSiblings(box);
  else moveTo(null);
}

export function closeAllBoxes() {
  update({ boxes: [], selected: null, to: null });
  moveTo(null);
}

export function showView(view) {
  if (!rootBox || view === state.view) return;
  update({ view });
  frameSelection(0);
}

function onBoxClick(box, event, toggles) {
  event.stopPropagation();
  if (event.detail > 1 && hasClickMoved) return;
  const endsPath = event.shiftKey || stage.classList.contains("aiming");
  const isAiming = endsPath && state.selected?.type === "node";
  hasClickMoved = !box.node && (toggles || state.selected === box);
  if (hasClickMoved) toggleBox(box);
  else if (isAiming && box.node) visit(state.selected, box.node);
  else select(thingOfBox(box));
}

/** The keyboard can reach a box that lies outside the window. */
function onBoxFocus(box) {
  if (!box.button.matches(":focus-visible")) return;
  const { left, top } = boxToScreen(box.bounds);
  if (!contains(viewport, { x: left + 20, y: top + 10 })) {
    const place = { x: box.bounds.left + widthOf(box.home) / 2, y: box.bounds.top };
    moveTo({ ...place, scale: currentScale() });
  }
}

function buildBox(box) {
  const point = (thing) => () => pointAt(openBoxes.has(box) ? null : thing);
  box.button = button("", (event) => onBoxClick(box, event, false), {
    class: "label",
    onfocus: () => onBoxFocus(box),
    onpointerenter: (event) => event.pointerType !== "touch" && point(thingOfBox(box))(),
    onpointerleave: point(null),
  });
  // By keyboard, Enter on the selected box does the same, which saves a Tab for each box.
  box.toggle =
    !box.node &&
    button("", (event) => onBoxClick(box, event, true), { class: "toggle", tabindex: -1 });
  const isOutside = box.members.every((node) => node.external);
  const looks = ["box", box.node ? "leaf" : "holder", isOutside && "outside"];
  box.element = element("div", { class: looks.filter(Boolean).join(" ") }, box.button, box.toggle);
  const largest = (widthOf(box.home) - 10) / (0.61 * box.name.length);
  box.element.style.setProperty("--largest-name", `${Math.max(15, Math.min(26, largest))}px`);
  return box.element;
}

function writeOnBox(box) {
  const [count, all] = [keptMembers(box).length, box.members.length];
  const size = `${count < all ? `${numeral(count)} of ` : ""}${countedNodes(all)}`;
  const upward = upwardFrom(box);
  const total = upward.reduce((sum, { count }) => sum + count, 0);
  const title = `Uses ${upward.map(({ target }) => target.name).join(", ")} above it`;
  const debt = total > 0 && element("span", { class: "debt", title }, ` ↑${numeral(total)}`);
  box.element.classList.toggle("empty", !count);
  box.button.ariaLabel = box.node ? box.name : `${box.name}, ${size}`;
  fill(
    box.button,
    box.node
      ? [glyph(box.node), span("name", box.name)]
      : [span("name", box.name), span("note", size, debt)],
  );
}

function drawInside(box, parent, { x, y }) {
  if (!box.inside) {
    box.inside = element("div", { class: "inside" }, shape("svg", { "aria-hidden": true }));
    for (const child of box.children) box.inside.append(buildBox(child));
  }
  if (!box.inside.parentNode) parent.append(box.inside);
  Object.assign(box.inside.style, { left: `${x}px`, top: `${y}px` });
  fill(box.inside.firstChild, drawArrowsIn(box));
  for (const child of box.children) {
    const { place, element: part, toggle } = child;
    const isOpen = openBoxes.has(child);
    Object.assign(part.style, {
      left: `${place.left}px`,
      top: `${place.top}px`,
      width: `${widthOf(place)}px`,
      height: `${heightOf(place)}px`,
    });
    writeOnBox(child);
    if (!toggle) continue;
    part.classList.toggle("open", isOpen);
    child.button.ariaExpanded = String(isOpen);
    toggle.textContent = isOpen ? "−" : "+";
    toggle.ariaLabel = toggle.title = `${isOpen ? "Close" : "Open"} ${child.name}`;
    if (isOpen) drawInside(child, part, child.origin);
    else child.inside?.remove();
  }
}

function drawMap({ filters }) {
  areCountsStale ||= filters;
  document.body.classList.toggle("on-map", isOnMap());
  byId("show-map").ariaPressed = String(isOnMap());
  byId("show-picture").ariaPressed = String(!isOnMap());
  if (!isOnMap()) return setField(null);
  arrangeMap();
  byId("close-boxes").disabled = !openBoxes.size;
  if (areCountsStale) countSiblingEdges();
  else if (drawnBoxes === openBoxes) return;
  [drawnBoxes, areCountsStale] = [openBoxes, false];
  drawInside(rootBox, byId("map-boxes"), { x: 0, y: 0 });
}

function followCamera() {
  if (!isOnMap()) return;
  const { x, y } = toScreen({ x: 0, y: 0 });
  byId("map-plane").style.transform = `translate(${x}px, ${y}px) scale(${currentScale()})`;
  byId("map").classList.toggle("far", currentScale() < FAR_SCALE);
}

export function startMap() {
  byId("views").hidden = !rootBox;
  if (!rootBox) return;
  byId("show-map").addEventListener("click", () => showView("map"));
  byId("show-picture").addEventListener("click", () => showView("picture"));
  byId("close-boxes").addEventListener("click", closeAllBoxes);
  byId("map").addEventListener("click", (event) => event.detail > 1 || select(null));
  events.on("change.map", drawMap);
  cameraEvents.on("move.map", followCamera);
}
