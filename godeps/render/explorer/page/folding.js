// Which cards are open, and so which parts of the picture are drawn.

import { cameraEvents, frameBox, isLegible, moveTo, repaint } from "./camera.js";
import { byId } from "./dom.js";
import { isPictured, loops, picturedNodes } from "./model.js";
import { cards, picturedEdges, setDrawn } from "./picture.js";
import { isFiltered, isKept, kept } from "./sieve.js";
import { isOnMap, state } from "./state.js";
import { events, update } from "./store.js";

/** A graph with more nodes than this starts as an overview. */
const MOST_NODES_OPEN = 500;
/** A card with less than this share of the nodes has no room for a face, and stays open. */
const LEAST_SHARE_CLOSED = 0.006;

export const foldingEvents = d3.dispatch("fold");

/** Once labels can be read, the overview gives way to them. */
let wasLegible = false;

function isOpen(card, shownCount) {
  if (state.closed.includes(card)) return false;
  const chosen = state.selected?.members?.[0] ?? state.selected;
  if (state.opened.includes(card) || chosen?.card === card) return true;
  if (state.cards) return state.cards === "open";
  if (wasLegible || state.cycles || shownCount <= MOST_NODES_OPEN) return true;
  return cards.length === 1 || card.members.length < LEAST_SHARE_CLOSED * picturedNodes.length;
}

function fold() {
  if (isOnMap()) return;
  const shownCount = [...kept.nodes].filter(isPictured).length;
  for (const card of cards) {
    card.open = isOpen(card, shownCount);
    card.isEmpty = !card.members.some((node) => kept.nodes.has(node));
    setDrawn(card, card.open && !card.isEmpty);
  }
  const isShown = (node) => kept.nodes.has(node) && (node.card?.open ?? true);
  const changed = picturedNodes.some((node) => node.drawn !== isShown(node));
  for (const node of picturedNodes) setDrawn(node, isShown(node));
  for (const loop of loops) setDrawn(loop, kept.loops.has(loop) && Boolean(loop.source.drawn));
  for (const edge of picturedEdges) {
    setDrawn(edge, isKept(edge) && edge.source.drawn && edge.target.drawn);
    if (!edge.cyclicUnfiltered) continue;
    for (const part of edge.parts) part.toggleAttribute("data-cycle-broken", !edge.cyclic);
  }
  byId("stage").classList.toggle("filtered", isFiltered());
  byId("all-cards").textContent = areAllOpen() ? "Close all" : "Open all";
  foldingEvents.call("fold");
  if (changed) repaint();
}

const areAllOpen = () => cards.every((card) => card.open);

export function toggleCard(card) {
  const others = (list) => list.filter((other) => other !== card);
  const [opened, closed] = [others(state.opened), others(state.closed)];
  const wasOpenedByHand = state.opened.includes(card);
  const isOpening = !card.open;
  (isOpening ? opened : closed).push(card);
  update({ opened, closed });
  if (isOpening) frameBox(card.box);
  else if (wasOpenedByHand && !opened.length) moveTo(null);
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
    if (isOnMap() || wasLegible === isLegible()) return;
    wasLegible = isLegible();
    fold();
  });
}
