// Making elements. Users' text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A name or a path, as nodes that let a line break between its words. */
export function breakable(text) {
  return text
    .split(/(?<=\S[_/@])/)
    .flatMap((word) => [element("wbr"), word])
    .slice(1);
}

/** Whether each word of a query is somewhere in the text, in either case. */
export function matches(query, text) {
  const lower = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => lower.includes(word));
}
