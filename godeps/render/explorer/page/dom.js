// Making elements. Strings become text nodes and never markup, so any name is safe.

export const byId = (id) => document.getElementById(id);

/** Attributes named `on...` are listeners. Null and false attributes and children are left out. */
export const element = (tag, attributes, ...children) =>
  furnish(document.createElement(tag), attributes, children);

export const shape = (tag, attributes, ...children) =>
  furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes) =>
  element("button", { onclick, ...attributes }, label);

export const span = (className, ...children) => element("span", { class: className }, children);

export function fill(parent, ...children) {
  parent.replaceChildren();
  return furnish(parent, {}, children);
}

function furnish(parent, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) parent.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) parent.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false && child !== "") parent.append(child);
  }
  return parent;
}

export const numeral = new Intl.NumberFormat("en").format;

export const counted = (count, one, many = `${one}s`) =>
  `${numeral(count)} ${count === 1 ? one : many}`;
