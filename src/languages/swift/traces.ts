// The frames that Swift's runtime, Apple's crash reports and LLDB print, and the symbols in them.

import type { TraceFormat, TraceSymbol } from "../profile.ts";

/** The images of the system, whose functions may share a name with ours. */
const SYSTEM = String.raw`lib(?:system|dyld|objc|dispatch|swift|c\+\+|xpc)\S*|dyld|Core[A-Z]\w+|Foundation|` +
  String.raw`(?:UI|App|Web)Kit\w*|SwiftUI\w*|GraphicsServices|QuartzCore|HIToolbox|CFNetwork|XCTest\w*`;
const IMAGE = String.raw`(?:(?<system>${SYSTEM})|\S.*?)`;
const PLACE = String.raw`(?<path>[^\s()][^()]*?):(?<line>\d+)(?::\d+)?`;
const WRAPPER = /^(?:.* in (?!conformance)|.*\b(?:for|of) |(?:static|specialized|merged|@objc|@nonobjc|<\w+>) )+/;
const ACCESSOR = /^(?:getter|setter|modify|read|didset|willset)$/;

/** The types and the function in a mangled name. One that reuses words cannot be read, and gives none. */
function demangled(symbol: string): string[] {
  const names: string[] = [];
  const part = /([1-9]\d*)/y;
  for (let at = symbol.indexOf("$s") + 2;;) {
    part.lastIndex = at;
    const length = Number(part.exec(symbol)?.[1]);
    if (!length) return symbol[at] === "0" ? [] : /f[cC]$/.test(symbol) ? [...names.slice(1), "init"] : names.slice(1);
    at = part.lastIndex + length;
    names.push(symbol.slice(part.lastIndex, at));
    // After the module, a name that no kind of type follows is the function's, or an initializer's first label.
    if (/[CVOP]/.test(symbol[at] ?? "")) at++;
    else if (names.length > 1) return /f[cC]$/.test(symbol) ? [...names.slice(1, -1), "init"] : names.slice(1);
  }
}

function symbolOf(written: string): TraceSymbol {
  const [, type, selector] = /[-+]\[(\w+)(?:\(\w*\))? ([\w:]+)\]/.exec(written) ?? [];
  if (selector) return { names: [type, selector.split(":")[0]], labels: selector.split(":").slice(0, -1) };
  if (/^_?\$s/.test(written)) return { names: demangled(written) };
  const plain = written.replace(/ in conformance .*| -> .*/, "").replace(WRAPPER, "").replace(/<[^<>]*>/g, "");
  const [, path, labels] = /^([^( ]*)(?:\(((?:\w+:)*)\))?/.exec(plain)!;
  const names = path.split(/\.|::/).filter((name) => /^[\p{L}_]/u.test(name) && !ACCESSOR.test(name));
  return { names: names.map((name) => name.replace("__allocating_", "")), labels: labels?.split(":").slice(0, -1) };
}

function format(name: string, source: string): TraceFormat {
  return { name, pattern: new RegExp(`^${source}$`), symbol: symbolOf };
}

export const formats: readonly TraceFormat[] = [
  format("swift", String.raw`${PLACE}: (?:Fatal error|Assertion failed|Precondition failed)\b.*`),
  format("swift", String.raw`(?:Fatal error|Assertion failed)\b.*: file (?<path>.+), line (?<line>\d+)`),
  format("apple", String.raw`\d+\s+${IMAGE}\s+0x[\da-f]+ (?<name>.+?) \+ \d+(?: \(${PLACE}\))?(?: \[inlined\])?`),
  format("swift", String.raw`\d+ +(?:\[\w+\] +)*(?:0x[\da-f]+ +)?(?<name>.+?)(?: \+ \d+)? in \S+ at ${PLACE}`),
  format(
    "lldb",
    String.raw`(?:\* )?frame #\d+: (?:0x[\da-f]+ )?${IMAGE}\x60(?<name>.+?)(?: \+ \d+| at ${PLACE})?(?: \[\w+\])*`,
  ),
];
