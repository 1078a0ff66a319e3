// The filter menus.

import { button, byId, element, fill, numeral, span } from "./dom.js";
import { communities, edges, kinds, loops, packages, packagesMatter } from "./model.js";
import { wrappable } from "./rows.js";
import { isFiltered } from "./sieve.js";
import { noFilters, state } from "./state.js";
import { events, narrowTo, refilter } from "./store.js";
import { hasCycles } from "./tangles.js";

/** A longer list gets a box to find its entries by. */
const LONGEST_PLAIN_MENU = 10;

export const clearFilters = () => narrowTo(noFilters);
export const toggleCycles = () => hasCycles && refilter({ cycles: !state.cycles });

function listFinder(title, rows, choose) {
  const tick = () => choose(rows.filter(({ label }) => !label.hidden).map(({ value }) => value));
  const tickAll = button("Only these", tick, { disabled: "" });
  const oninput = ({ target }) => {
    const typed = target.value.trim().toLowerCase();
    for (const { label, name } of rows) label.hidden = !name.toLowerCase().includes(typed);
    tickAll.disabled = !typed || rows.every(({ label }) => label.hidden);
  };
  const name = `Find ${title.toLowerCase()}`;
  const attributes = { type: "text", placeholder: name, "aria-label": name, autofocus: "" };
  return element("div", { class: "find" }, element("input", { ...attributes, oninput }), tickAll);
}

/**
 * A button that opens a list of tick boxes, one for each {value, name, count} in `choices`.
 * `ticked()` gives the values in force, `choose(values)` sets them, and `isActive()` tells
 * whether they leave anything out. `tally(count)` words how many are ticked.
 */
function menu(title, choices, { ticked, choose, isActive, tally = numeral }) {
  const onchange = () => choose(rows.filter(({ box }) => box.checked).map(({ value }) => value));
  const rows = choices.map(({ value, name, count }) => {
    const box = element("input", { type: "checkbox", onchange });
    const label = element(
      "label",
      { title: value.type === "package" ? value.key : name },
      box,
      span("name", wrappable(name)),
      span("muted", numeral(count)),
    );
    return { value, name, box, label };
  });
  const id = `menu-${title.toLowerCase()}`;
  const badge = span("badge");
  const opener = element("button", { class: "opener", popovertarget: id }, title, badge);
  const onbeforetoggle = () => {
    const { left, bottom } = opener.getBoundingClientRect();
    sheet.style.top = `${bottom + 6}px`;
    sheet.style.left = `clamp(8px, ${left}px, 100vw - var(--menu-width) - 8px)`;
  };
  const sheet = element(
    "div",
    { id, class: "menu sheet", popover: "", role: "group", "aria-label": title, onbeforetoggle },
    rows.length > LONGEST_PLAIN_MENU && listFinder(title, rows, choose),
    element(
      "div",
      { class: "choices" },
      rows.map(({ label }) => label),
    ),
  );
  events.on(`change.${id}`, () => {
    const values = new Set(ticked());
    for (const { box, value } of rows) box.checked = values.has(value);
    opener.classList.toggle("active", isActive());
    badge.textContent = isActive() ? tally(values.size) : "";
  });
  return [opener, sheet];
}

function kindMenu() {
  const countOf = (kind) => [...edges, ...loops].filter((edge) => edge.kinds.includes(kind)).length;
  const allBut = (some) => kinds.filter((kind) => !some.includes(kind));
  return menu(
    "Edges",
    kinds.map((kind) => ({ value: kind, name: kind, count: countOf(kind) })),
    {
      ticked: () => allBut(state.without),
      choose: (values) => refilter({ without: allBut(values) }),
      isActive: () => state.without.length > 0,
      tally: (count) => `${count}/${kinds.length}`,
    },
  );
}

function groupMenu(title, field, groups) {
  const choices = groups.map((value) => ({ value, name: value.name, count: value.members.length }));
  return menu(title, choices, {
    ticked: () => state[field],
    choose: (values) => narrowTo({ [field]: values }),
    isActive: () => state[field].length > 0,
  });
}

const isWorthListing = (group) => !group.external || group.members.length > 0;

export function startFilters() {
  const cycles = button("Cycles", toggleCycles, {
    title: hasCycles ? "Only what lies on a cycle (c)" : "This graph has no cycle",
    disabled: !hasCycles && "",
  });
  const onClear = () => {
    clearFilters();
    byId("stage").focus();
  };
  const clear = button("Clear filters", onClear, { class: "link" });
  fill(
    byId("filters"),
    kinds.length > 1 && kindMenu(),
    packagesMatter && groupMenu("Packages", "packages", packages.filter(isWorthListing)),
    communities.length > 1 && groupMenu("Communities", "communities", communities),
    cycles,
    clear,
  );
  events.on("change.filters", () => {
    cycles.ariaPressed = String(state.cycles);
    cycles.classList.toggle("active", state.cycles);
    clear.hidden = !isFiltered();
  });
}
