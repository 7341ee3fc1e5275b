// Agents' settings may hold secrets, so no message here quotes them.

import { parse, type ParseError, printParseErrorCode } from "jsonc-parser";
import { isRecord } from "../base/collections.ts";
import { Refusal } from "../base/refusal.ts";
import { Lines } from "../base/text.ts";

/** The value that a chain of keys leads to, if any. */
export function valueAt(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((inner, key) => isRecord(inner) ? inner[key] : undefined, value);
}

/** Parses a JSON settings file, which may hold comments or be empty. */
export function parseSettings(path: string, text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch (error) {
    throw error instanceof RangeError ? new Refusal("failed", `${path} is nested too deeply to be read`) : error;
  }
  if (errors.length > 0) {
    const line = new Lines(text).lineAt(errors[0].offset);
    throw new Refusal("failed", `${path}:${line} is not valid JSON (${printParseErrorCode(errors[0].error)})`);
  }
  if (value !== undefined && !isRecord(value)) throw new Refusal("failed", `${path} does not hold a JSON object`);
  return value ?? {};
}
