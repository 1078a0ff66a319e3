// The side panel, which describes the selection.

import { arrowDetails, boxDetails } from "./box_details.js";
import { boxOfThing } from "./boxes.js";
import { noPathText, nodeDetails, pathDetails } from "./details.js";
import { button, byId, element, fill } from "./dom.js";
import { memberDetails } from "./member_details.js";
import { descriptionEvents, memberOf } from "./members.js";
import { nodes, nouns } from "./model.js";
import { isHidden, kept, keptPath } from "./sieve.js";
import { isOnMap, state } from "./state.js";
import { events, isOnlyOnMap, select } from "./store.js";
import { graphDetails, groupDetails } from "./summaries.js";

const MOST_REMEMBERED = 50;

const panel = byId("panel");
/** The panel as it was left, by entry of the history. Its elements keep what was unfolded. */
const remembered = new Map();

/** From a path to its start, from a member to its type, and from a selection to the whole graph. */
export const stepOut = () => select(state.to || state.member ? state.selected : null);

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
  if (!panel.hidden) text = "";
  if (!text && selected && !isOnMap() && isOnlyOnMap(selected, to))
    text = `The picture leaves out ${to ? "a part of this path" : selected.name}. See the map.`;
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

function remember(entry) {
  const { childNodes, scrollTop } = panel;
  remembered.delete(entry);
  remembered.set(entry, { parts: [...childNodes], scrollTop, focused: document.activeElement });
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value);
}

function describe({ selected, to, member }) {
  if (!selected) return graphDetails();
  if (to) return pathDetails(selected, to);
  if (selected.type === "arrow") return arrowDetails(selected);
  if (selected.type !== "node")
    return boxOfThing(selected) ? boxDetails(boxOfThing(selected)) : groupDetails(selected);
  const found = member && memberOf(selected, member);
  return found ? memberDetails(found) : nodeDetails(selected);
}

function drawPanel(earlier) {
  const hadFocus = panel.contains(document.activeElement);
  const { kicker = "", content } = describe(state);
  const label = state.to ? "Leave the path" : state.member ? "Back to its type" : "Clear the selection";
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
  byId("nothing").hidden = kept.nodes.size > 0 || (isOnMap() && kept.packages.size > 0);
  byId("nothing").textContent = nodes.length
    ? "Nothing passes the filters."
    : `This graph has no ${nouns[1]}.`;
}

export function startPanel() {
  byId("show-panel").addEventListener("click", togglePanel);
  descriptionEvents.on("load.panel", () => state.selected?.type === "node" && drawPanel());
  events.on("leave.panel", remember);
  events.on("change.panel", ({ filters, selection, view, boxes, entry }) => {
    const isStale = filters || selection || view || (boxes && boxOfThing(state.selected)?.children.length);
    if (isStale) drawPanel(remembered.get(entry));
  });
}
