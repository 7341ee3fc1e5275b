// Names that say too little.

import type { Definition } from "../../base/model.ts";
import { Token } from "../../languages/common/tokenize.ts";
import type { Piece } from "./tokens.ts";

const VAGUE =
  /^(?:foo|bar|baz|tmp|temp|stuff|thing|misc|helper|util|func|fn|do_?(?:it|stuff|things?|work)|(?:process|handle)_?(?:it|data|stuff)|[a-z])\d*$/i;
/** Short by long custom. */
const CUSTOMARY = new Set("_ i j k n x y z id ok fd db io op ch ip fn el".split(" "));
const MANY_SHORT = 4;
const MANY_NUMBERED = 3;
const MANY_WORDS = 7;

/** What is wrong with the names of a function and of its variables. */
export function nameFaults({ name, parameters }: Definition, pieces: readonly Piece[]): string[] {
  const assigned = pieces.filter(({ kind }, i) =>
    kind === Token.word && /^:?=$/.test(pieces[i + 1]?.text) && !/^(?:\.|->|:|\()$/.test(pieces[i - 1]?.text)
  );
  const variables = [...new Set([...parameters.map((one) => one.name), ...assigned.map(({ text }) => text)])]
    .map((one) => one.replace(/^\$/, "")).filter((one) => one !== "");
  const short = variables.filter((one) => one.length <= 2 && !CUSTOMARY.has(one));
  const vague = variables.filter((one) => one.length > 2 && VAGUE.test(one));
  const numbered = [...Map.groupBy(variables, (one) => one.replace(/\d$/, "")).values()]
    .find(({ length }) => length >= MANY_NUMBERED);
  const words = name.split(/_+|(?<=[a-z\d])(?=[A-Z])/).filter((word) => word !== "").length;
  return [
    VAGUE.test(name) && `vague name ${name}`,
    words >= MANY_WORDS && `a name of ${words} words`,
    short.length >= MANY_SHORT && `short names ${short.slice(0, 8).join(" ")}`,
    vague.length >= 2 && `vague names ${vague.slice(0, 8).join(" ")}`,
    numbered && `numbered names ${numbered.slice(0, 8).join(" ")}`,
  ].filter((fault) => typeof fault === "string");
}
