// What the side panel says of a node, and of the path between two.

import { button, counted, element, span } from "./dom.js";
import { clearFilters } from "./filters.js";
import { communities, countedNodes, descriptionOf, fullName, kinds } from "./model.js";
import { packagesMatter, placeName, sourceLink } from "./model.js";
import {
  actions,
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
import { isFiltered, isImplementation, isKept, isReference, kept, keptPath } from "./sieve.js";
import { state } from "./state.js";
import { visit } from "./store.js";
import { shortestPath } from "./walks.js";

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
    edge.sites.length > 0 && siteList(edge, (kind) => kind !== "implements"),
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
  const fact = (name, value) => [element("dt", {}, name), element("dd", {}, value)];
  const size = (group) => ({ note: countedNodes(group.members.length) });
  const groupFact = (name, group) => fact(name, thingButton(group, size(group)));
  return element(
    "dl",
    {},
    node.file && fact("Source", sourcePlace(node)),
    packagesMatter
      ? groupFact("Package", node.package)
      : node.path && fact("Package", span("whole-path", wrappable(node.path))),
    communities.length > 1 && groupFact("Community", node.community),
    node.tangle && groupFact("Tangle", node.tangle),
  );
}

/** A field, an embedded type or a method, as Go spells it. */
function memberRow(member) {
  const { name, kind, type } = member;
  const rest = kind === "method" ? type.replace(/^func/, "") : ` ${type}`;
  const code = kind === "embed" ? type : [element("b", {}, name), span("muted", rest)];
  const href = member.file && sourceLink(member);
  const link = href && { href, target: "_blank", rel: "noopener noreferrer" };
  const title = member.file && placeName(member);
  return element("li", { class: "code" }, element(href ? "a" : "span", { title, ...link }, code));
}

export function nodeDetails(node) {
  const { doc, typeParameters, definition, members } = descriptionOf(node);
  const ofKind = (isMethod) => members.filter(({ kind }) => (kind === "method") === isMethod);
  const [leaving, arriving] = [node.outgoing.filter(isKept), node.incoming.filter(isKept)];
  const all = node.outgoing.length + node.incoming.length;
  const hidden = all - leaving.length - arriving.length;
  const traits = [node.kind, node.external && "outside", node.generated && "generated"];
  const sections = [
    neighbours("Implemented by", node, arriving.filter(isImplementation), "source", "implements"),
    neighbours("Uses", node, leaving.filter(isReference), "target", "uses"),
    neighbours("Used by", node, arriving.filter(isReference), "source", "used-by"),
    neighbours("Implements", node, leaving.filter(isImplementation), "target", "implements"),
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
        node.tangle && button("Shortest cycle", () => visit(node, node)),
      ),
      kept.nodes.has(node)
        ? hidden > 0 && filterRemark(`The filters hide ${counted(hidden, "edge")}.`)
        : filterRemark(`The filters hide ${node.name}.`),
      !all && remark("It uses nothing in this graph, and nothing uses it."),
      sections,
    ],
  };
}

export function noPathText(from, to) {
  const followed = kinds.filter((kind) => !state.without.includes(kind));
  const reverse = from !== to && keptPath(to, from);
  return [
    `No path leads from ${fullName(from)} to ${fullName(to)}`,
    followed.length ? ` by edges of kind ${followed.join(", ")}. ` : ". ",
    reverse ? `The reverse exists, in ${counted(reverse.length, "step")}.` : "Nor does the reverse.",
  ].join("");
}

const whyNoPath = (from, to) => [
  remark(noPathText(from, to)),
  isFiltered() && shortestPath(from, to, () => true) && filterRemark("The filters hide one."),
];

export function pathDetails(from, to) {
  const path = keptPath(from, to);
  const stop = (node, edge) => element("li", {}, thingButton(node), edge && siteList(edge));
  const what = from === to ? "Shortest cycle" : "Shortest path";
  return {
    kicker: path ? `${what}, ${counted(path.length, "step")}` : "No path",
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
        : whyNoPath(from, to),
    ],
  };
}
