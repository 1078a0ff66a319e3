// What the side panel says of a group, and of the whole graph.

import { contentsSection, upwardSection } from "./box_details.js";
import { filterRemark } from "./details.js";
import { button, counted, element, numeral, span } from "./dom.js";
import { communities, countedNodes, diagnostics, edges, nodes, nouns } from "./model.js";
import { arePackagesCounted, packages, packagesMatter } from "./model.js";
import { actions, edgeRow, nameOf, panelTitle, section, thingRow } from "./rows.js";
import { jumpsTo, membersSection, tieRow, usedRow, withUsers, wrappable } from "./rows.js";
import { isKeptReference, kept, keptMembers } from "./sieve.js";
import { isOnMap } from "./state.js";
import { narrowTo, surroundings } from "./store.js";
import { tangles } from "./tangles.js";
import { whatTheMapCounts } from "./ties.js";
import { groupBy } from "./walks.js";

function tieSection(title, group, direction, end) {
  const crossing = keptMembers(group)
    .flatMap((node) => node[direction])
    .filter((edge) => isKeptReference(edge) && edge[end][group.type] !== group);
  const ties = [...groupBy(crossing, (edge) => edge[end][group.type])];
  ties.sort((a, b) => b[1].length - a[1].length);
  return section(title, ties, ([other, some]) => tieRow(nameOf(other), some), { first: 8, note: "edges" });
}

export function groupDetails(group) {
  const hidden = group.members.length - keptMembers(group).length;
  const field = { package: "packages", community: "communities" }[group.type];
  const isShortened = group.type === "package" && group.key && group.key !== group.name;
  const cyclic = () => surroundings(group).edges.filter((edge) => edge.cyclic);
  const ties = field
    ? [
        tieSection("Uses", group, "outgoing", "target"),
        tieSection("Used by", group, "incoming", "source"),
      ]
    : [section("Edges on cycles", cyclic(), edgeRow, { role: "cycle" })];
  return {
    kicker: `${group.type}, ${countedNodes(group.members.length)}`,
    content: [
      panelTitle(wrappable(group.name)),
      isShortened && element("p", { class: "muted whole-path" }, wrappable(group.key)),
      jumpsTo(ties),
      field &&
        actions(button("Show only this", () => narrowTo({ [field]: [group], selected: null }))),
      hidden > 0 && filterRemark(`The filters hide ${countedNodes(hidden)}.`),
      membersSection(group),
      ties,
    ],
  };
}

function groupSection(title, groups, open = true) {
  const sized = groups.map((group) => ({ group, size: keptMembers(group).length }));
  // What is left over comes last whatever its size.
  const weight = ({ group, size }) => (group.key && !group.isRest ? size : 0);
  const shown = sized.filter(({ size }) => size).sort((a, b) => weight(b) - weight(a));
  const rowOf = ({ group, size }) => thingRow(group, { note: numeral(size) });
  const count = shown.filter(({ group }) => !group.isRest).length;
  return section(title, shown, rowOf, { first: 6, count, note: nouns[1], open });
}

/** As in `godeps report`: only what the project wrote, and ties go to the more widely used. */
function findHubs() {
  const written = [...kept.nodes].filter((node) => !node.external && !node.generated);
  const reach = ({ incoming }) =>
    new Set(incoming.filter(isKeptReference).map((edge) => edge.source.package)).size;
  return withUsers(written)
    .filter(({ users }) => users)
    .map((hub) => ({
      ...hub,
      reach: reach(hub.node),
      uses: hub.node.outgoing.filter(isKeptReference).length,
    }))
    .sort((a, b) => b.users - a.users || b.reach - a.reach || b.uses - a.uses);
}

const isOwn = (node) => !node.external;

/** The project's own nodes, then the rest: counted apart, as the command line and the SVG do. */
function totals() {
  const share = (some, all) => (some < all ? `${numeral(some)} of ` : "");
  const [own, ownKept] = [nodes.filter(isOwn), [...kept.nodes].filter(isOwn)];
  const [outside, outsideKept] = [nodes.length - own.length, kept.nodes.size - ownKept.length];
  const homes = new Set(ownKept.map((node) => node.package)).size;
  const rest = [
    arePackagesCounted && homes > 1 && `in ${counted(homes, "package")}`,
    outsideKept > 0 && `${share(outsideKept, outside)}${numeral(outside)} more from outside`,
    share(kept.edges.size, edges.length) + counted(edges.length, "edge"),
  ];
  return [
    panelTitle(share(ownKept.length, own.length), countedNodes(own.length)),
    element("p", { class: "muted" }, rest.filter(Boolean).join(", ")),
  ];
}

export function graphDetails() {
  const outsidePackages = packages.filter((group) => group.external);
  const noteRow = ([severity, text]) =>
    element("li", { class: "diagnostic" }, span("kind", severity), text);
  return {
    content: [
      totals(),
      isOnMap() && [
        element("p", { class: "doc muted" }, whatTheMapCounts),
        contentsSection("From top to bottom"),
        upwardSection(),
      ],
      section("Most used", findHubs(), usedRow(true), { first: 6, note: "used by" }),
      groupSection("Tangles", tangles),
      section("Hold themselves", [...kept.loops], ({ source }) => thingRow(source), { first: 6 }),
      communities.length > 1 && groupSection("Communities", communities),
      packagesMatter && groupSection("Packages", packages.filter(isOwn)),
      packagesMatter && groupSection("Outside packages", outsidePackages, false),
      section("Diagnostics", diagnostics, noteRow, { open: false }),
    ],
  };
}
