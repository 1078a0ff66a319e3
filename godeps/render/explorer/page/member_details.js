// What the side panel says of a field or a method.

import { button, element, numeral, span } from "./dom.js";
import { described, usersOf } from "./members.js";
import { fullName } from "./model.js";
import { factList, glyph, jumpsTo, panelTitle, remark, section, shortList } from "./rows.js";
import { sourcePlace, thingButton } from "./rows.js";
import { visit } from "./store.js";

const USE_TITLES = { call: "Called by", write: "Written by", read: "Read by" };

/** Return what follows the name, as Go spells it. */
const afterName = ({ kind, text }) => (kind === "method" ? text.replace(/^func/, "") : ` ${text}`);

const ofKind = (users, kind) =>
  users
    .map((user) => ({ ...user, sites: user.sites.filter((site) => site.kind === kind) }))
    .filter(({ sites }) => sites.length);

/** Return the row of a member in its type's panel. */
export function memberRow(member) {
  const { name, kind, text, uses } = member;
  const link = (label) => button(label, () => visit(member), { class: "link" });
  const code =
    kind === "embed" ? (name ? link(text) : text) : [link(name), span("muted", afterName(member))];
  const users = `${numeral(uses.length)} ${uses.length === 1 ? "user" : "users"}`;
  const notes = [uses.length > 0 && span("kind", users), member.file && sourcePlace(member)];
  return element(
    "li",
    {},
    element("p", { class: "code" }, code),
    element("ul", { class: "sites" }, element("li", {}, notes)),
  );
}

function userRow({ qualifier, name, thing, sites }) {
  const label = [glyph({ type: "member" }), span("name", span("muted", qualifier), name)];
  const placeRow = (site) => element("li", {}, sourcePlace(site));
  return element(
    "li",
    { class: "user" },
    thing
      ? button(label, () => visit(thing), { class: "thing" })
      : element("p", { class: "thing" }, label),
    shortList(sites, placeRow, 2, { class: "sites" }),
  );
}

/** Say why the lists may lack users. */
function gapInUsers(member, users) {
  const command = element("code", {}, `godeps show ${member.owner.key}.${member.name}`);
  if (described.uses !== "listed") {
    const reason = described.uses
      ? "The project is too large for this page to list"
      : "Only a page that godeps graph draws from source lists";
    return remark(`${reason} the users of fields and methods. For them, run `, command);
  }
  const unknown = described.hasUnknownUses ? ", apart from any on values of unknown type" : "";
  return !users.length && remark(`The code that was read has no use of it${unknown}.`);
}

export function memberDetails(member) {
  const { owner, name, kind, text } = member;
  const users = usersOf(member);
  const sections = [
    ...Object.entries(USE_TITLES).map(([use, title]) =>
      section(title, ofKind(users, use), userRow),
    ),
    section("Through interfaces", ofKind(users, "dispatch"), userRow),
  ];
  return {
    kicker: kind === "embed" ? "embedded type" : kind,
    content: [
      panelTitle(span("muted", `${fullName(owner)}.`), element("wbr"), name),
      jumpsTo(sections),
      element("p", { class: "code" }, kind === "embed" ? text : name + afterName(member)),
      factList({ Source: member.file && sourcePlace(member), Type: thingButton(owner) }),
      gapInUsers(member, users),
      sections,
    ],
  };
}
