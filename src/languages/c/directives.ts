// `#if` and `#define`, in the languages that have them.

import type { Guard } from "../common/switches.ts";

/** A macro in a condition. */
export interface MacroTest extends Guard {
  /** Whether the guarded lines are compiled when the macro has this value; undefined is not defined. */
  passes(value: number | undefined): boolean;
  /** It is compared with something, as a version or a size is. */
  readonly compared: boolean;
}

export interface Define {
  readonly name: string;
  readonly value: string;
  readonly line: number;
  /** `default` is under an `#ifndef` of its own name, and so can be overridden. */
  readonly when: "always" | "default" | "conditional";
}

/** Set by compilers and systems, not by a project. */
const PLATFORM =
  /^(?:_|[a-z]+\d*k?$|\w+_VERSION(?:_M[AI][JN]OR)?$|WIN(?:32|64|DOWS|API)|(?:\w+_)?BSD$|MAC_OS|TARGET_(?:OS|CPU|IPHONE|RT)_|NET(?:\d|CORE|STANDARD|FRAMEWORK)|UNITY_|ANDROID$|EMSCRIPTEN$|NDEBUG$|BYTE_ORDER$|(?:BIG|LITTLE)_ENDIAN$|SWIFT_PACKAGE$|OPENSSL_(?:NO|VERSION|IS)_|LIBRESSL_|[A-Z\d]+_(?:MAX|MIN)$|MIPSE[BL]$|BIT_ZERO_ON_)/;

const COMPARISONS: Readonly<Record<string, (a: number, b: number) => boolean>> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
};

interface Term extends Pick<MacroTest, "name" | "passes" | "compared"> {
  readonly negated: boolean;
}

const PIECE =
  /(!\s*)?(?:defined\b\s*(?:\(\s*(\w+)\s*\)|(\w+))|\w+\s*\([^()]*\)|([A-Za-z_]\w*)(?:\s*([=!<>]=|[<>])\s*(\w+))?|(\())|(\))|\w+/g;

function termsOf(condition: string): Term[] {
  const terms: Term[] = [];
  const signs = [false];
  for (const [, not, enclosed, bare, name, operator, operand, open, close] of condition.matchAll(PIECE)) {
    const negated = signs.at(-1) !== Boolean(not);
    if (open) signs.push(negated);
    else if (close && signs.length > 1) signs.pop();
    else if (enclosed ?? bare) {
      terms.push({ name: enclosed ?? bare, negated, compared: false, passes: (value) => value !== undefined });
    } else if (name && (!operator || (/^[01]$/.test(operand) && operator[0] !== "<"))) {
      const onWhenZero = COMPARISONS[operator ?? "!="](0, Number(operand ?? 0));
      const passes = (value = 0) => COMPARISONS[operator ?? "!="](value, Number(operand ?? 0)) !== onWhenZero;
      terms.push({ name, negated: negated !== onWhenZero, compared: false, passes });
    } else if (name) {
      terms.push({
        name,
        negated,
        compared: true,
        passes: (value = 0) => COMPARISONS[operator](value, Number(operand)),
      });
    }
  }
  // What is offered as an alternative to platforms, or is not written as a switch, is another platform.
  const platforms = terms.filter(({ name }) => PLATFORM.test(name)).length;
  const listed = platforms > 1 && condition.includes("||");
  return terms.filter(({ name }) => !PLATFORM.test(name) && (!listed || /^[A-Z]+_[A-Z\d_]+$/.test(name)));
}

interface Open {
  /** The name of an `#ifndef` that stands alone. */
  unless?: string;
  /** It only keeps a file from being read twice. */
  once?: boolean;
  /** The tests of the branch being read, which gain its lines. */
  gaining: { lines: number }[];
  /** The tests that every later branch needs to be on. */
  later: { lines: number }[];
  /** The lines of code that came before the branch being read. */
  start: number;
  /** It is the one that gives this macro its default, and so no test of it. */
  own?: MacroTest;
}

const DIRECTIVE = /^\s*#\s*(if|ifdef|ifndef|elif|elseif|elifdef|elifndef|else|endif|define)\b(.*)/s;

/** The tests and the definitions in code without comments, and the words that it uses outside any test. */
export function readDirectives(code: string): { tests: MacroTest[]; defines: Define[]; rest: string } {
  const tests = new Set<MacroTest>();
  const defines: Define[] = [];
  const stack: Open[] = [];
  const rest: string[] = [];
  const lines = code.split("\n");
  const close = (open: Open) => open.gaining.forEach((test) => test.lines += rest.length - open.start);
  for (let i = 0; i < lines.length; i++) {
    const line = i + 1;
    let [, word, text] = DIRECTIVE.exec(lines[i]) ?? [];
    if (word !== "define") {
      while (word && /\\\s*$/.test(text) && i + 1 < lines.length) text = text.replace(/\\\s*$/, " ") + lines[++i];
    }
    if ((!word || word === "define") && lines[i].trim() !== "") rest.push(lines[i]);
    if (!word) continue;
    const top = stack.at(-1);
    if (word === "define") {
      const [, name, value] = /^\s*(\w+)(?![\w(])(.*)/s.exec(text) ?? [];
      if (!name) continue;
      const defaults = top?.unless === name;
      if (defaults && top.own) tests.delete(top.own);
      if (defaults && (value.trim() === "" || /_H(?:PP)?_*$|INCLUDED/.test(name))) top.once = true;
      const always = stack.every((open) => open.once || (defaults && open === top));
      const when = !always ? "conditional" : defaults ? "default" : "always";
      if (!(defaults && top.once)) defines.push({ name, value: value.trim().replace(/^\((.*)\)$/, "$1"), line, when });
      continue;
    }
    const opens = word.startsWith("if");
    if (!opens && !top) continue;
    const open: Open = opens ? { gaining: [], later: [], start: 0 } : top!;
    if (opens) stack.push(open);
    else close(open);
    if (word === "endif") stack.pop();
    const condition = word.endsWith("ndef") ? `!defined ${text}` : word.endsWith("def") ? `defined ${text}` : text;
    const terms = word === "else" || word === "endif" ? [] : termsOf(condition);
    const made = terms.map(({ name, passes, compared }) => ({ name, line, lines: 0, passes, compared }));
    for (const test of made) tests.add(test);
    // Of `A || B`, neither alone keeps the lines dark.
    const alone = !condition.includes("||");
    open.gaining = [...open.later, ...made.filter((_, at) => !terms[at].negated && (alone || terms.length > 1))];
    if (!condition.includes("&&")) open.later.push(...made.filter((_, at) => terms[at].negated));
    open.unless = opens ? /^\s*!\s*defined\s*\(?\s*(\w+)\s*\)?\s*$/.exec(condition)?.[1] : undefined;
    open.own = made[0];
    open.start = rest.length;
  }
  return { tests: [...tests], defines, rest: rest.join("\n") };
}

/** Whether a file can define macros from outside the code. */
export function isBuildScript(path: string): boolean {
  return /(?:^|\/)(?:(?:GNU)?[Mm]akefile[^/]*|CMakeLists\.txt|meson\.build|BUILD|SCons\w+|setup\.py|build\.rs|Package\.swift|binding\.gyp)$|\.(?:mk|cmake|ac|m4|in|bazel|bzl|gni?|props|targets|(?:cs|vcx|pbx)proj|xcconfig)$/
    .test(path);
}
