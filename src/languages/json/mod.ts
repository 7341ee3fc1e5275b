// The keys of JSON, which may have comments and trailing commas.

import { defineKey, skipItems } from "../common/keys.ts";
import type { Language } from "../language.ts";

/** It also matches strings and comments, so as to pass over the commas in them. */
const TRAILING_COMMA = /"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)|,(?=(?:\s|\/\/.*[\r\n])*[}\]])/g;

export const language: Language = {
  prepare: (text) => text.replace(TRAILING_COMMA, (match) => match === "," ? " " : match),
  declare: { pair: (x, node) => defineKey(x, node, x.tree.child(node, "key")), array: skipItems },
};
