// An `.mcp.json` spreads a command over keys and lines, and JSON escapes can hide it from a search of the text.

import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { Lines } from "../../base/text.ts";
import { valueAt } from "../settings.ts";
import { judgeCommand } from "./commands.ts";
import type { Finding } from "./finding.ts";
import { hiddenText, unmasked } from "./hidden.ts";
import { injections } from "./injection.ts";

const LONGEST_COMMAND = 8000;
const UNREAD = { rule: "UNSCANNED:invalid-json", severity: "warn" } as const;

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

function judgeServer(node: Node, line: number): Finding[] {
  const server: unknown = getNodeValue(node);
  const joined = (...keys: string[]) => unmasked(keys.flatMap((key) => stringsIn(valueAt(server, key))).join(" "));
  const commands = [joined("command", "args"), joined("headersHelper")].map((text) => text.replace(/\s+/g, " "));
  // A remote server is a request that the agent makes, with these headers.
  const headers = stringsIn(valueAt(server, "headers")).map((header) => `-H "${header}"`);
  if (joined("url")) commands.push(`curl ${joined("url")} ${headers.join(" ")}`);
  const all = stringsIn(server).join(" ");
  const found = [...hiddenText([all]), ...injections(unmasked(all))].map((finding) => ({ ...finding, line }));
  if (commands.some((text) => text.length > LONGEST_COMMAND)) {
    found.push({ line, rule: "UNSCANNED:oversize", severity: "warn" });
  }
  return [...found, ...commands.flatMap((text) => judgeCommand(text.slice(0, LONGEST_COMMAND), line, true))];
}

/** Judges each server of an MCP settings file. */
export function dangerousServers(text: string): Finding[] {
  const lines = new Lines(text);
  const errors: ParseError[] = [];
  try {
    const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    const table = root && (findNodeAtLocation(root, ["mcpServers"]) ?? findNodeAtLocation(root, ["servers"]) ?? root);
    const servers = (table?.children ?? []).flatMap((property) => property.children?.[1] ?? []);
    const found = servers.flatMap((node) => judgeServer(node, lines.lineAt(node.offset)));
    return errors.length > 0 ? [...found, { line: lines.lineAt(errors[0].offset), ...UNREAD }] : found;
  } catch (error) {
    // Nesting deep enough to exhaust the stack.
    if (error instanceof RangeError) return [{ line: 1, ...UNREAD }];
    throw error;
  }
}
