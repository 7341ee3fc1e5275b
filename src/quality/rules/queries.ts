// Users' tree-sitter queries, compiled together for one grammar: compiling costs far more than running. `#match?` is
// taken from web-tree-sitter, whose regular expressions backtrack.

import { type Language, Query, type QueryMatch, type Tree } from "web-tree-sitter";
import { append } from "../../base/collections.ts";
import type { Span } from "../../base/model.ts";
import { messageOf } from "../../base/refusal.ts";
import type { LintRule, Part, RuleProblem } from "./lint_file.ts";
import { compilePattern, type Pattern } from "./pattern.ts";

const WHOLE = "ripwire.whole";
const OURS = "ripwire-";
const PIECE = /"(?:\\[^]|[^"\\])*"|;.*|\(\s*#[\w?!-]*|[()[\]]|[^\s()[\]";]+|\s+|"/g;
const MATCH = /#((?:any-)?(?:not-)?match\?)$/;

/** A query's top-level patterns, each with a capture on all of it. A predicate after a pattern is moved inside it. */
function patternsOf(text: string): string[] {
  const patterns: { body: string; predicates: string }[] = [];
  let depth = 0;
  let inPredicate = false;
  for (const piece of text.match(PIECE) ?? []) {
    if (piece[0] === ";") continue;
    const field = patterns.at(-1)?.body.trimEnd().endsWith(":");
    if (depth === 0 && piece.includes("#") && piece[0] === "(") inPredicate = true;
    else if (depth === 0 && /^[^\s@?*+]/.test(piece) && !field) {
      patterns.push({ body: "", predicates: "" });
      inPredicate = false;
    }
    const last = patterns.at(-1);
    if (last) {
      last[inPredicate ? "predicates" : "body"] += piece[0] === "(" ? piece.replace(MATCH, `#${OURS}$1`) : piece;
    }
    depth += /^[([]/.test(piece) ? 1 : /^[)\]]/.test(piece) ? -1 : 0;
  }
  return patterns.map(({ body, predicates }) => predicates ? `(${body} @${WHOLE} ${predicates})` : `${body} @${WHOLE}`);
}

/** A `not-matches` that does not start like a query is a regular expression over the hit's text. */
const isQuery = ({ role, text }: Part) => role !== "not-matches" || /^\s*[([;]/.test(text);

type Check = (match: QueryMatch) => boolean;

/** The checks that a pattern's remaining predicates make. Throws when one is not understood. */
function checksOf(query: Query, pattern: number): Check[] {
  return query.predicatesForPattern(pattern).map(({ operator, operands: [capture, source] }) => {
    if (!operator.startsWith(OURS)) throw new Error(`there is no predicate #${operator}`);
    if (capture?.type !== "capture" || source?.type !== "string") {
      throw new Error("#match? takes a capture and a string");
    }
    const expression = compilePattern(source.value);
    if (typeof expression === "string") throw new Error(expression);
    const holds = ({ node }: QueryMatch["captures"][number]) =>
      expression.matcher(node.text).find() !== operator.includes("not-");
    return ({ captures }) => {
      const named = captures.filter(({ name }) => name === capture.name);
      return operator.includes("any-") ? named.some(holds) : named.every(holds);
    };
  });
}

function compile(grammar: Language, patterns: readonly string[]): { query: Query; checks: Check[][] } {
  const query = new Query(grammar, patterns.join("\n"));
  try {
    if (query.patternCount() !== patterns.length) throw new Error("its patterns cannot be told apart");
    return { query, checks: patterns.map((_, i) => checksOf(query, i)) };
  } catch (error) {
    query.delete();
    throw error;
  }
}

/** What is wrong with a part, at the line of the mistake where the compiler names one. */
function problemOf(grammar: Language, { file, id }: LintRule, part: Part): RuleProblem | undefined {
  const problem = (error: unknown) => {
    const at = (error as { index?: number }).index ?? 0;
    const why = `${part.role} of ${id}: ${messageOf(error).split("\n")[0].replace(/ at offset \d+/, "")}`;
    return { file, line: part.line + part.text.trimEnd().slice(0, at).split("\n").length - 1, why };
  };
  try {
    const plain = isQuery(part) ? undefined : compilePattern(part.text.trim());
    if (plain) return typeof plain === "string" ? problem(plain) : undefined;
    if (patternsOf(part.text).length === 0) return problem("it holds no pattern");
    compile(grammar, patternsOf(part.text)).query.delete();
    return undefined;
  } catch (rewritten) {
    try {
      // A name of the same length keeps the offsets, and the expression away from the backtracking engine.
      new Query(grammar, part.text.replaceAll("match?", "other?")).delete();
      return problem(messageOf(rewritten));
    } catch (asWritten) {
      return problem(asWritten);
    }
  }
}

/** A place that a rule flags. */
export interface Hit extends Span {
  readonly rule: LintRule;
}

const spanOf = (captures: QueryMatch["captures"]): Span => ({
  start: captures.reduce((least, { node }) => Math.min(least, node.startIndex), Infinity),
  end: captures.reduce((most, { node }) => Math.max(most, node.endIndex), 0),
});

/** Drops the hits, which are in order, that lie within one of the spans, or those that do not. */
function sift(hits: Span[], spans: Span[], keepInside: boolean): Span[] {
  const sorted = spans.toSorted((a, b) => a.start - b.start);
  let [next, reach] = [0, -1];
  return hits.filter(({ start, end }) => {
    for (; next < sorted.length && sorted[next].start <= start; next++) reach = Math.max(reach, sorted[next].end);
    return (end <= reach) === keepInside;
  });
}

export class RuleSet implements Disposable {
  /** The rules that do not compile for this grammar. */
  readonly problems = new Map<LintRule, RuleProblem>();
  readonly #rules: readonly LintRule[];
  readonly #compiled: ReturnType<typeof compile>;
  readonly #expressions = new Map<Part, Pattern>();
  /** The part that each pattern of the query came from. */
  #parts: Part[] = [];

  constructor(grammar: Language, rules: readonly LintRule[]) {
    try {
      this.#compiled = this.#compile(grammar, rules);
    } catch {
      for (const rule of rules) {
        const problem = rule.parts.map((part) => problemOf(grammar, rule, part)).find((found) => found);
        if (problem) this.problems.set(rule, problem);
      }
      rules = rules.filter((rule) => !this.problems.has(rule));
      this.#compiled = this.#compile(grammar, rules);
    }
    this.#rules = rules;
  }

  #compile(grammar: Language, rules: readonly LintRule[]): ReturnType<typeof compile> {
    const patterns = rules.flatMap(({ parts }) => parts).flatMap((part) => {
      const made = isQuery(part) ? patternsOf(part.text) : compilePattern(part.text.trim());
      if (typeof made === "string" || (Array.isArray(made) && made.length === 0)) throw new Error("a part is unusable");
      if (Array.isArray(made)) return made.map((pattern) => ({ part, pattern }));
      this.#expressions.set(part, made);
      return [];
    });
    this.#parts = patterns.map(({ part }) => part);
    return compile(grammar, patterns.map(({ pattern }) => pattern));
  }

  /** The hits in a tree of `text`, in order. */
  hits(tree: Tree, text: string): Hit[] {
    const { query, checks } = this.#compiled;
    const spans = new Map<Part, Span[]>();
    for (const match of query.matches(tree.rootNode)) {
      if (match.captures.length === 0 || !checks[match.patternIndex].every((check) => check(match))) continue;
      const part = this.#parts[match.patternIndex];
      const marked = match.captures.filter(({ name }) => name === "hit");
      const located = marked.length > 0 && (part.role === "query" || part.role === "not-matches");
      append(spans, part, spanOf(located ? marked : match.captures));
    }
    const keyOf = ({ start, end }: Span) => `${start} ${end}`;
    return this.#rules.flatMap((rule) => {
      const all = spans.get(rule.parts.find(({ role }) => role === "query")!) ?? [];
      let hits = [...new Map(all.map((span) => [keyOf(span), span])).values()].sort((a, b) => a.start - b.start);
      for (const part of rule.parts.filter(({ role }) => role !== "query")) {
        const own = spans.get(part) ?? [];
        const [same, expression] = [new Set(own.map(keyOf)), this.#expressions.get(part)];
        hits = part.role === "not-matches"
          ? hits.filter((hit) => !same.has(keyOf(hit)) && !expression?.matcher(text.slice(hit.start, hit.end)).find())
          : sift(hits, own, part.role === "inside");
      }
      return hits.map((span) => ({ ...span, rule }));
    }).sort((a, b) => a.start - b.start);
  }

  [Symbol.dispose](): void {
    this.#compiled.query.delete();
  }
}
