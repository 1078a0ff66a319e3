// What the side panel says of a box of the map.

import { partingOf, pathOfBox, rootBox, thingOfBox, wayTo } from "./boxes.js";
import { filterRemark } from "./details.js";
import { button, element, numeral, span } from "./dom.js";
import { showView, toggleBox } from "./map.js";
import { countedNodes, nouns } from "./model.js";
import { openBoxes } from "./opening.js";
import { actions, jumpsTo, panelTitle, section, thingRow, tieRow, wrappable } from "./rows.js";
import { isKept, isReference, keptMembers } from "./sieve.js";
import { isOnMap } from "./state.js";
import { narrowTo, visit } from "./store.js";
import { groupBy } from "./walks.js";

/** List the edges that leave or reach a box, by the largest box at their other end. */
function boxTies(title, box, direction, end, role) {
  const ties = keptMembers(box)
    .flatMap((node) => node[direction])
    .filter((edge) => isKept(edge) && isReference(edge));
  const others = groupBy(ties, (edge) => partingOf(box, edge[end].mapBox)?.[1]);
  others.delete(undefined);
  const rowOf = ([other, edges]) => {
    const [source, target] = partingOf(edges[0].source.mapBox, edges[0].target.mapBox);
    const isUpward = target.home.top < source.home.top;
    const name = span("name import-path", element("bdi", {}, pathOfBox(other)));
    return tieRow([name, isUpward && span("cycle", "upward")], edges);
  };
  const heaviestFirst = [...others].sort((a, b) => b[1].length - a[1].length);
  return section(title, heaviestFirst, rowOf, { first: 10, role });
}

/** List the children of a box in the order of the map, from the top. */
export function contentsSection(title, box = rootBox) {
  const rowOf = (child) =>
    thingRow(thingOfBox(child), {
      note: child.node ? null : numeral(keptMembers(child).length),
      qualified: false,
    });
  const children = box.children.filter((child) => keptMembers(child).length);
  const note = children.some((child) => !child.node) && nouns[1];
  return section(title, children, rowOf, { first: box === rootBox ? 30 : 12, note });
}

/** Return a link to each box around this one. */
const boxTrail = (box) =>
  wayTo(box)
    .slice(0, -1)
    .map((outer) => [button(outer.name, () => visit(outer), { class: "link" }), " / "]);

export function boxDetails(box) {
  const hidden = box.members.length - keptMembers(box).length;
  const homes = [...new Set(box.members.map((node) => node.package))];
  const ties = [
    boxTies("Uses", box, "outgoing", "target", "uses"),
    boxTies("Used by", box, "incoming", "source", "used-by"),
  ];
  const isOpen = isOnMap() && openBoxes.has(box);
  const toggle = () => {
    showView("map");
    if (openBoxes.has(box) === isOpen) toggleBox(box);
  };
  const isWholePackages = homes.every(({ members }) =>
    members.every((node) => wayTo(node.mapBox).includes(box)),
  );
  const path = homes.length === 1 && homes[0].key;
  return {
    kicker: `${box.kind}, ${countedNodes(box.members.length)}`,
    content: [
      element("p", { class: "trail" }, boxTrail(box)),
      panelTitle(wrappable(box.name)),
      path && path !== box.name && element("p", { class: "muted whole-path" }, wrappable(path)),
      jumpsTo(ties),
      actions(
        button(isOpen ? "Close" : "Open", toggle),
        isWholePackages &&
          button("Show only this", () => narrowTo({ packages: homes, selected: null })),
      ),
      hidden > 0 && filterRemark(`The filters hide ${countedNodes(hidden)}.`),
      ties,
      contentsSection("Holds", box),
    ],
  };
}
