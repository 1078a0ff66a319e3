// Reads the data that packing.py wrote into the page.

import { byId } from "./dom.js";

/** Return the content of a script element. A string stands for compressed content. */
export async function unpack(id) {
  const content = JSON.parse(byId(id).textContent);
  if (typeof content !== "string") return content;
  const characters = atob(content);
  const bytes = new Uint8Array(characters.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = characters.charCodeAt(index);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(inflated).json();
}

export const unpackSites = (numbers, texts) =>
  Array.from({ length: numbers.length / 4 }, (_, rank) => {
    const [file, line, kind, member] = numbers.slice(4 * rank, 4 * rank + 4);
    return { file: texts[file], line, kind: texts[kind], member: texts[member] };
  });
