// Items that a macro only wraps are freed of it, so that the grammar parses them.

import { blank } from "../common/text.ts";

const ITEM =
  /^\s*(?:pub(?:\([\w: ]+\))? )?(?:(?:async |unsafe |const )*(?:fn \w+[<(]|impl(?!<>)\b|trait )|(?:mod|use) \w|(?:struct|enum|type) \w+ ?[<{(;=]|static [A-Z]|cfg_\w+! \{)/;

/**
 * Moves the items that a macro merely wraps, as `cfg_io! { pub mod net; }` does, out of its braces, so that they are
 * parsed. It trusts the usual layout: the closing brace is indented as the macro's name is.
 */
export function unwrapItems(text: string): string {
  // The first test is ten times as fast, and most files fail it.
  if (!/! \{\r?$/m.test(text) || !/^(?:[\w:]+| +cfg_\w+)! \{\r?$/m.test(text)) return text;
  const lines = text.split("\n");
  const open = new Map<string, number>();
  lines.forEach((line, i) => {
    const opener = /^(?:[\w:]+| +cfg_\w+)! \{\r?$/.test(line) && !/proptest|quote|bitflags/.test(line);
    const indent = /^ */.exec(line)![0];
    const from = open.get(indent);
    if (opener) open.set(indent, i);
    else if (from !== undefined && line.trimEnd() === `${indent}}`) {
      open.delete(indent);
      const first = lines.slice(from + 1, i).find((inner) => !/^\s*(?:\/\/|#\[|$)/.test(inner)) ?? "";
      if (!ITEM.test(first.replace("!{}", "! {"))) return;
      lines[from] = lines[from].replace("! {", "!{}");
      lines[i] = line.replace("}", " ");
    }
  });
  return lines.join("\n");
}

const CFG_IF = /^( *)(?:(?:::)?cfg_if::)?cfg_if! \{\r?\n[^]*?^\1\}/gm;

/** Blanks a `cfg_if!` of items and its conditions, which leaves the items of all its branches side by side. */
export function unwrapBranches(text: string): string {
  if (!text.includes("cfg_if!")) return text;
  return text.replace(CFG_IF, (whole, indent: string) => {
    const inner = /^( *)if #\[/m.exec(whole)?.[1];
    if (inner === undefined) return whole;
    const frame = new RegExp(
      `^${inner}(?:\\}\\s*)?(?:else\\s*)?(?:if #\\[[^{}]*\\]\\s*)?\\{|^${inner}\\}|^${indent}\\S.*`,
      "gm",
    );
    const items = whole.replace(frame, blank);
    // In a function, the branches may be expressions.
    return indent === "" || ITEM.test(items.trimStart()) ? items : whole;
  });
}
