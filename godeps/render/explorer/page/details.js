// What the side panel says of a node, and of the path between two.

import { button, counted, element, span } from "./dom.js";
import { clearFilters } from "./filters.js";
import { memberRow } from "./member_details.js";
import { descriptionOf } from "./members.js";
import { communities, countedNodes, fullName, kinds, packagesMatter } from "./model.js";
import {
  actions,
  factList,
  jumpsTo,
  panelTitle,
  remark,
  section,
  siteList,
  sourcePlace,
  thingButton,
  wrappable,
} from "./rows.js";
import { askForPathEnd } from "./search.js";
import { isInferred, isKept, isReference, kept, keptKinds, keptPath } from "./sieve.js";
import { unfilteredPath } from "./sieve.js";
import { visit } from "./store.js";

/** The titles of the edges of each inferred kind that leave a node, and of those that reach it. */
const INFERRED_TITLES = {
  implements: ["Implements", "Implemented by"],
  dispatch: ["Implemented by", "Implements"],
};

export const filterRemark = (text) =>
  remark(`${text} `, button("Clear filters", clearFilters, { class: "link" }));

const qualifiedName = (node) => [span("muted", node.qualifier), node.name];

/** The far ends of some edges under their packages, the node's own package first. */
function neighbours(title, node, edges, end, role) {
  const order = ({ [end]: other }) => (other.package === node.package ? "" : other.path);
  const sorted = edges.toSorted((a, b) => (order(a) > order(b)) - (order(a) < order(b)));
  // Without sites there is only the kind to tell, which fits beside the name.
  const noteOn = (edge) => [
    !edge.sites.length && edge.kinds.join(", "),
    edge.cyclic && span("cycle", " cycle"),
  ];
  const reference = (edge, other) => [
    thingButton(other, { note: noteOn(edge), qualified: false }),
    edge.sites.length > 0 && siteList(edge, (kind) => !isInferred(kind)),
  ];
  // No line says "implements", so the place to go is the other type's declaration.
  const implementation = (edge, other) =>
    element(
      "div",
      { class: "pair" },
      thingButton(other, { qualified: false }),
      other.file && sourcePlace(other),
    );
  const rowOf = (edge, previous) => {
    const other = edge[end];
    const startsPackage = packagesMatter && other.package !== (previous?.[end] ?? node).package;
    return element(
      "li",
      {},
      startsPackage && element("h4", {}, wrappable(other.package.name)),
      (role === "implements" ? implementation : reference)(edge, other),
    );
  };
  return section(title, sorted, rowOf, { role, first: role === "implements" ? 12 : 25 });
}

function facts(node) {
  const groupButton = (group) => thingButton(group, { note: countedNodes(group.members.length) });
  return factList({
    Source: node.file && sourcePlace(node),
    Package: packagesMatter
      ? groupButton(node.package)
      : node.path && span("whole-path", wrappable(node.path)),
    Community: communities.length > 1 && groupButton(node.community),
    Tangle: node.tangle && groupButton(node.tangle),
  });
}

function inferredSections(title, node) {
  const sides = [
    [node.outgoing, "target"],
    [node.incoming, "source"],
  ];
  return Object.entries(INFERRED_TITLES).map(([kind, titles]) => {
    const [all, end] = sides[titles.indexOf(title)];
    const some = all.filter((edge) => isKept(edge) && keptKinds(edge).includes(kind));
    return neighbours(title, node, some, end, "implements");
  });
}

export function nodeDetails(node) {
  const { doc, typeParameters, definition, members } = descriptionOf(node);
  const ofKind = (isMethod) => members.filter(({ kind }) => (kind === "method") === isMethod);
  const [leaving, arriving] = [node.outgoing.filter(isKept), node.incoming.filter(isKept)];
  const all = node.outgoing.length + node.incoming.length;
  const hidden = all - leaving.length - arriving.length;
  const loop = kept.loops.has(node.loop) && node.loop;
  const traits = [node.kind, node.external && "outside", node.generated && "generated"];
  const sections = [
    ...inferredSections("Implemented by", node),
    section("Holds itself", loop ? [loop] : [], (edge) => element("li", {}, siteList(edge)), {
      role: "cycle",
      count: loop && loop.sites.length,
    }),
    neighbours("Uses", node, leaving.filter(isReference), "target", "uses"),
    neighbours("Used by", node, arriving.filter(isReference), "source", "used-by"),
    ...inferredSections("Implements", node),
    section(node.kind === "interface" ? "Embeds" : "Fields", ofKind(false), memberRow),
    section("Methods", ofKind(true), memberRow),
  ];
  return {
    kicker: traits.filter(Boolean).join(", "),
    content: [
      panelTitle(qualifiedName(node)),
      jumpsTo(sections),
      doc && element("p", { class: "doc" }, doc),
      (typeParameters || definition) &&
        element("p", { class: "code" }, `${node.name}${typeParameters} ${definition}`),
      facts(node),
      actions(
        all > 0 && button("Path to…", askForPathEnd, { title: "Or Shift-click the other end (p)" }),
        (node.tangle || loop) && button("Shortest cycle", () => visit(node, node)),
      ),
      kept.nodes.has(node)
        ? hidden > 0 && filterRemark(`The filters hide ${counted(hidden, "edge")}.`)
        : filterRemark(`The filters hide ${node.name}.`),
      !all && remark(`It uses nothing ${loop ? "else " : ""}in this graph, and nothing uses it.`),
      sections,
    ],
  };
}

export function noPathText(from, to) {
  const ends = `from ${fullName(from)} to ${fullName(to)}`;
  if (unfilteredPath(from, to)) return `A path leads ${ends}. The filters hide one or more of its steps.`;
  const reverse = from !== to && unfilteredPath(to, from);
  return [
    `No path leads ${ends}`,
    kinds.length ? ` by edges of kind ${kinds.join(", ")}. ` : ". ",
    reverse ? `The reverse exists, in ${counted(reverse.length, "step")}.` : "Nor does the reverse.",
  ].join("");
}

export function pathDetails(from, to) {
  const path = keptPath(from, to);
  const stop = (node, edge) => element("li", {}, thingButton(node), edge && siteList(edge));
  const isFilteredOut = !path && unfilteredPath(from, to);
  const what = from === to ? "Shortest cycle" : "Shortest path";
  return {
    kicker: path ? `${what}, ${counted(path.length, "step")}` : isFilteredOut ? "Hidden path" : "No path",
    content: [
      panelTitle(qualifiedName(from), " → ", qualifiedName(to)),
      actions(
        from !== to && button("Reverse", () => visit(to, from)),
        button("Another end…", askForPathEnd),
      ),
      path
        ? element(
            "ol",
            { class: "chain" },
            path.map((edge) => stop(edge.source, edge)),
            stop(to),
          )
        : (isFilteredOut ? filterRemark : remark)(noPathText(from, to)),
    ],
  };
}
