// What the side panel says of a box or an arrow of the map.

import { arrowThing, partingOf, pathOfBox, rootBox, thingOfBox } from "./boxes.js";
import { filterRemark } from "./details.js";
import { button, counted, element, numeral, span } from "./dom.js";
import { showView, toggleBox } from "./map.js";
import { arrowNote } from "./map_arrows.js";
import { countedNodes, imports, nouns } from "./model.js";
import { openBoxes } from "./opening.js";
import { actions, edgeRow, factList, jumpsTo, panelTitle, remark, section, thingButton } from "./rows.js";
import { membersSection, pathName, thingRow, tieRow, wrappable } from "./rows.js";
import { isHidden, keptMembers, keptPackages } from "./sieve.js";
import { isOnMap } from "./state.js";
import { narrowTo } from "./store.js";
import { countedTies, countOfArrow, crossing, hasImports, isWithin, tieNoun } from "./ties.js";
import { tiesOfArrow, totalOf, upwardIn } from "./ties.js";
import { groupBy } from "./walks.js";

/** List what leaves or reaches a box, by the largest box at the other end. */
function tiesByBox(title, box, ties, options) {
  const far = ({ source, target }) => (isWithin(source, box) ? target : source).mapBox;
  const others = groupBy(ties, (tie) => partingOf(box, far(tie))?.[1]);
  const rowOf = ([other, some]) => {
    const [source, target] = partingOf(some[0].source.mapBox, some[0].target.mapBox);
    const isUpward = target.home.top < source.home.top;
    const name = pathName(pathOfBox(other));
    return tieRow([name, isUpward && span("cycle", "upward")], some);
  };
  const heaviestFirst = [...others].sort((a, b) => totalOf(b[1]) - totalOf(a[1]));
  return section(title, heaviestFirst, rowOf, { first: 10, count: totalOf(ties), ...options });
}

/** List the children of a box in the order of the map, from the top. */
export function contentsSection(title, box = rootBox) {
  const countsPackages = imports && box.children.some((child) => child.kind === "component");
  const rowOf = (child) =>
    thingRow(thingOfBox(child), {
      note: child.node ? null : numeral((countsPackages ? keptPackages : keptMembers)(child).length),
      label: hasImports(child) || !child.node ? pathOfBox(child) : null,
      qualified: false,
    });
  const children = box.children.filter((child) => !isHidden(thingOfBox(child)));
  const note = children.some((child) => !child.node) && (countsPackages ? "packages" : nouns[1]);
  return section(title, children, rowOf, { first: box === rootBox ? 30 : 12, note });
}

/** List the red arrows among the children of a box, those that are not drawn too. */
export function upwardSection(box = rootBox) {
  const links = upwardIn(box);
  if (!links.length) return null;
  const rowOf = (link) =>
    thingRow(arrowThing(link.source, link.target), { note: numeral(countOfArrow(link)) });
  const count = links.reduce((sum, link) => sum + countOfArrow(link), 0);
  const title = `Upward ${tieNoun(links[0].source)}s`;
  return section(title, links, rowOf, { first: 6, count, role: "cycle", open: !box.package });
}

function boxActions(box) {
  const isOpen = isOnMap() && openBoxes.has(box);
  const toggle = () => {
    showView("map");
    if (openBoxes.has(box) === isOpen) toggleBox(box);
  };
  const homes = [...new Set([...box.packages, ...box.members.map((node) => node.package)])];
  const isWholePackages = homes.every(({ members }) => members.every((n) => isWithin(n, box)));
  return actions(
    box.children.length > 0 && button(isOpen ? "Close" : "Open", toggle),
    isWholePackages &&
      button("Show only this", () => narrowTo({ packages: homes, selected: null })),
  );
}

export function boxDetails(box) {
  const hidden = box.members.length - keptMembers(box).length;
  const [uses, usedBy] = hasImports(box) ? ["Imports", "Imported by"] : ["Uses", "Used by"];
  const ties = [
    tiesByBox(uses, box, crossing(box, "outgoing"), { role: "uses" }),
    tiesByBox(usedBy, box, crossing(box, "incoming"), { role: "used-by" }),
  ];
  const ofNodes = (title, direction) =>
    tiesByBox(title, box, crossing(box, direction, box.members), { open: false });
  const title = box.package?.name ?? pathOfBox(box);
  const path = box.package?.key;
  const kicker = [
    box.package && box.kind === "component" ? "component and package" : box.kind,
    imports && !box.package && counted(box.packages.length, "package"),
    countedNodes(box.members.length),
  ];
  const why = isOnMap() && openBoxes.has(box) && arrowNote(box);
  return {
    kicker: kicker.filter(Boolean).join(", "),
    content: [
      panelTitle(wrappable(title)),
      path && path !== title && element("p", { class: "muted whole-path" }, wrappable(path)),
      box.caption && element("p", { class: "doc" }, box.caption),
      jumpsTo(ties),
      boxActions(box),
      hidden > 0 && filterRemark(`The filters hide ${countedNodes(hidden)}.`),
      why && remark(why.long),
      !box.package && contentsSection("Holds", box),
      ties,
      box.package && membersSection(box.package),
      upwardSection(box),
      imports && ofNodes(`Its ${nouns[1]} use`, "outgoing"),
      imports && ofNodes(`Its ${nouns[1]} are used by`, "incoming"),
    ],
  };
}

export function arrowDetails(thing) {
  const { source, target, link } = thing;
  const ties = tiesOfArrow(thing).toSorted((a, b) => b.weight - a.weight);
  const isUpward = target.home.top < source.home.top;
  const end = (box) => thingButton(thingOfBox(box), { label: pathOfBox(box) });
  const title = hasImports(source) ? "Imports" : "References";
  const count = totalOf(ties);
  return {
    kicker: `${isUpward ? "upward arrow" : "arrow"}, ${countedTies(count, source)}`,
    content: [
      panelTitle(wrappable(thing.name)),
      factList({ From: end(source), To: end(target) }),
      link?.breach && remark(`It breaks the rules: ${link.breach.replaceAll(" ", ", ")}.`),
      !count && filterRemark("Nothing of it passes the filters."),
      section(title, ties, edgeRow, { count }),
    ],
  };
}
