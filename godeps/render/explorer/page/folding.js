// Which cards are open, and so which parts of the picture are drawn.

import { cameraEvents, currentScale, frameBox, moveTo } from "./camera.js";
import { byId } from "./dom.js";
import { edges, nodes } from "./model.js";
import { cards, setDrawn, usualLabelSize } from "./picture.js";
import { isFiltered, isKept, kept } from "./sieve.js";
import { state } from "./state.js";
import { events, update } from "./store.js";

/** A graph with more nodes than this starts as an overview. */
const MOST_NODES_OPEN = 500;
/** Once labels are this many pixels high, the overview gives way to them. */
const LEGIBLE_LABEL = 7;

export const foldingEvents = d3.dispatch("fold");

const isLegible = () => currentScale() * usualLabelSize >= LEGIBLE_LABEL;
let wasLegible = false;

function isOpen(card) {
  if (state.closed.includes(card)) return false;
  if (state.opened.includes(card) || state.selected?.card === card) return true;
  if (state.cards) return state.cards === "open";
  return kept.nodes.size <= MOST_NODES_OPEN || cards.length === 1 || wasLegible;
}

function fold() {
  for (const card of cards) {
    card.open = isOpen(card);
    setDrawn(card, card.open);
  }
  for (const node of nodes) setDrawn(node, kept.nodes.has(node) && (node.card?.open ?? true));
  for (const edge of edges) setDrawn(edge, isKept(edge) && edge.source.drawn && edge.target.drawn);
  byId("stage").classList.toggle("filtered", isFiltered());
  byId("all-cards").textContent = areAllOpen() ? "Close all" : "Open all";
  foldingEvents.call("fold");
}

const areAllOpen = () => cards.every((card) => card.open);

export function toggleCard(card) {
  const others = (list) => list.filter((other) => other !== card);
  const [opened, closed] = [others(state.opened), others(state.closed)];
  const isOpening = !card.open;
  (isOpening ? opened : closed).push(card);
  update({ opened, closed });
  if (isOpening) frameBox(card.box);
  else if (!cards.some((other) => other.open)) moveTo(null);
}

export function toggleAllCards() {
  const isClosing = areAllOpen();
  update({ cards: isClosing ? "closed" : "open", opened: [], closed: [] });
  if (isClosing) moveTo(null);
}

export function startFolding() {
  byId("all-cards").hidden = cards.length < 2;
  byId("all-cards").addEventListener("click", toggleAllCards);
  events.on("change.folding", fold);
  cameraEvents.on("rest.folding", () => {
    if (wasLegible === isLegible()) return;
    wasLegible = isLegible();
    fold();
  });
}
