// What the side panel says of a group, and of the whole graph.

import { filterRemark } from "./details.js";
import { button, counted, element, numeral, span } from "./dom.js";
import { communities, countedNodes, diagnostics, edges, nodes, nouns } from "./model.js";
import { packages, packagesMatter, tangles } from "./model.js";
import { actions, edgeRow, nameOf, panelTitle, section, shortList, thingRow } from "./rows.js";
import { wrappable } from "./rows.js";
import { isKept, isReference, kept, keptMembers } from "./sieve.js";
import { narrowTo, surroundings } from "./store.js";
import { groupBy } from "./walks.js";

const isKeptReference = (edge) => isKept(edge) && isReference(edge);

const withUsers = (some) =>
  some
    .map((node) => ({ node, users: node.incoming.filter(isKeptReference).length }))
    .sort((a, b) => b.users - a.users);

const usedRow =
  (qualified) =>
  ({ node, users }) =>
    thingRow(node, { note: numeral(users), qualified });

/** Another group, which unfolds into the edges that join it to this one. */
function tieRow([other, ties]) {
  const heading = element("summary", {}, nameOf(other), span("note", numeral(ties.length)));
  const ontoggle = () => tie.children.length === 1 && tie.append(shortList(ties, edgeRow, 25));
  const tie = element("details", { class: "tie", ontoggle }, heading);
  return element("li", {}, tie);
}

function tieSection(title, group, direction, end) {
  const crossing = keptMembers(group)
    .flatMap((node) => node[direction])
    .filter((edge) => isKeptReference(edge) && edge[end][group.type] !== group);
  const ties = [...groupBy(crossing, (edge) => edge[end][group.type])];
  ties.sort((a, b) => b[1].length - a[1].length);
  return section(title, ties, tieRow, { first: 8, note: "edges" });
}

export function groupDetails(group) {
  const members = keptMembers(group);
  const hidden = group.members.length - members.length;
  const field = { package: "packages", community: "communities" }[group.type];
  const isShortened = group.type === "package" && group.key && group.key !== group.name;
  const cyclic = () => surroundings(group).edges.filter((edge) => edge.cyclic);
  return {
    kicker: `${group.type}, ${countedNodes(group.members.length)}`,
    content: [
      panelTitle(wrappable(group.name)),
      isShortened && element("p", { class: "muted whole-path" }, wrappable(group.key)),
      field &&
        actions(button("Show only this", () => narrowTo({ [field]: [group], selected: null }))),
      hidden > 0 && filterRemark(`The filters hide ${countedNodes(hidden)}.`),
      section("Members", withUsers(members), usedRow(group.type !== "package"), {
        first: 12,
        note: "used by",
      }),
      field
        ? [
            tieSection("Uses", group, "outgoing", "target"),
            tieSection("Used by", group, "incoming", "source"),
          ]
        : section("Edges on cycles", cyclic(), edgeRow, { role: "cycle" }),
    ],
  };
}

function groupSection(title, groups) {
  const sized = groups.map((group) => ({ group, size: keptMembers(group).length }));
  // What is left over, which has no key, comes last whatever its size.
  const weight = ({ group, size }) => (group.key ? size : 0);
  const shown = sized.filter(({ size }) => size).sort((a, b) => weight(b) - weight(a));
  const rowOf = ({ group, size }) => thingRow(group, { note: numeral(size) });
  return section(title, shown, rowOf, { first: 6, note: nouns[1] });
}

export function graphDetails() {
  const share = (some, all) => (some.size < all.length ? `${numeral(some.size)} of ` : "");
  const hubs = withUsers([...kept.nodes]).filter(({ users }) => users);
  const noteRow = ([severity, text]) =>
    element("li", { class: "diagnostic" }, span("kind", severity), text);
  return {
    content: [
      panelTitle(share(kept.nodes, nodes), countedNodes(nodes.length)),
      element("p", { class: "muted" }, share(kept.edges, edges), counted(edges.length, "edge")),
      section("Most used", hubs, usedRow(true), { first: 6, note: "used by" }),
      groupSection("Tangles", tangles),
      communities.length > 1 && groupSection("Communities", communities),
      packagesMatter && groupSection("Packages", packages),
      section("Diagnostics", diagnostics, noteRow, { open: false }),
    ],
  };
}
