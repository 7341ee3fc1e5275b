// What the standard libraries of the JVM and .NET give back, by a method's name. It is enough to follow our own values
// through collections and streams, and to tell overloads apart.

import { words } from "../common/text.ts";
import { either, EXTERNAL, type External, external, type LibraryResult, NOTHING, type Value } from "../rules.ts";
import { ARRAY, typeNameOf } from "./builtins.ts";

/** .NET spells the same names with a capital. */
function inBothCases<T>(rows: readonly (readonly [T, string])[]): [string, T][] {
  return rows.flatMap(([result, names]) =>
    names.split(" ").flatMap((name): [string, T][] => [[name, result], [name[0].toUpperCase() + name.slice(1), result]])
  );
}

const PASSED_ON = inBothCases<LibraryResult>([
  [
    "receiver",
    "filter filterNot filterNotNull where sorted sortedBy sortedWith sortedByDescending sortBy orderBy thenBy " +
    "orderByDescending distinct distinctBy limit skip take takeWhile drop dropWhile dropLast reversed reverse subList " +
    "clone concat union except plus minus tail onEach append configureAwait orEmpty toMap toMutableMap withFilter",
  ],
  [
    "firsts",
    "stream parallelStream iterator listIterator descendingIterator getEnumerator keySet keys findFirst findAny " +
    "asSequence asEnumerable asReadOnly headOption lastOption collect toListAsync toArrayAsync listAsync",
  ],
  ["lasts", "values"],
  [
    "first",
    "next previous peek peekFirst peekLast poll pollFirst pollLast pop dequeue getFirst getLast removeFirst removeLast " +
    "first last single head firstOrNull lastOrNull singleOrNull firstOrDefault lastOrDefault singleOrDefault " +
    "elementAt nextElement getKey key newInstance cast await getResult result current firstAsync singleAsync " +
    "firstOrDefaultAsync singleOrDefaultAsync findAsync getByIdAsync",
  ],
  [
    "last",
    "get getValue value getOrDefault getOrElse getOrPut getOrNull getOrAdd getValueOrDefault orElse orElseGet " +
    "orElseThrow computeIfAbsent put remove apply invoke call",
  ],
  ["mapped", "map mapNotNull mapIndexed select thenApply"],
  [
    "argument",
    "requireNonNull checkNotNull requireNotNull unmodifiableList unmodifiableSet unmodifiableMap " +
    "unmodifiableCollection synchronizedList copyOf copyOfRange spy",
  ],
]);

const FIXED = new Map(inBothCases([
  [
    "String",
    "toString substring trim strip toLowerCase toUpperCase toLower toUpper toLowerInvariant lowercase uppercase " +
    "replace replaceAll replaceFirst repeat format formatted joinToString mkString getName getSimpleName getMessage " +
    "getCanonicalName getAbsolutePath readLine trimIndent trimMargin stripMargin toExternalForm group nameof",
  ],
  ["int", "size length count indexOf lastIndexOf hashCode getHashCode compareTo ordinal intValue parseInt toInt"],
  ["long", "longValue parseLong currentTimeMillis nanoTime toLong"],
  ["double", "doubleValue parseDouble toDouble"],
  ["float", "floatValue parseFloat toFloat"],
  ["char", "charAt"],
  ["byte", "byteValue"],
  ["short", "shortValue"],
  [
    "boolean",
    "equals equalsIgnoreCase isEmpty isNotEmpty contains containsKey startsWith endsWith hasNext booleanValue " +
    "parseBoolean matches",
  ],
  ["Class", "getClass"],
  ["Path", "toPath"],
  ["File", "toFile"],
]));

const COLLECTED = new Map(inBothCases([
  ["List", "toList toMutableList toSeq toVector"],
  ["Set", "toSet toMutableSet toHashSet"],
  [ARRAY, "toArray toTypedArray"],
]));

const BUILT = new Map(Object.entries({
  asList: "List",
  singletonList: "List",
  emptyList: "List",
  emptySet: "Set",
  emptyArray: ARRAY,
  listOf: "List",
  listOfNotNull: "List",
  mutableListOf: "List",
  arrayListOf: "List",
  List: "List",
  Seq: "Seq",
  Vector: "Vector",
  singleton: "Set",
  setOf: "Set",
  mutableSetOf: "Set",
  arrayOf: ARRAY,
  Some: "Option",
  Option: "Option",
  of: "",
  ofNullable: "Optional",
  sequenceOf: "Sequence",
}));

/** Static methods that give a value of their own type. */
const FACTORY = /^(?:valueOf|now|[pP]arse|of[A-Z]\w+|From[A-Z][a-z]+s)$/;

/** For `Rules.library`. */
export const library: Readonly<Record<string, LibraryResult>> = Object.fromEntries(PASSED_ON);

/** Methods that every object has. */
export const UNIVERSAL: ReadonlySet<string> = words(
  "toString equals hashCode getClass ToString Equals GetHashCode GetType",
);

/** For `Rules.commonMembers`. */
export const commonMembers: ReadonlySet<string> = new Set([
  ...PASSED_ON.map(([name]) => name),
  ...FIXED.keys(),
  ...COLLECTED.keys(),
  ...inBothCases([[
    0,
    "add addAll addRange clear close dispose flush read write writeLine print println forEach foreach flatMap fold " +
    "foldLeft reduce any all exists forall find split join set run accept test let also use copy min max sum zip " +
    "name start tryGetValue insert",
  ]]).map(([name]) => name),
]);

/** The type of a library's field or property, where its name tells. */
export function libraryField({ name, of }: External): Value | undefined {
  if (!of) return undefined;
  const fixed = FIXED.get(name);
  if (fixed) return external(fixed);
  const passed = Object.hasOwn(library, name) && of.args.length > 0 ? library[name] : undefined;
  if (passed === "first" || passed === "last") return of.args.at(passed === "first" ? 0 : -1);
  if (passed === "firsts" || passed === "lasts") return external("", [of.args.at(passed === "firsts" ? 0 : -1)!]);
  if (COLLECTED.has(name)) return external(COLLECTED.get(name)!, of.args);
  return passed === "receiver" ? of : undefined;
}

/** An item of a collection that is built from these values. What `Owner.of` makes of them depends on the owner. */
function itemAmong(args: readonly Value[], owner = "List"): Value {
  const ours = args.filter(({ is }) => is === "instance");
  return ours.length > 1 && /(?:List|Set|Stream)$/.test(owner) ? either(ours) : args[0] ?? NOTHING;
}

/** For `Rules.libraryCall`. */
export function libraryResult({ name, of }: External, args: readonly Value[]): Value | undefined {
  const fixed = FIXED.get(name);
  if (fixed) return external(fixed);
  const [first = NOTHING] = args;
  if (COLLECTED.has(name)) return external(COLLECTED.get(name)!, of?.args);
  if (/^(?:emptyMap|singletonMap|mapOf|mutableMapOf)$/.test(name)) {
    return external("Map", first.is === "external" && first.name === "Pair" ? first.args : args);
  }
  if (name === "entrySet") return external("Set", [external("Entry", of?.args)]);
  if (name === "getBytes" || name === "toByteArray" || name === "byteArrayOf") {
    return external(ARRAY, [external("byte")]);
  }
  if (name === "toCharArray") return external(ARRAY, [external("char")]);
  if (name === "split") return external(ARRAY, [external("String")]);
  if (name === "mock" && first.is === "external") return first.args[0];
  if (name === "stream" && first.is === "external") return external("Stream", first.args);
  if (/^(?:flatMap|SelectMany)$/.test(name)) return first.is === "function" ? first.result() : EXTERNAL;
  if (BUILT.has(name) && !of?.args.length) {
    const spread = first.is === "external" && first.name === ARRAY;
    return external(BUILT.get(name)!, spread ? first.args : [itemAmong(args, name === "of" ? of?.name : undefined)]);
  }
  if (of && of.args.length === 0 && typeNameOf(of) && FACTORY.test(name)) return of;
  // What a library type with no type arguments gives back is the library's.
  const passed = Object.hasOwn(library, name) ? library[name] : undefined;
  if (passed === "argument" || passed === "mapped") return undefined;
  return of && of.args.length === 0 && passed !== "receiver" ? EXTERNAL : undefined;
}
