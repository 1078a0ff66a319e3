// The pieces that the side panel is made of.

import { button, element, numeral, span } from "./dom.js";
import { placeName, sourceLink } from "./model.js";
import { isKeptReference, keptMembers } from "./sieve.js";
import { state } from "./state.js";
import { pointAt, visit } from "./store.js";
import { totalOf } from "./ties.js";

/** As in the picture: a disc, a ring for an interface, dots for an outsider, a card for a group. */
export function glyph(thing) {
  if (thing.type === "member") return span("glyph part");
  const look = thing.external ? "outside" : thing.kind === "interface" ? "ring" : thing.type;
  return span(`glyph ${look}`);
}

/** A path that wraps after a slash, and not in a word. */
export const wrappable = (path) =>
  path.split(/(?<=\/)/).map((part, rank) => [rank > 0 && element("wbr"), part]);

export const pathName = (path) => span("name import-path", element("bdi", {}, wrappable(path)));

export const nameOf = (thing, qualified = true) =>
  thing.type === "package"
    ? pathName(thing.name)
    : span("name", qualified && thing.qualifier && span("muted", thing.qualifier), thing.name);

/** A button that goes to a node or a group, and lights it meanwhile. */
export function thingButton(thing, { note, label, qualified = true } = {}) {
  const light = () => pointAt(thing);
  const darken = () => pointAt(null);
  return button(
    [glyph(thing), label ? pathName(label) : nameOf(thing, qualified), note != null && span("note", note)],
    () => visit(thing),
    {
      class: "thing",
      title: ["node", "package"].includes(thing.type) ? thing.key : thing.name,
      onpointerenter: light,
      onpointerleave: darken,
      onfocus: light,
      onblur: darken,
    },
  );
}

export const thingRow = (thing, options) => element("li", {}, thingButton(thing, options));

/** `file:line`, as a link if there is somewhere to go. A long one wraps. */
export function sourcePlace(place) {
  const href = sourceLink(place);
  const link = href && { href, target: "_blank", rel: "noopener noreferrer" };
  return element(href ? "a" : "span", { class: "place", ...link }, wrappable(placeName(place)));
}

/** A list that holds back all but its first rows until it is asked. */
export function shortList(items, rowOf, first, attributes = {}) {
  const list = element("ul", attributes);
  const extend = (from, count) => {
    // A button in place of just one row saves nothing.
    const end = items.length <= from + count + 1 ? items.length : from + count;
    const rows = items.slice(from, end).map((item, rank) => rowOf(item, items[from + rank - 1]));
    list.append(...rows);
    if (end < items.length) {
      const reveal = () => {
        const [next] = extend(end, 200);
        next.tabIndex = -1;
        next.focus({ preventScroll: true });
        more.remove();
      };
      const label = `${numeral(items.length - end)} more`;
      const more = element("li", { class: "more" }, button(label, reveal, { class: "link" }));
      list.append(more);
    }
    return rows;
  };
  extend(0, first);
  return list;
}

const siteRow = (site) =>
  element(
    "li",
    {},
    site.kind !== "import" && span("kind", site.kind),
    site.member && span("member", site.member),
    site.file && sourcePlace(site),
  );

/** Where an edge's source names its target, for the kinds that `wanted` and the filter accept. */
export function siteList(edge, wanted = () => true) {
  const all = edge.sites.length ? edge.sites : edge.kinds.map((kind) => ({ kind }));
  const sites = all.filter(({ kind }) => wanted(kind) && !state.without.includes(kind));
  return sites.length > 0 && shortList(sites, siteRow, 2, { class: "sites" });
}

/** An edge with both its ends. */
export const edgeRow = (edge) =>
  element(
    "li",
    {},
    element("div", { class: "ends" }, thingButton(edge.source), thingButton(edge.target)),
    siteList(edge),
  );

/** Another group, which unfolds into the edges that join it to this one. */
export function tieRow(name, ties) {
  const heading = element("summary", {}, name, span("note", numeral(totalOf(ties))));
  const ontoggle = () => tie.children.length === 1 && tie.append(shortList(ties, edgeRow, 25));
  const tie = element("details", { class: "tie", ontoggle }, heading);
  return element("li", {}, tie);
}

/** A part of the panel that folds away. `role` gives it the colour of its arrows. */
export function section(title, items, rowOf, options = {}) {
  const { first = 25, count = items.length, role, note, open = true } = options;
  if (!items.length) return null;
  const heading = element(
    "summary",
    {},
    element("h3", {}, title),
    span("count", numeral(count)),
    role && span(`key ${role}`),
    note && span("note", note),
  );
  const attributes = { class: "section", "aria-label": title, open: open && "" };
  return element("details", attributes, heading, shortList(items, rowOf, first));
}

/** For the top of the panel: each section's count, as a button that goes to that section. */
export function jumpsTo(sections) {
  const jump = (part) => {
    const go = () => {
      part.open = true;
      part.scrollIntoView({ block: "start" });
      part.firstElementChild.focus({ preventScroll: true });
    };
    const count = part.querySelector(".count").textContent;
    return button([part.getAttribute("aria-label"), " ", element("b", {}, count)], go, {
      class: "link",
    });
  };
  return element("div", { class: "jumps" }, sections.filter(Boolean).map(jump));
}

export const panelTitle = (...children) =>
  element("h2", { id: "panel-title", tabindex: -1 }, children);

/** Named values. One that is missing is left out. */
export const factList = (facts) =>
  element(
    "dl",
    {},
    Object.entries(facts)
      .filter(([, value]) => value)
      .map(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
  );

export const actions = (...buttons) => element("div", { class: "actions" }, buttons);
export const remark = (...children) => element("p", { class: "remark" }, children);

export const withUsers = (some) =>
  some
    .map((node) => ({ node, users: node.incoming.filter(isKeptReference).length }))
    .sort((a, b) => b.users - a.users);

export const usedRow =
  (qualified) =>
  ({ node, users }) =>
    thingRow(node, { note: numeral(users), qualified });

export const membersSection = (group) =>
  section("Members", withUsers(keptMembers(group)), usedRow(group.type !== "package"), {
    first: 12,
    note: "used by",
  });
