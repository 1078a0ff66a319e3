// The side panel, which describes the selection.

import { boxDetails } from "./box_details.js";
import { noPathText, nodeDetails, pathDetails } from "./details.js";
import { button, byId, element, fill } from "./dom.js";
import { nodes, nouns } from "./model.js";
import { isHidden, kept, keptPath } from "./sieve.js";
import { state } from "./state.js";
import { events, select } from "./store.js";
import { graphDetails, groupDetails } from "./summaries.js";

const MOST_REMEMBERED = 50;

const panel = byId("panel");
/** The panel as it was left, by entry of the history. Its elements keep what was unfolded. */
const remembered = new Map();

/** From a path to its start, and from a selection to the whole graph. */
export const stepOut = () => select(state.to ? state.selected : null);

export function togglePanel() {
  if (panel.contains(document.activeElement)) byId("stage").focus();
  panel.hidden = !panel.hidden;
  byId("show-panel").ariaExpanded = String(!panel.hidden);
  showNotice();
}

/** Without the panel, the picture alone would not say why it shows nothing. */
function showNotice() {
  const { selected, to } = state;
  let text = "";
  if (to && !keptPath(selected, to)) text = noPathText(selected, to);
  else if (selected && isHidden(selected)) text = `The filters hide ${selected.name}.`;
  byId("notice").textContent = text;
  byId("notice").hidden = !text || !panel.hidden;
}

function remember(entry) {
  const { childNodes, scrollTop } = panel;
  remembered.delete(entry);
  remembered.set(entry, { parts: [...childNodes], scrollTop, focused: document.activeElement });
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value);
}

function describe({ selected, to }) {
  if (!selected) return graphDetails();
  if (to) return pathDetails(selected, to);
  if (selected.type === "box") return boxDetails(selected);
  return selected.type === "node" ? nodeDetails(selected) : groupDetails(selected);
}

function drawPanel(earlier) {
  const hadFocus = panel.contains(document.activeElement);
  const { kicker = "", content } = describe(state);
  const label = state.to ? "Leave the path" : "Clear the selection";
  const close = button("×", stepOut, {
    class: "icon",
    "aria-label": label,
    title: `${label} (Esc)`,
  });
  fill(panel, state.selected && element("div", { class: "kicker" }, kicker, close), content);
  if (earlier) fill(panel, earlier.parts);
  panel.scrollTop = earlier?.scrollTop ?? 0;
  const focused = panel.contains(earlier?.focused) ? earlier.focused : byId("panel-title");
  if (hadFocus) focused.focus({ preventScroll: true });
  else byId("announcer").textContent = `${byId("panel-title").textContent} ${kicker}`;
  showNotice();
  byId("nothing").hidden = kept.nodes.size > 0;
  byId("nothing").textContent = nodes.length
    ? "Nothing passes the filters."
    : `This graph has no ${nouns[1]}.`;
}

export function startPanel() {
  byId("show-panel").addEventListener("click", togglePanel);
  events.on("leave.panel", remember);
  events.on("change.panel", ({ filters, selection, view, boxes, entry }) => {
    const isStale = filters || selection || view || (boxes && state.selected?.type === "box");
    if (isStale) drawPanel(remembered.get(entry));
  });
}
