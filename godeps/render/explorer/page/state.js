// What the reader has chosen, and its form in the address.

import { arrowByKeys, boxesByKey, opensOnMap, rootBox } from "./boxes.js";
import { kinds, selectable } from "./model.js";
import { cardsByKey } from "./picture.js";

export const noFilters = { without: [], packages: [], communities: [], cycles: false };

const usualView = opensOnMap ? "map" : "picture";

/** Replaced field by field and never changed in place, so that `!==` tells what is new. */
export const state = {
  selected: null,
  /** The far end of the path that starts at the selected node. */
  to: null,
  /** The name of a field or method of the selected node. */
  member: "",
  /** Edge kinds left out; then the packages and communities kept, where none means all. */
  ...noFilters,
  /** Whether cards are "open" or "closed" ("" leaves it to their number), and the exceptions. */
  cards: "",
  opened: [],
  closed: [],
  /** The "map" or the "picture", and the boxes that the reader has opened on the map. */
  view: usualView,
  boxes: [],
};

export const isOnMap = () => state.view === "map";

/** `place` is the camera's {x, y, scale}, or null for the whole picture. */
export function toFragment(place) {
  const keys = (name, things) => things.map((thing) => [name, thing.key]);
  const { selected } = state;
  const parts = selected?.type === "arrow" ? [selected.source, selected.target] : [selected];
  const fields = [
    ...(selected ? keys(selected.type, parts) : []),
    ...(state.member ? [["member", state.member]] : []),
    ...(state.to ? keys("to", [state.to]) : []),
    ...state.without.map((kind) => ["without", kind]),
    ...keys("in-package", state.packages),
    ...keys("in-community", state.communities),
    ...(state.cycles ? [["cycles", "only"]] : []),
    ...(state.cards ? [["groups", state.cards]] : []),
    ...keys("open", state.opened),
    ...keys("closed", state.closed),
    ...keys("open-box", state.boxes),
  ];
  if (state.view !== usualView || (isOnMap() && (place || fields.length)))
    fields.push(["view", state.view]);
  if (place)
    fields.push(["at", [place.x.toFixed(), place.y.toFixed(), place.scale.toPrecision(3)]]);
  else if (fields.length) fields.push(["at", "all"]);
  // Slashes, commas and colons are legal here, and import paths read better with them.
  return `#${new URLSearchParams(fields)}`.replace(/%2F|%2C|%3A/g, decodeURIComponent);
}

function viewOf(fields) {
  if (!rootBox) return "picture";
  if (["map", "picture"].includes(fields.get("view"))) return fields.get("view");
  if (fields.has("box") || fields.has("open-box")) return "map";
  // An address from before there was a map gives a place or cards in the picture.
  const isOlder = ["at", "groups", "open", "closed"].some((name) => fields.has(name));
  return isOlder ? "picture" : usualView;
}

/** Whatever this graph does not have is dropped, so any text gives a sound state. */
export function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const known = (name, things) =>
    [...new Set(fields.getAll(name))].map((key) => things.get(key)).filter(Boolean);
  // A tangle goes by one of its members. Which tangle that is depends on the filters.
  const [selected = null] = [
    ...Object.entries(selectable).flatMap((entry) => known(...entry)),
    ...known("tangle", selectable.node).map((node) => ({ type: "tangle", members: [node] })),
    arrowByKeys(fields.getAll("arrow")),
  ];
  const [to = null] = selected?.type === "node" ? known("to", selectable.node) : [];
  const [x, y, scale] = (fields.get("at") ?? "").split(",").map(Number);
  return {
    chosen: {
      selected,
      to,
      member: (selected?.type === "node" && fields.get("member")) || "",
      without: kinds.filter((kind) => fields.getAll("without").includes(kind)),
      packages: known("in-package", selectable.package),
      communities: known("in-community", selectable.community),
      cycles: fields.get("cycles") === "only",
      cards: ["open", "closed"].find((choice) => choice === fields.get("groups")) ?? "",
      opened: known("open", cardsByKey),
      closed: known("closed", cardsByKey),
      view: viewOf(fields),
      boxes: known("open-box", boxesByKey).filter((box) => box.children.length),
    },
    showsAll: fields.get("at") === "all",
    place: [x, y, scale].every(Number.isFinite) && scale > 0 ? { x, y, scale } : null,
  };
}
