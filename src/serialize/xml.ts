// The default form of an answer. Whatever a repository's text holds, it comes out well formed.

import { type Element, elementOf, isOneRow } from "./element.ts";
import { printable } from "./printable.ts";

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\n": "&#10;",
  "\t": "&#9;",
};

/** Elements that hold source code, which is CDATA however plain it is. */
const BODIES = new Set(["b", "src", "o"]);

function attribute([name, value]: [string, string]): string {
  return ` ${name}="${printable(value).replace(/[&<>"\n\t]/g, (char) => ENTITIES[char])}"`;
}

function content({ tag, text }: Element): string {
  if (!text) return "";
  const safe = printable(text);
  if (!BODIES.has(tag) && !/[<&\n]|\]\]>/.test(safe)) return safe;
  return `<![CDATA[${safe.replaceAll("]]>", "]]]]><![CDATA[>")}]]>`;
}

function markup(element: Element, outermost = false): string {
  const open = `<${element.tag}${element.attributes.map(attribute).join("")}`;
  const text = content(element);
  if (element.children.length === 0) return text === "" ? `${open}/>` : `${open}>${text}</${element.tag}>`;
  const between = !outermost && isOneRow(element) ? "" : "\n";
  return [`${open}>${text}`, ...element.children.map((child) => markup(child)), `</${element.tag}>`].join(between);
}

function comment({ attributes }: Element): string {
  const pairs = attributes.map(([name, value]) => `${name}=${value}`).join(" ");
  return `<!-- ${printable(pairs).replace(/-(?=-)/g, "- ")} -->\n`;
}

/** Well-formed XML with a row a line. The data's `header` becomes a comment above it. */
export function toXml(tag: string, data: object): string {
  const root = elementOf(tag, data);
  const header = root.children.find((child) => child.tag === "header");
  root.children = root.children.filter((child) => child !== header);
  return `${header ? comment(header) : ""}${markup(root, true)}\n`;
}
