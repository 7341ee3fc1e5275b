// An indented outline for people. A row leads with its location, so that terminals and editors can link it.

import { type Element, elementOf, isOneRow } from "./element.ts";
import { printable } from "./printable.ts";

/** Attributes that explain themselves, in the order that they lead a row. */
const LEADING = ["p", "t", "n"];

function describe({ tag, attributes }: Element, named: boolean): string {
  const values = new Map(attributes);
  const leading = LEADING.flatMap((name) => values.get(name) ?? []);
  const rest = attributes.filter(([name]) => !LEADING.includes(name))
    .map(([name, value]) => `${name}=${/^[^\s"]+$/.test(value) ? value : JSON.stringify(value)}`);
  const label = named || leading.length === 0 || tag.length > 2 ? [`${tag}:`] : [];
  return [...label, ...leading, ...rest].join("  ").replaceAll("\n", " ");
}

function outline(element: Element, depth: number, lines: string[]): void {
  const indent = "  ".repeat(depth);
  const inline = depth > 0 && isOneRow(element) ? element.children : [];
  const names = inline.filter((child) => child.text === undefined)
    .map((child) => describe(child, false).replaceAll("  ", " "));
  lines.push(indent + describe(element, depth === 0) + (names.length > 0 ? `  -> ${names.join(", ")}` : ""));
  for (const { text } of [element, ...inline]) {
    if (!text) continue;
    for (const line of text.replace(/\r?\n$/, "").split("\n")) lines.push(`${indent}  | ${line}`);
  }
  if (inline.length > 0) return;
  for (const child of element.children) outline(child, depth + 1, lines);
}

/** An answer's data as plain text. */
export function toText(tag: string, data: object): string {
  const lines: string[] = [];
  outline(elementOf(tag, data), 0, lines);
  return printable(`${lines.join("\n")}\n`);
}
