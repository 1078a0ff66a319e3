// Which nodes, members and packages answer a query, best first.

import { boxesByKey, pathOfBox } from "./boxes.js";
import { looksLikeGo, namesInGo } from "./go_names.js";
import { membersNamed } from "./members.js";
import { nodes, packages, packagesMatter } from "./model.js";

/** A member comes after the nodes that match as well as it does, or nearly so. */
const MEMBER_PENALTY = 1.5;
/** Fewer letters would match a part of most members' names. */
const SHORTEST_PART_OF_A_MEMBER = 3;
const EXACT = 1;

const initialsOf = (name) => (name.match(/^.|\p{Lu}|(?<=[_./ -])./gu) ?? []).join("");

function entry(thing, name, qualified, whole, weight) {
  const forms = [name, qualified, whole, initialsOf(name)].map((form) => form.toLowerCase());
  return { thing, exact: name, forms, weight, distance: distanceOf(thing) };
}

/** The project's written code comes first, then its generated code, and then the rest. */
const distanceOf = (thing) => (thing.external ? 2 : thing.generated ? 1 : 0);

/** Made on the first search. The nodes come first, in their own order. */
let entries = null;

const makeEntries = () => [
  ...nodes.map((node) => {
    const whole = node.key.includes(node.name) ? node.key : `${node.path}.${node.name}`;
    const qualified = node.qualifier.endsWith(".") ? `${node.packageName}.${node.name}` : node.name;
    return entry(node, node.name, qualified, whole, node.incoming.length);
  }),
  ...(packagesMatter ? packages : []).map((group) =>
    entry(group, group.word, group.name, group.key, group.members.length),
  ),
  // A box that is one package is found as that package.
  ...[...boxesByKey.values()]
    .filter((box) => !box.package)
    .map((box) => {
      const path = pathOfBox(box).replace(/\/\.\.\.$/, "");
      const isOutside = [...box.members, ...box.packages].every((part) => part.external);
      return { ...entry(box, box.name, path, pathOfBox(box), -1), distance: isOutside ? 2 : 0 };
    }),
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

function rankOfMember(name, typed, hasOwner) {
  const [lower, word] = [name.toLowerCase(), typed.toLowerCase()];
  if (lower === word) return name === typed && typed !== word ? 0 : 1;
  if (!hasOwner && word.length < SHORTEST_PART_OF_A_MEMBER) return Infinity;
  return lower.startsWith(word) ? 2 : lower.includes(word) ? 4 : Infinity;
}

const rankOfWords = (one, words) => words.reduce((sum, word) => sum + rankOf(one, word), 0);

/** The last word names the member, and what comes before it must match the member's type. */
function matchingMembers(words) {
  const [, owner, last] = words.at(-1).match(/^(?:(.*)\.)?([^.]*)$/);
  const ofOwner = [...words.slice(0, -1), owner].filter(Boolean);
  const found = [];
  for (const [name, namesakes] of membersNamed()) {
    const own = name ? rankOfMember(name, last, ofOwner.length > 0) : Infinity;
    for (const member of own < Infinity ? namesakes : []) {
      const { distance } = entries[member.owner.index];
      const around = rankOfWords(entries[member.owner.index], ofOwner);
      const isExact = own <= EXACT && around <= EXACT;
      const rank = own + around + MEMBER_PENALTY;
      if (rank < Infinity) found.push({ thing: member, weight: member.weight, distance, rank, isExact });
    }
  }
  return found;
}

/** Every word must match. Among equals, the project's own come first, and then the most used. */
function ranked(query) {
  const words = query.split(/\s+/).filter(Boolean);
  if (!words.length) return [];
  const found = matchingMembers(words);
  for (const one of entries) {
    const rank = rankOfWords(one, words);
    if (rank < Infinity) found.push({ ...one, rank, isExact: rank <= EXACT });
  }
  return found.sort((a, b) => a.rank - b.rank || a.distance - b.distance || b.weight - a.weight);
}

/** Try a name as it is, then without a variable or alias before it, and without a member after. */
function rankedName(name) {
  const parts = name.split(".");
  const tails = parts.map((_, start) => parts.slice(start).join("."));
  const attempts = [name, name.replace(/(?<=\p{Lu}\w*)\.\w+$/u, ""), ...tails];
  // An alias, such as `commonpb` or `corev1`, tends to have the package's folder in it.
  const folderOf = ({ path }) => path?.split("/").findLast((part) => !/^v\d/.test(part));
  const isInAlias = ({ thing }) => Boolean(folderOf(thing)) && parts[0].includes(folderOf(thing));
  for (const attempt of new Set(attempts)) {
    const exact = ranked(attempt).filter(({ isExact }) => isExact);
    if (exact.length) return exact.sort((a, b) => isInAlias(b) - isInAlias(a));
  }
  return [];
}

/** Try the query as it is, and as Go source, of which each name counts. */
export function findMatches(query) {
  entries ??= makeEntries();
  const names = namesInGo(query);
  const asTyped = () => ranked(query);
  const asGo = () => names.flatMap(rankedName);
  const isGo = looksLikeGo(query);
  const whole = () => asTyped().filter(({ isExact }) => isExact);
  const unfinished = () => ranked(names[0] ?? "");
  for (const attempt of isGo && names.length ? [whole, asGo, asTyped, unfinished] : [asTyped, asGo]) {
    const found = attempt();
    if (found.length) return [...new Set(found.map(({ thing }) => thing))];
  }
  return [];
}
