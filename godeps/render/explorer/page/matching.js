// Which nodes and packages answer a query, best first.

import { pathOfBox } from "./boxes.js";
import { nodes, packages, packagesMatter, selectable } from "./model.js";

const initialsOf = (name) => (name.match(/^.|\p{Lu}|(?<=[_./ -])./gu) ?? []).join("");

function entry(thing, name, qualified, whole, weight) {
  const forms = [name, qualified, whole, initialsOf(name)].map((form) => form.toLowerCase());
  const isOutside = (thing.members ?? [thing]).every((node) => node.external);
  return { thing, exact: name, forms, weight, isOutside };
}

const entries = [
  ...nodes.map((node) => {
    const whole = node.key.includes(node.name) ? node.key : `${node.path}.${node.name}`;
    const qualified = node.qualifier.endsWith(".") ? `${node.packageName}.${node.name}` : node.name;
    return entry(node, node.name, qualified, whole, node.incoming.length);
  }),
  ...(packagesMatter ? packages : []).map((group) =>
    entry(group, group.word, group.name, group.key, group.members.length),
  ),
  // A box that is one package is found as that package.
  ...[...selectable.box.values()]
    .filter(({ members }) => members.some((node) => node.package !== members[0].package))
    .map((box) => entry(box, box.name, pathOfBox(box), pathOfBox(box), 0)),
];

/** Lower is better, and Infinity is no match. */
function rankOf({ exact, forms: [name, qualified, whole, initials] }, typed) {
  const word = typed.toLowerCase();
  // Capitals are typed on purpose; lower case may stand for either.
  if (exact === typed && typed !== word) return 0;
  if (name === word || qualified === word || whole === word) return 1;
  if (/[./]/.test(word) && whole.endsWith(`/${word}`)) return 1;
  if (name.startsWith(word)) return 2;
  if (initials === word || (word.includes(".") && qualified.startsWith(word))) return 3;
  if (name.includes(word)) return 4;
  if (qualified.includes(word)) return 5;
  if (whole.includes(word)) return 6;
  return initials.startsWith(word) ? 7 : Infinity;
}

/** What is left of Go source such as `[]*tsdb.Head`, `(*Head)` or `List[T],`: the type's name. */
export const withoutSyntax = (query) => query.replace(/\[[^\]]*\]|\.\.\.|[*&(){},;`"]/g, "");

/** Every word must match. Among equals, the project's own come first, and then the most used. */
function ranked(query) {
  const words = query.split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  return entries
    .map((one) => ({ one, rank: words.reduce((sum, word) => sum + rankOf(one, word), 0) }))
    .filter(({ rank }) => rank < Infinity)
    .sort(
      (a, b) => a.rank - b.rank || a.one.isOutside - b.one.isOutside || b.one.weight - a.one.weight,
    )
    .map(({ one }) => one.thing);
}

/** Try the query as it is, then without Go's syntax, and then without the name of a member. */
export function findMatches(query) {
  const bare = withoutSyntax(query);
  for (const attempt of new Set([query, bare, bare.replace(/(?<=\p{Lu}\w*)\.\w+\s*$/u, "")])) {
    const found = ranked(attempt);
    if (found.length) return found;
  }
  return [];
}
