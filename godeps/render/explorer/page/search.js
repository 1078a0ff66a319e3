// The search box, which also asks for the far end of a path.

import { pathOfBox } from "./boxes.js";
import { stage } from "./camera.js";
import { byId, counted, element, fill, span } from "./dom.js";
import { findMatches, withoutSyntax } from "./matching.js";
import { fullName, nouns, packagesMatter } from "./model.js";
import { glyph } from "./rows.js";
import { state } from "./state.js";
import { events, pointAt, visit } from "./store.js";

const MOST_RESULTS = 50;

const searchBox = byId("search");
let results = [];
let active = 0;
let isAiming = false;

function setAiming(aiming) {
  isAiming = aiming;
  for (const part of [stage, searchBox]) part.classList.toggle("aiming", aiming);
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
  setAiming(true);
  searchBox.value = "";
  openSearch();
}

/** Whether there was anything to cancel. */
export function cancelAiming() {
  const wasAiming = isAiming;
  setAiming(false);
  return wasAiming;
}

function marked(name) {
  const word = withoutSyntax(searchBox.value)
    .trim()
    .split(/[\s.]+/)
    .at(-1)
    .toLowerCase();
  const start = word ? name.toLowerCase().indexOf(word) : -1;
  if (start < 0) return name;
  const end = start + word.length;
  return [name.slice(0, start), element("mark", {}, name.slice(start, end)), name.slice(end)];
}

function whereIs(thing) {
  if (thing.type === "box") return `${thing.kind} ${pathOfBox(thing)}`;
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
  byId("panel-title").focus();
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
  searchBox.addEventListener("blur", closeResults);
  searchBox.addEventListener("keydown", onSearchKey);
  // Otherwise the box would lose focus, and close the list, before the click lands.
  byId("suggestions").addEventListener("mousedown", (event) => event.preventDefault());
  events.on("change.search", ({ selection }) => selection && setAiming(false));
  setAiming(false);
}
