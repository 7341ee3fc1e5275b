// The platforms' own types under one spelling, Java's, and which of them can be passed for which.

import type { Value } from "../rules.ts";

/** The name of every array's type. Its argument is the element. */
export const ARRAY = "Array";

/** A closure's value has one parameter, named this and then how many it really takes. */
export const CLOSURE = "closure of ";

/** Each can be passed for those after it. */
const NUMBERS = ["byte", "short", "int", "long", "float", "double", "decimal"];
const MAX_ARITY = 16;
const PRIMITIVES = new Set([...NUMBERS, "char", "boolean", "uint", "ulong", "ushort", "sbyte"]);
const UNBOXED = new Map(Object.entries({
  Byte: "byte",
  Short: "short",
  Integer: "int",
  Long: "long",
  Float: "float",
  Double: "double",
  Character: "char",
  Boolean: "boolean",
}));
const SPELLINGS = new Map([
  ...UNBOXED,
  ...Object.entries({ Int: "int", Char: "char", Any: "Object", AnyRef: "Object", Unit: "void" }),
  ...Object.entries({ bool: "boolean", string: "String", object: "Object" }),
]);

/** The ancestors, nearest first, that a library type's name does not give away. */
const ANCESTORS = new Map(
  Object.entries({
    String: "CharSequence Comparable Serializable IEnumerable ReadOnlySpan IComparable",
    StringBuilder: "Appendable CharSequence",
    StringBuffer: "Appendable CharSequence",
    Array: "Serializable IList IReadOnlyList ICollection IReadOnlyCollection IEnumerable Span ReadOnlySpan Memory",
    List: "MutableList IList IReadOnlyList Collection ICollection Seq Iterable IEnumerable",
    Set: "Collection Iterable IEnumerable",
    Deque: "Queue Collection Iterable",
    Collection: "Iterable IEnumerable",
    Dictionary: "IDictionary IReadOnlyDictionary IEnumerable",
    Writer: "TextWriter Appendable Closeable",
    Reader: "TextReader Readable Closeable",
    Class: "Type",
    Exception: "Throwable",
    Error: "Throwable",
    BigDecimal: "Number",
    BigInteger: "Number",
  }).map(([name, ancestors]) => [name, ancestors.split(" ")]),
);
/** Library types that no other type derives from. */
const FINAL = new Set([ARRAY, "String", "Class", "StringBuilder", "Pattern", "URL", "URI", ...UNBOXED.keys()]);

/** Java's name for a built-in type of Kotlin, Scala or C#. */
export function builtinName(written: string): string | undefined {
  return SPELLINGS.get(written);
}

/** The type of a number, by how it is written. */
export function numberType(text: string): string {
  if (/^0[xb]/i.test(text)) return /l$/i.test(text) ? "long" : "int";
  const suffix = { l: "long", f: "float", d: "double", m: "decimal" }[text.slice(-1).toLowerCase()];
  return suffix ?? (/[.e]/i.test(text) ? "double" : "int");
}

/** The name of a library value's type; empty when the name is only that of the variable or function that gave it. */
export function typeNameOf(value: Value): string {
  if (value.is !== "external" || value.of) return "";
  return PRIMITIVES.has(value.name) || /^(?:null$|[A-Z][^_]*[a-z][^_]*$|UR[LI]$|UUID$)/.test(value.name)
    ? value.name
    : "";
}

/** The type of arithmetic on two values. */
export function promoted(a: Value, b: Value): string | undefined {
  const names = [a, b].map(typeNameOf).map((name) => UNBOXED.get(name) ?? name);
  if (names.includes("String")) return "String";
  if (names.includes("boolean")) return "boolean";
  if (!names.every((name) => PRIMITIVES.has(name))) return undefined;
  return NUMBERS[Math.max(NUMBERS.indexOf("int"), ...names.map((name) => NUMBERS.indexOf(name)))];
}

function primitiveFit(given: string, expected: string): number {
  if (given === expected) return 3;
  const [from, to] = [given === "char" ? "short" : given, expected].map((name) => NUMBERS.indexOf(name));
  // A literal narrows in C#, Kotlin and Scala, but only when nothing else fits.
  return from >= 0 && to > from ? 2.9 - (to - from) / 10 : -1;
}

function libraryFit(given: string, expected: string): number {
  const unboxed = UNBOXED.get(given);
  if (PRIMITIVES.has(expected)) {
    // A box is passed as an object before it is unboxed.
    return unboxed ? primitiveFit(unboxed, expected) / 4 : primitiveFit(given, expected);
  }
  if (unboxed || PRIMITIVES.has(given)) {
    if (UNBOXED.get(expected) === given) return 2;
    return /^(?:Number|I?Comparable|Serializable)$/.test(expected) && (unboxed ?? given) !== "boolean" ? 1.5 : -1;
  }
  if (FINAL.has(expected)) return -1;
  if (given.endsWith(expected)) return 2.5;
  const family = ANCESTORS.get(given) ?? ANCESTORS.get(/[A-Z][a-z]+$/.exec(given)?.[0] ?? "");
  const distance = family?.indexOf(expected) ?? -1;
  return distance >= 0 ? 2.2 - distance / 10 : FINAL.has(given) ? -1 : 0;
}

/** How many parameters a function type or a library's functional interface has. */
function arityOf(type: Value): number | undefined {
  if (type.is === "function") {
    let count = 0;
    while (count < MAX_ARITY && type.parameter(count).is !== "unknown") count++;
    return count;
  }
  const name = typeNameOf(type);
  if (/^(?:Runnable|Callable|Action|\w*Supplier)$/.test(name)) return 0;
  if (/^(?:Bi[A-Z]\w+|BinaryOperator|Comparator)$/.test(name)) return 2;
  return /^(?:Function|Consumer|Predicate|UnaryOperator)$/.test(name) ? 1 : undefined;
}

function functionFit(given: Value & { is: "function" }, parameter: Value): number {
  if (parameter.is === "instance") return parameter.type.kind === "iface" ? 1 : -1;
  const mark = given.parameter(0);
  const expected = arityOf(parameter);
  if (expected === undefined) return 1;
  return mark.is === "external" && mark.name.startsWith(CLOSURE) && mark.name !== CLOSURE + expected ? -1 : 2;
}

/** How well an argument suits a parameter, as `Rules.fits` asks. */
export function fits(argument: Value, parameter: Value): number | undefined {
  if (argument.is === "parameter" && parameter.is === "parameter" && argument.name === parameter.name) return 3;
  const given = typeNameOf(argument);
  const expected = typeNameOf(parameter);
  if (given === "null") return PRIMITIVES.has(expected) ? -1 : expected === "Object" ? 0 : 1;
  const closed = PRIMITIVES.has(expected) || FINAL.has(expected);
  if (argument.is === "function") return closed ? -1 : expected === "Object" ? 0 : functionFit(argument, parameter);
  if (expected === "Object" || (parameter.is === "parameter" && parameter.bound.is === "unknown")) {
    return given === "Object" ? 3 : given || argument.is !== "external" ? 0.9 : 0;
  }
  if (parameter.is === "parameter") return argument.is === "instance" ? 1 : fits(argument, parameter.bound);
  if (argument.is === "parameter") return closed ? -1 : undefined;
  if (argument.is === "instance") return closed ? -1 : undefined;
  if (argument.is !== "external" || !given) return 0;
  if (parameter.is !== "external") return parameter.is === "instance" || FINAL.has(given) ? -1 : 0;
  if (!expected) return 0;
  if (given === "Object") return -1;
  if (given !== expected) return libraryFit(given, expected);
  const [held, holds] = [argument.args[0], parameter.args[0]];
  if (given !== ARRAY || !held || !holds) return 3;
  if (PRIMITIVES.has(typeNameOf(held)) && typeNameOf(held) !== typeNameOf(holds)) return -1;
  const elements = fits(held, holds) ?? 0;
  return elements < 0 ? -1 : 2 + elements / 3;
}
