// The search box, which also asks for the far end of a path.

import { pathOfBox } from "./boxes.js";
import { stage } from "./camera.js";
import { byId, counted, element, fill, span } from "./dom.js";
import { namesInGo } from "./go_names.js";
import { findMatches } from "./matching.js";
import { descriptionEvents } from "./members.js";
import { fullName, nouns, packagesMatter } from "./model.js";
import { glyph } from "./rows.js";
import { state } from "./state.js";
import { events, pointAt, visit } from "./store.js";

const MOST_RESULTS = 50;

const searchBox = byId("search");
let results = [];
let active = 0;
let isAiming = false;

/** Whether the next click on a node ends a path. This lasts while the stage has the focus. */
export const isAimingOnStage = () => stage.classList.contains("aiming");

function setAiming(aiming, onStage = aiming) {
  isAiming = aiming;
  searchBox.classList.toggle("aiming", aiming);
  stage.classList.toggle("aiming", onStage);
  searchBox.placeholder = aiming
    ? `Path from ${fullName(state.selected)} to…`
    : `Search ${nouns[1]}${packagesMatter ? " and packages" : ""}`;
}

export function openSearch() {
  searchBox.focus();
  searchBox.select();
}

export function askForPathEnd() {
  if (state.selected?.type !== "node") return;
  searchBox.value = "";
  openSearch();
  setAiming(true);
}

/** Whether there was anything to cancel. */
export function cancelAiming() {
  const wasAiming = isAimingOnStage();
  setAiming(false);
  return wasAiming;
}

function marked(name) {
  const words = namesInGo(searchBox.value.toLowerCase()).map((one) => one.split(".").at(-1));
  const word = words.find((one) => name.toLowerCase().includes(one));
  if (!word) return name;
  const start = name.toLowerCase().indexOf(word);
  const end = start + word.length;
  return [name.slice(0, start), element("mark", {}, name.slice(start, end)), name.slice(end)];
}

function whereIs(thing) {
  if (thing.type === "box") return `${thing.kind} ${pathOfBox(thing)}`;
  if (thing.type === "member") return fullName(thing.owner);
  return thing.type === "node" ? thing.path && thing.package.name : "package";
}

const resultRow = (thing, rank) =>
  element(
    "div",
    {
      id: `result-${rank}`,
      role: "option",
      onclick: () => accept(thing),
      onpointermove: () => rank !== active && activate(rank),
    },
    glyph(thing),
    span("name", marked(thing.name)),
    span("muted", whereIs(thing)),
  );

function activate(rank) {
  active = rank;
  const options = [...byId("results").children];
  options.forEach((option, other) => (option.ariaSelected = String(other === rank)));
  options[rank].scrollIntoView({ block: "nearest" });
  searchBox.setAttribute("aria-activedescendant", options[rank].id);
  pointAt(results[rank]);
}

function closeResults() {
  results = [];
  byId("suggestions").hidden = true;
  searchBox.ariaExpanded = "false";
  searchBox.removeAttribute("aria-activedescendant");
  pointAt(null);
}

function suggest() {
  if (!searchBox.value.trim()) return closeResults();
  const found = findMatches(searchBox.value).filter((thing) => !isAiming || thing.type === "node");
  results = found.slice(0, MOST_RESULTS);
  fill(byId("results"), results.map(resultRow));
  const total = found.length ? counted(found.length, "match", "matches") : "No match";
  byId("result-count").textContent =
    found.length > results.length ? `The first ${results.length} of ${total}` : total;
  byId("suggestions").hidden = false;
  searchBox.ariaExpanded = "true";
  if (results.length) return activate(0);
  searchBox.removeAttribute("aria-activedescendant");
  pointAt(null);
}

function leaveSearch() {
  searchBox.value = "";
  setAiming(false);
  stage.focus();
}

function accept(thing) {
  const ends = isAiming ? [state.selected, thing] : [thing];
  leaveSearch();
  visit(...ends);
  // The keyboard goes on from the details of what was found.
  if (!byId("panel").hidden) byId("panel-title").focus();
}

function onSearchKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (event.isComposing) return;
  if (step && results.length) activate((active + step + results.length) % results.length);
  else if (event.key === "Enter" && results.length) accept(results[active]);
  else if (event.key === "Escape") leaveSearch();
  else return;
  event.preventDefault();
}

export function startSearch() {
  searchBox.addEventListener("input", suggest);
  searchBox.addEventListener("focus", suggest);
  searchBox.addEventListener("blur", ({ relatedTarget }) => {
    closeResults();
    // Leaving the window, perhaps to copy a name, is not doing something else.
    if (document.activeElement === searchBox) return;
    if (isAiming) searchBox.value = "";
    setAiming(false, isAiming && stage.contains(relatedTarget));
  });
  stage.addEventListener("focusout", ({ relatedTarget }) => {
    if (!stage.contains(relatedTarget)) setAiming(false);
  });
  descriptionEvents.on("load.search", () => document.activeElement === searchBox && suggest());
  searchBox.addEventListener("keydown", onSearchKey);
  // Otherwise the box would lose focus, and close the list, before the click lands.
  byId("suggestions").addEventListener("mousedown", (event) => event.preventDefault());
  events.on("change.search", ({ selection, filters }) => (selection || filters) && setAiming(false));
  setAiming(false);
}
