// The face of each closed card, the button that closes an open one, and the links between cards.

import { boxToScreen, cameraEvents, currentScale, toScreen, viewport } from "./camera.js";
import { button, byId, fill, numeral, shape, span } from "./dom.js";
import { foldingEvents, toggleCard } from "./folding.js";
import { arrow, bendBetween, boxAt, centreOf, exitPoint } from "./geometry.js";
import { heightOf, intersection, widthOf } from "./geometry.js";
import { countedNodes, packagesMatter } from "./model.js";
import { cards, labelBox } from "./picture.js";
import { kept, keptMembers } from "./sieve.js";
import { isOnMap, state } from "./state.js";
import { events, pointAt } from "./store.js";
import { groupBy } from "./walks.js";

/** More links than this hide each other. A card that is pointed at shows all of its own. */
const MOST_LINKS = 22;
const CHARACTER_WIDTH = 0.61;
const NOTE_SIZE = 11;

let links = [];
let pointedCard = null;

/** The main packages of a card, or if it has but one, its most used members. */
function contentsOf(members) {
  const sharers = [...groupBy(members, (node) => node.package).values()];
  if (!packagesMatter || sharers.length === 1) return members.slice(0, 4).map((node) => node.name);
  return sharers
    .sort((a, b) => b.length - a.length)
    .slice(0, 4)
    .map(([{ package: { name, word } }]) => (name.length <= 16 ? name : word));
}

function dress(card) {
  const members = keptMembers(card);
  // Cards without a region overlap, so their faces stay small.
  card.notes = [countedNodes(members.length), ...(card.rect ? contentsOf(members) : [])];
  card.rect?.classList.toggle("empty", card.isEmpty);
  card.button.className = card.open ? "closer" : "face";
  card.button.classList.toggle("lasting", state.opened.includes(card));
  card.button.ariaExpanded = String(card.open);
  card.button.ariaLabel = `${card.name}, ${card.notes[0]}`;
  card.button.title = card.open ? `Close ${card.name}` : "";
  card.lines = card.notes.map((note) => span("note", note));
  fill(card.button, card.open ? "−" : [span("name", card.name), card.lines]);
}

function findLinks() {
  const crossing = [...kept.edges].filter(
    ({ source: { card: a }, target: { card: b } }) => a && b && a !== b && !(a.open && b.open),
  );
  links = [...groupBy(crossing, (edge) => edge.source.card)]
    .flatMap(([from, leaving]) =>
      [...groupBy(leaving, (edge) => edge.target.card)].map(([to, all]) => ({
        from,
        to,
        count: all.length,
      })),
    )
    .sort((a, b) => b.count - a.count);
}

/** Fit as much of the face as there is room for, and return the box that it takes. */
function placeFace(card, room) {
  const [width, height] = [widthOf(room) - 10, heightOf(room) - 4];
  const fitting = Math.min(width / (CHARACTER_WIDTH * card.name.length + 1), height / 4);
  const size = Math.max(10, Math.min(12 + Math.sqrt(card.members.length) / 2.4, fitting));
  const roomForNotes = width < 70 ? 0 : Math.floor((0.55 * height - size) / (1.4 * NOTE_SIZE));
  const notes = card.notes.slice(0, Math.max(0, roomForNotes));
  card.lines.forEach((line, rank) => (line.hidden = rank >= notes.length));
  const wanted = Math.max(size * card.name.length, ...notes.map((n) => NOTE_SIZE * n.length));
  const box = boxAt(
    centreOf(room),
    Math.min(width, CHARACTER_WIDTH * wanted + 14),
    1.4 * (size + NOTE_SIZE * notes.length) + (notes.length ? 10 : 0),
  );
  const middle = { x: centreOf(box).x, y: box.top + 0.7 * size + (notes.length ? 5 : 0) };
  const nameWidth = Math.min(width, CHARACTER_WIDTH * size * card.name.length);
  card.nameBox = boxAt(middle, nameWidth, 1.2 * size);
  card.button.style.fontSize = `${size}px`;
  return box;
}

function placeButton(card) {
  const whole = boxToScreen(card.box);
  const room = intersection(whole, viewport);
  const [leastWidth, leastHeight] = card.open ? [70, 44] : [44, 16];
  const isShown = !card.isEmpty && widthOf(room) >= leastWidth && heightOf(room) >= leastHeight;
  card.button.hidden = !isShown || cards.length < 2;
  card.anchor = card.open ? whole : boxAt(centreOf(whole), 4);
  if (!isShown) return;
  const corner = { x: room.right - 14, y: room.top + 14 };
  const box = card.open ? boxAt(corner, 22) : placeFace(card, room);
  if (!card.open) card.anchor = box;
  Object.assign(card.button.style, {
    transform: `translate(${Math.round(box.left)}px, ${Math.round(box.top)}px)`,
    width: `${widthOf(box)}px`,
    height: `${heightOf(box)}px`,
  });
}

/** The room on the screen of each open card's title and each closed card's name. */
export function titleBoxes() {
  const onScreen = (title) =>
    labelBox({ ...title, ...toScreen(title), size: title.size * currentScale() });
  return cards.flatMap((card) => {
    if (card.drawn) return card.titles.map(onScreen);
    return card.open || card.button.hidden ? [] : [card.nameBox];
  });
}

function drawLink({ from, to, count }) {
  const bend = bendBetween(centreOf(from.anchor), centreOf(to.anchor));
  const [start, tip] = [exitPoint(from.anchor, bend), exitPoint(to.anchor, bend)];
  const width = 1 + 7 * (count / Math.max(links[0].count, 20)) ** 0.7;
  const middle = bendBetween(start, tip);
  const { line, head } = arrow(start, middle, tip, 6 + 1.5 * width);
  const role = pointedCard ? (from === pointedCard ? "uses" : "used-by") : "plain";
  const [x, y] = ["x", "y"].map((axis) => (start[axis] + 2 * middle[axis] + tip[axis]) / 4);
  return shape(
    "g",
    { class: role, style: !pointedCard && `color: ${from.colour}` },
    shape("path", { class: "line", d: line, "stroke-width": width }),
    shape("path", { class: "head", d: head }),
    pointedCard && shape("text", { x, y: y + 4 }, numeral(count)),
  );
}

function drawLinks() {
  const shown = pointedCard
    ? links.filter(({ from, to }) => from === pointedCard || to === pointedCard)
    : links.filter(({ from, to }) => !from.open && !to.open).slice(0, MOST_LINKS);
  fill(byId("links"), shown.map(drawLink).reverse());
}

function placeOverview() {
  if (isOnMap()) return;
  cards.forEach(placeButton);
  drawLinks();
}

/** A face takes the colours of its card, which depend on the theme. */
export function colourOverview() {
  const fillOf = (part) => (part ? getComputedStyle(part).fill : "");
  const colours = cards.map((card) => [fillOf(card.paint), fillOf(card.rect)]);
  cards.forEach((card, rank) => {
    card.colour = colours[rank][0];
    card.button.style.setProperty("--title", card.colour);
    card.button.style.setProperty("--tint", colours[rank][1]);
  });
  drawLinks();
}

export function startOverview() {
  for (const card of cards) {
    card.button = button("", () => toggleCard(card), {
      onfocus: () => pointAt(card),
      onblur: () => pointAt(null),
    });
  }
  fill(
    byId("cards"),
    cards.map((card) => card.button),
  );
  foldingEvents.on("fold.overview", () => {
    if (pointedCard?.open) pointedCard = null;
    cards.forEach(dress);
    findLinks();
    placeOverview();
  });
  cameraEvents.on("move.overview", placeOverview);
  events.on("point.overview", (thing) => {
    const card = thing?.type === "card" && !thing.open ? thing : null;
    if (card === pointedCard) return;
    pointedCard = card;
    drawLinks();
  });
}
