// The fields and methods of each type, and their uses, unpacked from what descriptions.py wrote.

import { nodes, selectable } from "./model.js";
import { unpack, unpackSites } from "./packing.js";

/** In a packed description the members follow three texts. In a member, the uses follow five. */
const FIRST_MEMBER = 3;
const FIRST_USE = 5;

/** It is empty until `loadDescriptions` has finished. */
export let described = { nodes: [], texts: [] };
export const descriptionEvents = d3.dispatch("load");

let membersByName = null;

export async function loadDescriptions() {
  described = await unpack("descriptions");
  membersByName = null;
  descriptionEvents.call("load");
}

function unpackMember(owner, fields) {
  const [name, kind, text, file] = fields.slice(0, 4).map((number) => described.texts[number]);
  const uses = fields.slice(FIRST_USE);
  return { type: "member", owner, name, kind, text, file, line: fields[4], uses };
}

/** Return what `--members` has added to a node. */
export function descriptionOf(node) {
  const fields = described.nodes[node.index] ?? [];
  const [doc, typeParameters, definition] = [0, 1, 2].map((n) => described.texts[fields[n]] ?? "");
  const members = fields.slice(FIRST_MEMBER).map((member) => unpackMember(node, member));
  return { doc, typeParameters, definition, members };
}

export const memberOf = (node, name) =>
  descriptionOf(node).members.find((member) => member.name === name);

/** Return the users of a member, each with its `name`, its `sites`, and its `thing` in the page. */
export const usersOf = ({ uses }) =>
  uses.map((fields) => {
    const [path, packageName, name] = fields.slice(0, 3).map((number) => described.texts[number]);
    const [declared, inner] = name.split(".");
    const node = selectable.node.get(`${path}.${declared}`);
    return {
      qualifier: `${packageName}.`,
      name,
      thing: node && inner ? memberOf(node, inner) : node,
      sites: unpackSites(fields.slice(3), described.texts),
    };
  });

/** Return a map from each name to the members that have it, as {owner, name, weight}. */
export function membersNamed() {
  if (membersByName) return membersByName;
  membersByName = new Map();
  described.nodes.forEach((fields, index) => {
    for (const member of fields.slice(FIRST_MEMBER)) {
      const name = described.texts[member[0]];
      if (!membersByName.has(name)) membersByName.set(name, []);
      const weight = member.length - FIRST_USE;
      membersByName.get(name).push({ type: "member", owner: nodes[index], name, weight });
    }
  });
  return membersByName;
}
