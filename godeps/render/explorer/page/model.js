// The graph, unpacked from what payload.py wrote.
//
// Whatever can be selected has a `type` (node, package, community, tangle, box or arrow),
// a `key` for the address and a `name`. All but nodes are "groups", and have `members`.

import { counted } from "./dom.js";
import { unpack, unpackSites } from "./packing.js";
import { groupBy } from "./walks.js";

export const packed = await unpack("graph");
export const { texts, kinds, diagnostics, nouns } = packed;
export const countedNodes = (count) => counted(count, ...nouns);

const areNamesQualified = ["type", "decl", "symbol"].includes(packed.level);

export const nodes = packed.nodes.map(
  ([key, name, path, packageName, kind, file, line, external, generated], index) => ({
    type: "node",
    index,
    key: key === 0 ? `${texts[path]}.${texts[name]}` : key,
    name: texts[name],
    path: texts[path],
    qualifier: areNamesQualified && texts[packageName] ? `${texts[packageName]}.` : "",
    packageName: texts[packageName],
    kind: texts[kind] === "unknown" ? "" : texts[kind],
    file: texts[file],
    line,
    external: Boolean(external),
    generated: Boolean(generated),
    outgoing: [],
    incoming: [],
  }),
);

/** An edge between nodes, or an import between packages. Its `weight` is what the map counts. */
class Edge {
  parts = [];
  #fields;

  constructor(fields, ends) {
    this.#fields = fields;
    this.source = ends[fields[0]];
    this.target = ends[fields[1]];
    this.kinds = fields[2].map((kind) => texts[kind]);
    this.cyclicUnfiltered = Boolean(fields[3]);
    this.weight = fields[4];
  }

  get sites() {
    return unpackSites(this.#fields.slice(5), texts);
  }
}

function joinEnds(packedEdges, ends) {
  const found = packedEdges.map((fields) => new Edge(fields, ends));
  for (const edge of found) {
    edge.source.outgoing.push(edge);
    edge.target.incoming.push(edge);
  }
  return found;
}

export const edges = joinEnds(packed.edges, nodes);

/** The edge of each type that holds itself. It is on no other list, as in the graph's counts. */
export const loops = packed.loops.map((fields) => new Edge(fields, nodes));
for (const loop of loops) loop.source.loop = loop;

/** The picture leaves out the generated nodes that no written one names. The map has them. */
const leftOut = packed.leftOut.map((index) => nodes[index]);
for (const node of leftOut) node.isLeftOut = true;
export const isPictured = (node) => !node.isLeftOut;
export const picturedNodes = nodes.filter(isPictured);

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

const nodesByPath = groupBy(nodes, (node) => node.path);

/** The key is the import path, the name is that from the project's root, and `word` is shorter. */
const packagesAsPacked = packed.packages.map(([path, name, word, external]) =>
  Object.assign(
    makeGroup("package", texts[path], texts[name] || "(no package)", nodesByPath.get(texts[path]) ?? []),
    { word: texts[word], external: Boolean(external), outgoing: [], incoming: [] },
  ),
);

/** The imports between the packages. A saved graph has none, nor does one whose edges they are. */
export const imports = packed.imports && joinEnds(packed.imports, packagesAsPacked);

/** By path, the project's own first. With `imports`, some may have no members. */
export const packages = packagesAsPacked.toSorted(
  (a, b) => a.external - b.external || (a.key < b.key ? -1 : 1),
);

/** Where each node is its own package, or all share one, packages tell nothing. */
export const packagesMatter =
  packages.length > 1 && (Boolean(imports) || packages.length < nodes.length);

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

function addRest(key, name, members) {
  if (members.length) communities.push(makeGroup("community", key, name, members));
  if (members.length) communities.at(-1).isRest = true;
}

addRest("", packed.isolatedTitle, picturedNodes.filter((node) => !node.community));
addRest("(generated)", "Generated, only on the map", leftOut);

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
