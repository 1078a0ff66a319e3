// The graph, unpacked from what payload.py wrote.
//
// Whatever can be selected has a `type` (node, package, community, tangle or box), a `key` for the
// address and a `name`. All but nodes are "groups", and have `members`, the most used first.

import { byId, counted } from "./dom.js";
import { groupBy } from "./walks.js";

export const packed = JSON.parse(byId("graph").textContent);
const texts = packed.texts;

export const { kinds, diagnostics, nouns } = packed;
export const countedNodes = (count) => counted(count, ...nouns);

const areNamesQualified = ["type", "decl", "symbol"].includes(packed.level);

export const nodes = packed.nodes.map(
  ([key, name, path, packageName, kind, file, line, external, generated, ...description]) => ({
    type: "node",
    key,
    name: texts[name],
    path: texts[path],
    qualifier: areNamesQualified && texts[packageName] ? `${texts[packageName]}.` : "",
    packageName: texts[packageName],
    kind: texts[kind] === "unknown" ? "" : texts[kind],
    file: texts[file],
    line,
    external: Boolean(external),
    generated: Boolean(generated),
    description,
    outgoing: [],
    incoming: [],
  }),
);

export const edges = packed.edges.map(([source, target, edgeKinds, cyclic, sites]) => ({
  source: nodes[source],
  target: nodes[target],
  kinds: edgeKinds.map((kind) => texts[kind]),
  cyclicUnfiltered: Boolean(cyclic),
  sites: sites.map(([file, line, kind, member]) => ({
    file: texts[file],
    line,
    kind: texts[kind],
    member: texts[member],
  })),
}));

for (const edge of edges) {
  edge.source.outgoing.push(edge);
  edge.target.incoming.push(edge);
}

/** What `--members` has added to a node. It is unpacked only when the panel needs it. */
export function descriptionOf({ description: [doc, typeParameters, definition, members = []] }) {
  return {
    doc: texts[doc],
    typeParameters: texts[typeParameters],
    definition: texts[definition],
    members: members.map(([name, kind, type, file, line]) => ({
      name: texts[name],
      kind: texts[kind],
      type: texts[type],
      file: texts[file],
      line,
    })),
  };
}

export const byUse = (a, b) => b.incoming.length - a.incoming.length;
export const fullName = (node) => node.qualifier + node.name;

// Of two `v1.API`, one becomes `api/v1.API` and the other `prometheus/v1.API`.
for (const namesakes of groupBy(nodes, fullName).values()) {
  if (namesakes.length === 1 || !(areNamesQualified || packed.level === "op")) continue;
  const deepest = Math.max(...namesakes.map(({ path }) => path.split("/").length));
  const separator = areNamesQualified ? "." : "/";
  let unclear = namesakes.filter(({ path }) => path);
  for (let depth = 1; unclear.length && depth <= deepest; depth++) {
    for (const node of unclear) {
      node.qualifier = node.path.split("/").slice(-depth).join("/") + separator;
    }
    const alike = [...groupBy(unclear, (node) => node.qualifier).values()];
    unclear = alike.filter((some) => some.length > 1).flat();
  }
}

export function makeGroup(type, key, name, members) {
  const group = { type, key, name, members: members.toSorted(byUse) };
  for (const node of members) node[type] = group;
  return group;
}

const packageNames = new Map(
  packed.packages.map(([path, ...names]) => [texts[path], names.map((name) => texts[name])]),
);

/** The key is the import path, the name is that from the project's root, and `word` is shorter. */
function makePackage([path, members]) {
  const [name, word] = packageNames.get(path);
  return Object.assign(makeGroup("package", path, name || "(no package)", members), { word });
}

/** By path, the project's own first. */
export const packages = [...groupBy(nodes, (node) => node.path)]
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(makePackage)
  .sort((a, b) => a.members[0].external - b.members[0].external);

/** Where each node is its own package, or all share one, packages tell nothing. */
export const packagesMatter = packages.length > 1 && packages.length < nodes.length;

/** The levels at which the summaries say how many packages hold the nodes. */
export const arePackagesCounted = areNamesQualified || packed.level === "file";

export const communities = packed.communities
  .filter(([, members]) => members.length > 1)
  .map(([name, members]) =>
    makeGroup(
      "community",
      name,
      name,
      members.map((i) => nodes[i]),
    ),
  );

const loners = nodes.filter((node) => !node.community);
if (loners.length) communities.push(makeGroup("community", "", packed.isolatedTitle, loners));

export const byKey = (things) => new Map(things.map((thing) => [thing.key, thing]));

export const selectable = {
  node: byKey(nodes),
  package: byKey(packages),
  community: byKey(communities),
};

export const placeName = ({ file, line }) => (line ? `${file}:${line}` : file);

/** The address of a node's or a site's line, by the same rules as the picture's links. */
export function sourceLink({ file, line }) {
  let template = packed.sourceUrl;
  if (!template) return null;
  if (!template.includes("{file}")) {
    template = `${template.replace(/\/+$/, "")}/{file}${line ? "#L{line}" : ""}`;
  }
  const path = file.split("/").map(encodeURIComponent).join("/");
  return template.replaceAll("{line}", line || 1).replaceAll("{file}", path);
}
