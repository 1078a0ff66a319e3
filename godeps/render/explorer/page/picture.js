// The SVG: where it puts each node and card, and which of its parts are shown.
//
// Only the four groups of the class scheme are relied on. Where the picture has regions, those
// are the cards that open and close; elsewhere the communities stand in.

import { byId, shape } from "./dom.js";
import { boxAt, contains, loopAt, union } from "./geometry.js";
import { byKey, byUse, communities, edges, fullName, isPictured, picturedNodes } from "./model.js";
import { groupBy } from "./walks.js";

export const svg = byId("picture").firstElementChild;

const numberOf = (part, name) => Number(part.getAttribute(name));
const pointOf = (part) => ({ x: numberOf(part, "x"), y: numberOf(part, "y") });
const partsIn = (selector) => [...svg.querySelectorAll(selector)];
const byClass = (selector) => groupBy(partsIn(selector), (part) => part.getAttribute("class"));

/** The box of a one-line monospace text that is centred on `x` with its baseline at `y`. */
export const labelBox = ({ x, y, size, text }) =>
  boxAt({ x, y: y - 0.33 * size }, 0.61 * size * text.length, 1.1 * size);

const readLabel = (part) => ({
  ...pointOf(part),
  size: numberOf(part, "font-size"),
  text: part.textContent,
  part,
});

export const picturedEdges = edges.filter(
  ({ source, target }) => isPictured(source) && isPictured(target),
);

/** No graph has an edge from a type to itself, so the SVG lacks it. */
function drawLoop(node) {
  const { line } = loopAt(node, node.radius / 2 + 2);
  node.loop.parts = [shape("path", { class: "loop", d: line })];
  byId("edges").append(...node.loop.parts);
}

function locateNodes() {
  const [circles, labels] = [byClass("#nodes circle"), byClass("#node-labels text")];
  const centreKey = (circle) => `${circle.getAttribute("cx")} ${circle.getAttribute("cy")}`;
  const halos = groupBy(partsIn("#highlights circle"), centreKey);
  for (const node of picturedNodes) {
    const [[circle], [label]] = [circles, labels].map((parts) => parts.get(`id_${node.key}`));
    node.parts = [circle, label, ...(halos.get(centreKey(circle)) ?? [])];
    node.circle = circle;
    [node.x, node.y, node.radius] = ["cx", "cy", "r"].map((name) => numberOf(circle, name));
    node.label = readLabel(label);
    node.labelBox = labelBox(node.label);
    node.box = union([node.labelBox, boxAt(node, 2 * node.radius)]);
    // A label that lies over its circle is a full id, too long to repeat.
    node.caption = contains(node.labelBox, node) ? fullName(node) : node.label.text;
    if (node.loop) drawLoop(node);
  }
  const lines = byClass("#edges path, #arrows polyline");
  for (const edge of picturedEdges) {
    edge.parts = lines.get(`id_${edge.source.key} id_${edge.target.key}`) ?? [];
  }
}

function startOf(path) {
  const [x, y] = path.getAttribute("d").match(/-?[\d.]+/g) ?? [];
  return { x: Number(x), y: Number(y) };
}

function cardsFromRegions() {
  const allTitles = partsIn("#region-titles text").map(readLabel);
  const plates = partsIn("#plates path").map((part) => ({ part, ...startOf(part) }));
  const found = partsIn("#regions rect").map((rect) => {
    const { x, y } = pointOf(rect);
    const [right, bottom] = [x + numberOf(rect, "width"), y + numberOf(rect, "height")];
    const box = { left: x, top: y, right, bottom };
    const inside = (things) => things.filter((thing) => contains(box, thing));
    const titles = inside(allTitles);
    const parts = [...titles, ...inside(plates)].map(({ part }) => part);
    // A package's card is named by its import path, of which the title shows the telling end.
    const whole = rect.textContent || titles[0]?.text || "";
    const name = whole.includes("/") && titles.length ? titles[0].text : whole;
    return { name, whole, box, rect, titles, parts, paint: parts[0], members: [] };
  });
  for (const node of picturedNodes.toSorted(byUse)) {
    found.find((card) => contains(card.box, node))?.members.push(node);
  }
  return found.filter((card) => card.members.length);
}

// The unconnected, who are strewn all over, get no card.
const cardsFromCommunities = () =>
  communities
    .filter(({ isRest }) => !isRest)
    .map(({ name, members }) => {
      const box = union(members.map((node) => node.box));
      return { name, whole: name, box, titles: [], parts: [], paint: members[0].circle, members };
    });

function findCards() {
  const regions = cardsFromRegions();
  const found = regions.length ? regions : cardsFromCommunities();
  for (const [name, namesakes] of groupBy(found, (card) => card.whole)) {
    namesakes.forEach((card, rank) => (card.key = rank ? `${name} ${rank + 1}` : name));
  }
  for (const card of found) {
    card.type = "card";
    for (const node of card.members) node.card = card;
  }
  return found;
}

function findExtent() {
  const { x, y, width, height } = svg.viewBox.baseVal;
  const whole = { left: x, top: y, right: x + width, bottom: y + height };
  // The page has a heading of its own, so the room for the picture's is cut off.
  return cards.length ? { ...whole, top: union(cards.map((card) => card.box)).top } : whole;
}

locateNodes();

export const cards = findCards();
export const cardsByKey = byKey(cards);
export const extent = findExtent();

const labelSizes = picturedNodes.map((node) => node.label.size).sort((a, b) => a - b);
export const usualLabelSize = labelSizes[labelSizes.length >> 1] ?? 12;

/** Show or hide a node, an edge or a card's title, touching the document only on a change. */
export function setDrawn(thing, drawn) {
  if ((thing.drawn ?? true) !== drawn) {
    for (const part of thing.parts) part.style.display = drawn ? "" : "none";
  }
  thing.drawn = drawn;
}
