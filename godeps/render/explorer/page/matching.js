// Which nodes and packages answer a query, best first.

import { fullName, nodes, packages, packagesMatter } from "./model.js";

const initialsOf = (name) => (name.match(/^.|\p{Lu}|(?<=[_./ -])./gu) ?? []).join("");

function entry(thing, name, qualified, whole, weight) {
  const forms = [name, qualified, whole, initialsOf(name)].map((form) => form.toLowerCase());
  return { thing, exact: name, forms, weight };
}

const entries = [
  ...nodes.map((node) => {
    const whole = node.key.includes(node.name) ? node.key : `${node.path}.${node.name}`;
    return entry(node, node.name, fullName(node), whole, node.incoming.length);
  }),
  ...(packagesMatter ? packages : []).map((group) =>
    entry(group, group.word, group.name, group.key, group.members.length),
  ),
];

/** Lower is better, and Infinity is no match. */
function rankOf({ exact, forms: [name, qualified, whole, initials] }, typed) {
  const word = typed.toLowerCase();
  // Capitals are typed on purpose; lower case may stand for either.
  if (exact === typed && typed !== word) return 0;
  if (name === word || qualified === word || whole === word) return 1;
  if (name.startsWith(word)) return 2;
  if (initials === word || (word.includes(".") && qualified.startsWith(word))) return 3;
  if (name.includes(word)) return 4;
  if (qualified.includes(word)) return 5;
  if (whole.includes(word)) return 6;
  return initials.startsWith(word) ? 7 : Infinity;
}

/** Every word of the query must match. Among equals, the most used comes first. */
export function findMatches(query) {
  const words = query.split(/\s+/).filter(Boolean);
  return entries
    .map((one) => ({ one, rank: words.reduce((sum, word) => sum + rankOf(one, word), 0) }))
    .filter(({ rank }) => rank < Infinity)
    .sort((a, b) => a.rank - b.rank || b.one.weight - a.one.weight)
    .map(({ one }) => one.thing);
}
