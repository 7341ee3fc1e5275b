// Runs lint rules over the project's own files.

import { remember } from "../../base/collections.ts";
import { versionIn } from "../../impact/symbol_changes.ts";
import { isUnparsed } from "../../ingest/limits.ts";
import { loadGrammar, withWasmTree } from "../../ingest/parser.ts";
import { grammarText } from "../../languages/names.ts";
import { languageById, type LanguageEntry } from "../../languages/registry.ts";
import type { Sym } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { ownerFinder } from "../measure.ts";
import { isOwn } from "../scope.ts";
import type { LintRule, RuleProblem } from "./lint_file.ts";
import { RuleSet } from "./queries.ts";

export interface LintFinding {
  readonly rule: LintRule;
  /** The innermost definition around it. */
  readonly symbol: Sym;
  readonly line: number;
  /** The first line of what was matched. */
  readonly text: string;
}

export interface LintOutcome {
  /** The rules that compiled. */
  readonly rules: LintRule[];
  readonly problems: RuleProblem[];
  readonly findings: LintFinding[];
  readonly files: number;
}

/** A rule is bad when its own language's grammar refuses it. A dialect's that does is passed over, with a notice. */
export async function lint(workspace: Workspace, rules: readonly LintRule[]): Promise<LintOutcome> {
  const index = await workspace.index();
  using open = new DisposableStack();
  const sets = new Map<LanguageEntry, Promise<RuleSet>>();
  const setOf = (entry: LanguageEntry) =>
    remember(sets, entry, async () => {
      const own = rules.filter(({ languages }) => languages.includes(entry));
      return open.use(new RuleSet(await loadGrammar(entry.grammar!), own));
    });
  const problems = new Map<LintRule, RuleProblem | undefined>();
  for (const rule of rules) problems.set(rule, (await setOf(rule.languages[0])).problems.get(rule));
  const good = rules.filter((rule) => !problems.get(rule));
  const languages = new Set(good.flatMap((rule) => rule.languages.map(({ id }) => id)));
  const files = index.files().filter((file) => isOwn(file) && languages.has(file.language));
  const findings: LintFinding[] = [];
  for (const file of files) {
    const entry = languageById(file.language)!;
    const set = await setOf(entry);
    for (const { id } of good.filter((rule) => set.problems.has(rule))) {
      workspace.notice(`${id} does not compile for ${entry.id}, so those files are not checked by it`);
    }
    const source = workspace.source(file);
    const text = await grammarText(entry, source.text);
    const hits = await withWasmTree(entry.grammar!, text, (tree) => set.hits(tree, text)).catch((error) => {
      if (!isUnparsed(error)) throw error;
      workspace.notice(`${file.path} is not checked: ${error.message}`);
      return [];
    });
    if (hits.length === 0) continue;
    const ownerAt = ownerFinder(versionIn(workspace, index, file).definitions);
    for (const { rule, start, end } of hits.filter(({ rule }) => !problems.get(rule))) {
      const [head] = text.slice(start, Math.min(end, start + 80)).toWellFormed().split(/[\r\n]/);
      const symbol = index.symbol(file.firstSymbol + ownerAt(start));
      findings.push({ rule, symbol, line: source.lines.lineAt(start), text: head.trim() });
    }
  }
  return {
    rules: good,
    problems: [...problems.values()].filter((one) => one !== undefined),
    findings,
    files: files.length,
  };
}
