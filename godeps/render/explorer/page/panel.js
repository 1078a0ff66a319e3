// The side panel, which describes the selection.

import { nodeDetails, pathDetails } from "./details.js";
import { button, byId, element, fill } from "./dom.js";
import { nodes, nouns } from "./model.js";
import { kept } from "./sieve.js";
import { state } from "./state.js";
import { events, select } from "./store.js";
import { graphDetails, groupDetails } from "./summaries.js";

const panel = byId("panel");

/** From a path to its start, and from a selection to the whole graph. */
export const stepOut = () => select(state.to ? state.selected : null);

export function togglePanel() {
  if (panel.contains(document.activeElement)) byId("stage").focus();
  panel.hidden = !panel.hidden;
  byId("show-panel").ariaExpanded = String(!panel.hidden);
}

function describe({ selected, to }) {
  if (!selected) return graphDetails();
  if (to) return pathDetails(selected, to);
  return selected.type === "node" ? nodeDetails(selected) : groupDetails(selected);
}

function drawPanel() {
  const hadFocus = panel.contains(document.activeElement);
  const { kicker = "", content } = describe(state);
  const label = state.to ? "Leave the path" : "Clear the selection";
  const close = button("×", stepOut, {
    class: "icon",
    "aria-label": label,
    title: `${label} (Esc)`,
  });
  fill(panel, state.selected && element("div", { class: "kicker" }, kicker, close), content);
  panel.scrollTop = 0;
  if (hadFocus) byId("panel-title").focus();
  else byId("announcer").textContent = `${byId("panel-title").textContent} ${kicker}`;
  byId("nothing").hidden = kept.nodes.size > 0;
  byId("nothing").textContent = nodes.length
    ? "Nothing passes the filters."
    : `This graph has no ${nouns[1]}.`;
}

export function startPanel() {
  byId("show-panel").addEventListener("click", togglePanel);
  events.on("change.panel", ({ filters, selection }) => (filters || selection) && drawPanel());
}
