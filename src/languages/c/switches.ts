// Macros and CMake options. They are read together, since an option mostly acts by defining a macro.

import { append } from "../../base/collections.ts";
import { dirname, join } from "../../base/path.ts";
import { wordsOf } from "../../base/identifiers.ts";
import { isOff, type Switch, type SwitchFile, type SwitchProject, type SwitchUse } from "../common/switches.ts";
import { type CmakeOption, type CmakeTest, isCmake, readCmake } from "./cmake.ts";
import { type Define, isBuildScript, type MacroTest, readDirectives } from "./directives.ts";
import { withoutComments } from "../common/tokenize.ts";

type At<T> = T & { readonly path: string };

interface Macros {
  tests: Map<string, At<MacroTest>[]>;
  defines: Map<string, At<Define>[]>;
  /** Tested names that the same file also uses as values, as it would a system's constant. */
  values: Set<string>;
}

const hasMacros = ({ lexicon }: SwitchFile) => lexicon?.preprocessor === true;

function readMacros(project: SwitchProject): Macros {
  const macros: Macros = { tests: new Map(), defines: new Map(), values: new Set() };
  for (const file of project.files.filter((file) => hasMacros(file) && file.product)) {
    const { tests, defines, rest } = readDirectives(
      withoutComments(file.text(), file.lexicon!),
    );
    for (const define of defines) append(macros.defines, define.name, { ...define, path: file.path });
    for (const test of tests) append(macros.tests, test.name, { ...test, path: file.path });
    const used = tests.length > 0 ? wordsOf(rest) : undefined;
    for (const { name } of tests) if (used?.has(name)) macros.values.add(name);
  }
  return macros;
}

/** The words of the project's build scripts, with `-DNAME` as `NAME`. */
function buildWords(project: SwitchProject): Set<string> {
  const texts = project.texts(isBuildScript).map((text) =>
    text.replace(/(?:^|\s)#(?!\s*(?:cmakedefine|undef|define)).*|[-/]D/g, " ")
  );
  return new Set(texts.flatMap((text) => [...wordsOf(text)]));
}

const SWITCH_NAME = /ENABLE|DISABLE|FEATURE|EXPERIMENTAL|(?:^|_)(?:USE|WITH|DEBUG)(?:_|$)/;
const numberOf = (value: string) => value === "" || value === "true" ? 1 : value === "false" ? 0 : parseInt(value);

function macroSwitches(project: SwitchProject, { tests, defines, values }: Macros): Map<string, Switch> {
  const built = tests.size > 0 ? buildWords(project) : new Set<string>();
  const definedElsewhere = (name: string) =>
    project.filesWith(name, (file) => hasMacros(file) && !file.own)
      .some((file) => readDirectives(file.text()).defines.some((one) => one.name === name));
  /** The value of a macro that nothing overrides, and the switch that it follows. */
  const resolve = (name: string, depth = 0): { value: string; root: string } => {
    const own = defines.get(name) ?? [];
    const [first] = own;
    if (built.has(name)) return { value: "build", root: name };
    if (!first) return { value: "unset", root: name };
    if (own.some(({ when, value }) => when === "conditional" || value !== first.value)) {
      return { value: "conditional", root: name };
    }
    return defines.has(first.value) && depth < 16
      ? resolve(first.value, depth + 1)
      : { value: first.value, root: name };
  };
  const switches = new Map<string, Switch>();
  const roots = new Set([...tests.keys()].map((name) => resolve(name).root));
  for (const name of new Set([...tests.keys(), ...defines.keys()])) {
    const reads = tests.get(name) ?? [];
    const define = defines.get(name)?.[0];
    const { value } = resolve(name);
    const overridable = define?.when === "default";
    const named = overridable && SWITCH_NAME.test(name) && /^[01]$/.test(value);
    if (!roots.has(name) && reads.length === 0 && !named) continue;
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
    switches.set(name, {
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
  for (const [name, entry] of switches) {
    const root = switches.get(resolve(name).root);
    if (root && root !== entry) absorb(root, entry);
  }
  return switches;
}

function absorb(root: Switch, { name, reads }: Switch): void {
  for (const read of reads) root.reads.push(read);
  if (name !== root.name) root.aliases?.push(name);
}

function optionSwitch(
  project: SwitchProject,
  option: At<CmakeOption>,
  tests: At<CmakeTest>[],
  macros: Map<string, Switch>,
): Switch {
  const { name, value, path, line } = option;
  const known = /^(?:on|y(?:es)?|true|\d+)$/i.test(value) || isOff(value);
  const sized = ({ path, line, lines, words }: At<CmakeTest>): SwitchUse => {
    const sources = new Set(words.map((word) => project.fileAt(join(dirname(path), word.replace(/^\$\{\w+\}\//, "")))));
    return { path, line, lines: [...sources].reduce((sum, file) => sum + (file?.lines ?? 0), lines) };
  };
  const dark = known ? isOff(value) : undefined;
  const entry: Switch = { name, kind: "cmake", default: value, dark, path, line, reads: tests.map(sized), aliases: [] };
  const defined = tests.flatMap(({ words }) => words.map((word) => word.replace(/^-D|=.*/g, "")));
  for (const macro of new Set([name, ...defined])) if (macros.has(macro)) absorb(entry, macros.get(macro)!);
  return entry;
}

/** The switches of the preprocessor and of CMake. An option stands in for the macros that it defines. */
export function buildSwitches(project: SwitchProject): Switch[] {
  const macros = macroSwitches(project, readMacros(project));
  const options = new Map<string, At<CmakeOption>>();
  const tests = new Map<string, At<CmakeTest>[]>();
  const scripts = project.files.filter((file) => isCmake(file.path) && file.own && !file.test);
  for (const file of scripts) {
    const read = readCmake(file.text());
    for (const one of read.options) if (!options.has(one.name)) options.set(one.name, { ...one, path: file.path });
    for (const one of read.tests) append(tests, one.name, { ...one, path: file.path });
  }
  const made = Array.from(
    options.values(),
    (option) => optionSwitch(project, option, tests.get(option.name) ?? [], macros),
  );
  const covered = new Set(made.flatMap(({ name, aliases = [] }) => [name, ...aliases]));
  return [...made, ...[...macros.values()].filter(({ name }) => !covered.has(name))];
}
