// Respells the common forms that the Kotlin grammar misreads, most of which would cost it the whole class.

import type { Extractor } from "../../facts/extractor.ts";
import type { Node } from "../../facts/tree.ts";

/** Comments and strings, which are left as they are. One that is never closed runs to the end. */
const TEXT = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""+|$)|"(?:\\.|[^"\\\n])*"?|'\\?.'|`[^`\n]*`/g;

const MODIFIERS = "set|open|abstract|by|crossinline|dynamic|external|final|infix|inline|internal|lateinit|noinline|" +
  "override|private|protected|public|sealed|suspend|tailrec|vararg|where";

const RESPELLINGS: readonly (readonly [RegExp, (match: string) => string])[] = [
  // A primary constructor on a line of its own.
  [
    /(?<!:)\bclass \w+(?:<[^\n{(]{1,200}>)?\s+(?:(?:@[\w.]+(?:\([^()]{0,400}\))?|private|internal|protected|public|actual)\s+){0,6}constructor\b/g,
    (header) => header.replace(/\s/g, " "),
  ],
  // A class body that ends on the line of its last member.
  [
    /(?<![:.])\b(?:class|object|interface)\b[^\n{}=]{0,200}\{ [^\n]{1,400}? \}(?=[\s),]*$)/gm,
    (line) => `${line.slice(0, -2)};}`,
  ],
  // `f<Name>(…)` is read as two comparisons, and `f<Nam?>(…)` cannot be. `writtenName` gives the name back.
  [/(?<=\w<)[A-Z][\w.]{0,80}\w\w(?=> ?[({])/g, (name) => `${name.slice(0, -1)}?`],
  [/(?<=\b[a-z]\w{0,80}<)[A-Z](?=> ?[({])/g, () => "*"],
  // A statement that starts with a name like `in1` is read as going on with `in`.
  [/(?<=^[ \t]{0,80})in(?=[\d_])/gm, () => "iN"],
  // One is also misread when it assigns to a variable named like a keyword.
  [
    new RegExp(String.raw`\b(?:${MODIFIERS})(?= [-+]?= )(?<=^[ \t]{0,80}\w+)(?<![,(]\s{1,90}\w+)`, "gm"),
    (name) => name.toUpperCase(),
  ],
];

/** The text to parse. */
export function prepare(text: string): string {
  const code = text.replace(TEXT, (found) => found[0] === "/" ? found.replace(/./g, " ") : "_".repeat(found.length));
  const edits: [at: number, character: string][] = [];
  for (const [pattern, respell] of RESPELLINGS) {
    for (const { 0: match, index } of code.matchAll(pattern)) {
      if (/\b(?:class|interface) \w+<$/.test(code.slice(Math.max(index - 80, 0), index))) continue;
      const spelled = respell(match);
      // A comment inside a joined header would swallow the rest of it.
      const joined = match.includes("\n");
      for (let i = 0; i < match.length; i++) {
        if (spelled[i] !== (joined && match[i] !== "_" ? text[index + i] : match[i])) {
          edits.push([index + i, spelled[i]]);
        }
      }
    }
  }
  if (edits.length === 0) return text;
  const characters = text.split("");
  for (const [at, character] of edits) characters[at] = character;
  return characters.join("");
}

/** A type's name as the file has it. */
export function writtenName({ tree, original }: Extractor, name: Node): string {
  const end = tree.end(name);
  return original.slice(tree.start(name), tree.source[end] === "?" && original[end] !== "?" ? end + 1 : end);
}
