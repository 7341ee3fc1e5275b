// Macros and CMake options. They are read together, since an option mostly acts by defining a macro.

import { append } from "../../base/collections.ts";
import { dirname, join } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import { wordsOf } from "../../history/lines.ts";
import { type CmakeOption, type CmakeTest, isCmake, readCmake } from "../../languages/gates/cmake.ts";
import { isOff } from "../../languages/gates/gate.ts";
import { type Define, isBuildScript, type MacroTest, readDirectives } from "../../languages/gates/preprocessor.ts";
import { lexiconOf } from "../../languages/lexical/lexicon.ts";
import { withoutComments } from "../../languages/lexical/scan.ts";
import { FileFlag, type Index, type IndexedFile } from "../../store/index.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { isOwn, isProduct } from "../scope.ts";
import { filesWith } from "../words.ts";
import type { Gate, Read } from "./gate.ts";

type At<T> = T & { readonly path: string };

interface Macros {
  tests: Map<string, At<MacroTest>[]>;
  defines: Map<string, At<Define>[]>;
  /** Tested names that the same file also uses as values, as it would a system's constant. */
  values: Set<string>;
}

const hasMacros = ({ language }: IndexedFile) => lexiconOf(language)?.preprocessor === true;

function readMacros(workspace: Workspace, index: Index): Macros {
  const macros: Macros = { tests: new Map(), defines: new Map(), values: new Set() };
  for (const file of index.files().filter((file) => hasMacros(file) && isProduct(file))) {
    const { tests, defines, rest } = readDirectives(
      withoutComments(workspace.source(file).text, lexiconOf(file.language)!),
    );
    for (const define of defines) append(macros.defines, define.name, { ...define, path: file.path });
    for (const test of tests) append(macros.tests, test.name, { ...test, path: file.path });
    const used = tests.length > 0 ? wordsOf(rest) : undefined;
    for (const { name } of tests) if (used?.has(name)) macros.values.add(name);
  }
  return macros;
}

/** The words of the project's build scripts, with `-DNAME` as `NAME`. */
function buildWords(workspace: Workspace, index: Index): Set<string> {
  const words = new Set<string>();
  for (const path of index.paths().filter(isBuildScript)) {
    if ((index.fileAt(path)?.flags ?? 0) & (FileFlag.Vendored | FileFlag.Test)) continue;
    try {
      const text = workspace.readText(path)?.text.replace(/(?:^|\s)#(?!\s*(?:cmakedefine|undef|define)).*|[-/]D/g, " ");
      for (const word of wordsOf(text ?? "")) words.add(word);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return words;
}

const SWITCH_NAME = /ENABLE|DISABLE|FEATURE|EXPERIMENTAL|(?:^|_)(?:USE|WITH|DEBUG)(?:_|$)/;
const numberOf = (value: string) => value === "" || value === "true" ? 1 : value === "false" ? 0 : parseInt(value);

function macroGates(workspace: Workspace, index: Index, { tests, defines, values }: Macros): Map<string, Gate> {
  const built = tests.size > 0 ? buildWords(workspace, index) : new Set<string>();
  const definedElsewhere = (name: string) =>
    filesWith(workspace, index, name, (file) => hasMacros(file) && !isOwn(file))
      .some(({ file }) => readDirectives(workspace.source(file).text).defines.some((one) => one.name === name));
  /** The value of a macro that nothing overrides, and the switch that it follows. */
  const settle = (name: string, depth = 0): { value: string; master: string } => {
    const own = defines.get(name) ?? [];
    const [first] = own;
    if (built.has(name)) return { value: "build", master: name };
    if (!first) return { value: "unset", master: name };
    if (own.some(({ when, value }) => when === "conditional" || value !== first.value)) {
      return { value: "conditional", master: name };
    }
    return defines.has(first.value) && depth < 16
      ? settle(first.value, depth + 1)
      : { value: first.value, master: name };
  };
  const gates = new Map<string, Gate>();
  const masters = new Set([...tests.keys()].map((name) => settle(name).master));
  for (const name of new Set([...tests.keys(), ...defines.keys()])) {
    const reads = tests.get(name) ?? [];
    const define = defines.get(name)?.[0];
    const { value } = settle(name);
    const overridable = define?.when === "default";
    const named = overridable && SWITCH_NAME.test(name) && /^[01]$/.test(value);
    if (!masters.has(name) && reads.length === 0 && !named) continue;
    if (!overridable && reads.length > 0 && reads.every(({ compared }) => compared)) continue;
    if (!define && !built.has(name) && (values.has(name) || definedElsewhere(name))) continue;
    const number = value === "unset" ? undefined : numberOf(value);
    const known = !Number.isNaN(number);
    if (define && !overridable && values.has(name) && reads.length > 0 && !/^(?:[01]?|conditional)$/.test(value)) {
      continue;
    }
    const guarding = reads.filter(({ lines }) => lines > 0);
    if (!known && guarding.length === 0) continue;
    const dark = guarding.length > 0 ? guarding.some((test) => !test.passes(number)) : number === 0;
    const { path, line } = define ?? reads[0];
    const shown = value === "" ? "defined" : value;
    gates.set(name, {
      name,
      kind: "compile",
      default: shown,
      dark: known ? dark : undefined,
      path,
      line,
      reads: [...reads],
      aliases: [],
    });
  }
  for (const [name, gate] of gates) {
    const master = gates.get(settle(name).master);
    if (master && master !== gate) absorb(master, gate);
  }
  return gates;
}

function absorb(master: Gate, { name, reads }: Gate): void {
  for (const read of reads) master.reads.push(read);
  if (name !== master.name) master.aliases?.push(name);
}

function optionGate(index: Index, option: At<CmakeOption>, tests: At<CmakeTest>[], macros: Map<string, Gate>): Gate {
  const { name, value, path, line } = option;
  const known = /^(?:on|y(?:es)?|true|\d+)$/i.test(value) || isOff(value);
  const sized = ({ path, line, lines, words }: At<CmakeTest>): Read => {
    const sources = new Set(words.map((word) => index.fileAt(join(dirname(path), word.replace(/^\$\{\w+\}\//, "")))));
    return { path, line, lines: [...sources].reduce((sum, file) => sum + (file?.lines ?? 0), lines) };
  };
  const dark = known ? isOff(value) : undefined;
  const gate: Gate = { name, kind: "cmake", default: value, dark, path, line, reads: tests.map(sized), aliases: [] };
  const defined = tests.flatMap(({ words }) => words.map((word) => word.replace(/^-D|=.*/g, "")));
  for (const macro of new Set([name, ...defined])) if (macros.has(macro)) absorb(gate, macros.get(macro)!);
  return gate;
}

/** The switches of the preprocessor and of CMake. An option stands in for the macros that it defines. */
export function buildGates(workspace: Workspace, index: Index): Gate[] {
  const macros = macroGates(workspace, index, readMacros(workspace, index));
  const options = new Map<string, At<CmakeOption>>();
  const tests = new Map<string, At<CmakeTest>[]>();
  const scripts = index.files().filter((file) => isCmake(file.path) && isOwn(file) && !(file.flags & FileFlag.Test));
  for (const file of scripts) {
    const read = readCmake(workspace.source(file).text);
    for (const one of read.options) if (!options.has(one.name)) options.set(one.name, { ...one, path: file.path });
    for (const one of read.tests) append(tests, one.name, { ...one, path: file.path });
  }
  const made = Array.from(
    options.values(),
    (option) => optionGate(index, option, tests.get(option.name) ?? [], macros),
  );
  const covered = new Set(made.flatMap(({ name, aliases = [] }) => [name, ...aliases]));
  return [...made, ...[...macros.values()].filter(({ name }) => !covered.has(name))];
}
