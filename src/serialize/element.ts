// The tree between an answer's data and its XML or text, so that the two agree on what a row is.

/** An answer's data, sorted into what XML and text both print. */
export interface Element {
  tag: string;
  attributes: [name: string, value: string][];
  text?: string;
  children: Element[];
}

function scalar(value: unknown): string {
  return typeof value === "boolean" ? (value ? "1" : "0") : String(value);
}

/** Reads data by the rules that `Answer` states. */
export function elementOf(tag: string, data: object): Element {
  const element: Element = { tag, attributes: [], children: [] };
  for (const [key, value] of Object.entries(data)) {
    if (value === undefined || value === null) continue;
    if (key === "text" && typeof value === "string") element.text = value;
    else if (typeof value !== "object") element.attributes.push([key, scalar(value)]);
    else if (!Array.isArray(value)) element.children.push(elementOf(key, value));
    else if (typeof value[0] === "object") value.forEach((row) => element.children.push(elementOf(key, row)));
    else if (value.length > 0) element.attributes.push([key, value.map(scalar).join(",")]);
  }
  return element;
}

/** A `<c>` with no location, which only names a callee. */
function isBareName({ tag, attributes, text }: Element): boolean {
  return tag === "c" && text === undefined && attributes.length <= 2 && attributes.every(([name]) => name !== "p");
}

/** Whether an element's children are so slight, bare names or one bare text, that they belong on its own line. */
export function isOneRow({ children }: Element): boolean {
  const isOnlyText = ({ text, attributes }: Element) =>
    text !== undefined && attributes.length === 0 && children.length === 1;
  return children.every((child) => child.children.length === 0 && (isBareName(child) || isOnlyText(child)));
}
