// The map, whose boxes open in place, and the switch between it and the picture.

import { boxOfThing, pathOfBox, rootBox, thingOfBox, wayTo } from "./boxes.js";
import { cameraEvents, currentScale, moveTo, setField, stage, toScreen } from "./camera.js";
import { button, byId, counted, element, fill, numeral, shape, span } from "./dom.js";
import { heightOf, widthOf } from "./geometry.js";
import { arrowNote, drawArrowsIn } from "./map_arrows.js";
import { countedNodes, imports } from "./model.js";
import { arrangeMap, frameAmongSiblings, frameOnMap, holdsSelection } from "./opening.js";
import { openBoxes, revealBox } from "./opening.js";
import { glyph } from "./rows.js";
import { isAimingOnStage } from "./search.js";
import { isHidden, kept, keptMembers, keptPackages } from "./sieve.js";
import { isOnMap, state } from "./state.js";
import { events, frameSelection, pointAt, select, update, visit } from "./store.js";
import { countOfArrow, whatTheMapCounts } from "./ties.js";

/** Below this scale, a box has room only for its name. */
const FAR_SCALE = 0.6;

let drawnBoxes = null;
let areCountsStale = true;
/** The second click of a double click must not act on what the first has moved under it. */
let hasClickMoved = false;

export function toggleBox(box) {
  const isOpening = !openBoxes.has(box);
  const others = [...openBoxes].filter((other) => !wayTo(other).includes(box));
  // The reader looks into the box that opens, unless it is to find the end of a path. Closing a
  // box over the selection would only open it again, so the box takes its place.
  const isSelected = isOpening ? !isAimingOnStage() : holdsSelection(box);
  const selection = isSelected ? { selected: thingOfBox(box), to: null } : {};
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
  const isAiming = (event.shiftKey || isAimingOnStage()) && state.selected?.type === "node";
  const isSecond = state.selected === thingOfBox(box) && !event.target.matches(".debt");
  hasClickMoved = box.children.length > 0 && (toggles || isSecond || isAimingOnStage());
  if (hasClickMoved) toggleBox(box);
  else if (isAiming && box.node) visit(state.selected, box.node);
  else select(thingOfBox(box));
}

/** Give the keyboard's focus to the selected box, or else to the first. */
export function focusOnMap() {
  const box = boxOfThing(state.selected) ?? state.selected?.source ?? rootBox.children[0];
  box.button.focus({ preventScroll: true });
}

function buildBox(box) {
  const point = (thing) => () => pointAt(openBoxes.has(box) ? null : thing);
  box.button = button("", (event) => onBoxClick(box, event, false), {
    class: "label",
    // The keyboard can reach a box that lies outside the window.
    onfocus: () => box.button.matches(":focus-visible") && revealBox(box),
    title: box.caption || null,
    onpointerenter: (event) => event.pointerType !== "touch" && point(thingOfBox(box))(),
    onpointerleave: point(null),
  });
  // By keyboard, Enter on the selected box does the same, which saves a Tab for each box.
  box.toggle =
    box.children.length > 0 &&
    button("", (event) => onBoxClick(box, event, true), { class: "toggle", tabindex: -1 });
  const isOutside = [...box.members, ...box.packages].every((part) => part.external);
  const looks = ["box", box.node ? "leaf" : "holder", isOutside && "outside"];
  box.element = element("div", { class: looks.filter(Boolean).join(" ") }, box.button, box.toggle);
  const largest = (widthOf(box.home) - 38) / (0.61 * box.name.length);
  box.element.style.setProperty("--largest-name", `${Math.max(15, Math.min(26, largest))}px`);
  return box.element;
}

/** A component is counted as on the map of its level. A package counts its nodes. */
function sizeOfBox(box) {
  const countsPackages = imports && box.kind !== "package";
  const [some, all] = countsPackages
    ? [keptPackages(box).length, box.packages.length]
    : [keptMembers(box).length, box.members.length];
  const size = countsPackages ? counted(all, "package") : countedNodes(all);
  return some < all ? `${numeral(some)} of ${size}` : size;
}

function debtOf(box) {
  const upward = box.parent.arrows.filter((l) => l.upward && l.source === box && countOfArrow(l));
  const total = upward.reduce((sum, link) => sum + countOfArrow(link), 0);
  const title = `Uses ${upward.map(({ target }) => target.name).join(", ")} above it`;
  return total > 0 && element("span", { class: "debt", title }, ` ↑${numeral(total)}`);
}

function writeOnBox(box) {
  box.element.classList.toggle("empty", isHidden(thingOfBox(box)));
  if (box.node) {
    const holdsItself = kept.loops.has(box.node.loop);
    box.button.ariaLabel = holdsItself ? `${box.name}, holds itself` : box.name;
    box.element.classList.toggle("looped", holdsItself);
    return fill(box.button, glyph(box.node), span("name", box.name));
  }
  const size = sizeOfBox(box);
  const why = openBoxes.has(box) && arrowNote(box);
  box.button.ariaLabel = `${box.name}, ${size}`;
  const note = span("note", size, debtOf(box), why && span("why", ` · ${why.short}`));
  return fill(box.button, span("name", box.name), note);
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
  if (!areCountsStale && drawnBoxes === openBoxes) return;
  [drawnBoxes, areCountsStale] = [openBoxes, false];
  drawInside(rootBox, byId("map-boxes"), { x: 0, y: 0 });
}

/** List the boxes around the selection, each as a link. */
function drawTrail() {
  const box = boxOfThing(state.selected) ?? state.selected?.source?.parent;
  const way = isOnMap() && box ? wayTo(box) : [];
  const step = (outer) =>
    button(outer.kind === "folder" ? `${outer.name}/` : outer.name, () => visit(thingOfBox(outer)), {
      class: "link",
      title: pathOfBox(outer),
    });
  byId("trail").hidden = !way.length;
  fill(byId("trail"), button("Map", closeAllBoxes, { class: "link", "aria-label": "Whole map" }), way.map(step));
}

function onChange(changes) {
  const hadFocus = [stage, byId("trail")].some((part) => part.contains(document.activeElement));
  drawMap(changes);
  drawTrail();
  if (!hadFocus) return;
  if (isOnMap() && changes.selection && boxOfThing(state.selected)) focusOnMap();
  // A box or a link may have gone, and taken the focus with it.
  else if (!document.activeElement.checkVisibility() || document.activeElement === document.body)
    stage.focus();
}

function followCamera() {
  if (!isOnMap()) return;
  const { x, y } = toScreen({ x: 0, y: 0 });
  byId("map-plane").style.transform = `translate(${x}px, ${y}px) scale(${currentScale()})`;
  byId("map").classList.toggle("far", currentScale() < FAR_SCALE);
}

export function startMap() {
  byId("views").hidden = byId("marks").hidden = !rootBox;
  if (!rootBox) return;
  byId("show-map").addEventListener("click", () => showView("map"));
  byId("show-picture").addEventListener("click", () => showView("picture"));
  byId("close-boxes").addEventListener("click", closeAllBoxes);
  byId("map").addEventListener("click", (event) => event.detail > 1 || select(null));
  byId("map-counts").textContent = whatTheMapCounts;
  events.on("change.map", onChange);
  cameraEvents.on("move.map", followCamera);
}
