// Finds the names in a piece of Go source, so that one can paste it into the search box.

const GO_WORDS = new Set(
  `chan const func interface map struct type var any bool byte complex64 complex128 error float32
  float64 int int8 int16 int32 int64 rune string uint uint8 uint16 uint32 uint64 uintptr make new
  return`.split(/\s+/),
);

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const PATH = String.raw`[\p{L}_][\p{L}\p{N}_./-]*`;
/** These match `func (h *Head) Truncate` and `(*Head).Truncate`, with the type and the method. */
const RECEIVER = new RegExp(
  String.raw`\(\s*(?:${NAME}\s+)?\*?(${PATH})(?:\[[^\]]*\])?\s*\)(?:\.|\s+(?=${NAME}\())(${NAME})`,
  "u",
);
const TOKEN = new RegExp(String.raw`${PATH}|[[\](){}]`, "gu");
/** After the name of a parameter or a field comes a space, and then its type. */
const TYPE_FOLLOWS = /^\s+[\p{L}*[.<]/u;

/** Tell whether the text has more of Go than a name. */
export const looksLikeGo = (text) =>
  /[*&[\](){}<,;]/.test(text) || text.split(/\s+/).some((word) => GO_WORDS.has(word));

/** Return the names that may be declared somewhere, the outermost first: `V, K` for `map[K]V`. */
export function namesInGo(source) {
  const text = source.replace(RECEIVER, " $1.$2").replace(/`[^`]*`|\/\/.*/g, "");
  const found = [];
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if ("[({".includes(token)) depth++;
    else if ("])}".includes(token)) depth--;
    else if (!GO_WORDS.has(token)) {
      const isLabel = TYPE_FOLLOWS.test(text.slice(index + token.length));
      found.push({ name: token.replace(/\.+$/, ""), rank: depth + (isLabel ? 100 : 0) });
    }
  }
  return [...new Set(found.sort((a, b) => a.rank - b.rank).map(({ name }) => name))];
}
