// The labels of a large picture, painted on a canvas in place of its text elements.
//
// A browser lays out every SVG text anew at each step of a zoom, in sight or not.

import { cameraEvents, currentScale, OVERSCAN, toScreen, viewport } from "./camera.js";
import { byId, element } from "./dom.js";
import { boxAt, centreOf, heightOf, overlap, widthOf } from "./geometry.js";
import { picturedNodes } from "./model.js";
import { cards, labelBox } from "./picture.js";

const MOST_TEXT_ELEMENTS = 500;
/** In pixels. A smaller label is only a smudge. */
const LEAST_LETTERED = 2.5;
const LOOK = ["fill", "font-style", "font-weight"];

const canvas = element("canvas");
/** The view in which the picture was painted. The canvas has since been slid along with it. */
let lettered = null;

export function reletter() {
  if (!lettered) return;
  const { origin, scale } = lettered;
  const grown = (length) => length * (1 + 2 * OVERSCAN);
  const area = boxAt(centreOf(viewport), grown(viewport.right), grown(viewport.bottom));
  canvas.width = widthOf(area) * devicePixelRatio;
  canvas.height = heightOf(area) * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(-area.left, -area.top);
  pen.textAlign = "center";
  const looks = new Map();
  const labels = [
    ...picturedNodes.filter((node) => node.drawn && !node.doubled).map((node) => node.label),
    ...cards.filter((card) => card.drawn).flatMap((card) => card.titles),
  ];
  for (const label of labels) {
    const { part, text } = label;
    const [x, y] = [origin.x + label.x * scale, origin.y + label.y * scale];
    const size = label.size * scale;
    if (size < LEAST_LETTERED || !overlap(area, labelBox({ x, y, size, text }))) continue;
    const key = [part.parentNode.id, ...LOOK.map((name) => part.getAttribute(name))].join();
    if (!looks.has(key)) {
      const style = getComputedStyle(part);
      looks.set(
        key,
        [...LOOK, "font-family"].map((name) => style.getPropertyValue(name)),
      );
    }
    const [fill, slant, weight, family] = looks.get(key);
    pen.font = `${slant} ${weight} ${size.toFixed(1)}px ${family}`;
    pen.fillStyle = fill;
    pen.fillText(text, x, y);
  }
}

export function startLettering() {
  if (picturedNodes.length <= MOST_TEXT_ELEMENTS) return;
  byId("picture").append(canvas);
  byId("picture").classList.add("lettered");
  cameraEvents.on("paint.lettering", () => {
    lettered = { origin: toScreen({ x: 0, y: 0 }), scale: currentScale() };
    reletter();
  });
}
