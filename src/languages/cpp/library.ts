// What the standard library's containers and pointers hold, and which of its types convert to which.

import { words } from "../common/text.ts";
import { type External, external, NOTHING, type Value } from "../rules.ts";

const POINTER = /(?:_ptr|Ptr|ptr|iterator|^optional|^expected|Or)$/;
const MAP = /[mM]ap$/;
const INTEGER = /^(?:(?:un)?signed|short|int|long|char$|uint(?=\w*_t)|s?size_t|ptrdiff_t|bool)[\w ]*$/;
const FLOAT = /^(?:float|double|long double)$/;
const TEXT = /^(?:char\*|w?string|string_view|basic_string)$/;
/** Types that convert to others of their family, numbers first, and to no other family. */
const FAMILIES = [INTEGER, FLOAT, TEXT, /stream$/, /^va_list$/];

/** Methods that most types of the library have. On a receiver of unknown type they get no edge. */
export const COMMON_MEMBERS: ReadonlySet<string> = words(
  "begin end cbegin cend rbegin rend size length empty clear data c_str str at front back find count insert erase",
  "push_back pop_back emplace emplace_back push pop top reserve resize swap get reset release first second substr",
  "append assign compare lock unlock load store wait join what value open close read write flush",
);

/** An item of a container, as a loop or an iterator gives it. */
export function itemOf({ name, args }: External): Value {
  return MAP.test(name) && args.length > 1
    ? external("pair", args.slice(0, 2))
    : args[0] ?? (TEXT.test(name) ? external("char") : NOTHING);
}

/** What `[]` gives. */
export function indexed(container: External): Value {
  return MAP.test(container.name) ? container.args[1] ?? NOTHING : container.args[0] ?? dereferenced(container);
}

/** What `*` and `->` reach. A plain pointer to a container is taken for the container. */
export function dereferenced(value: External): Value {
  if (value.name.endsWith("*")) return external(value.name.slice(0, -1));
  if (!POINTER.test(value.name)) return value;
  // A container's own `iterator` type does not say what the container holds.
  return value.args[0] ?? NOTHING;
}

/** What a library's function or method gives back, where that is worth knowing. */
export function libraryResult({ name, of }: External, args: readonly Value[]): Value | undefined {
  if (/^(?:move|forward|min|max|c?ref|addressof|as_const|next|prev|exchange)$/.test(name) && !of?.args.length) {
    return args[0];
  }
  if (/^(?:c_str|data)$/.test(name) && !of?.args.length) return external("char*");
  if (/^(?:size|length|strlen)$/.test(name)) return external("size_t");
  if (/^(?:str|substr|to_string|string)$/.test(name)) return external("string");
  if (!of?.args.length) return /^(?:get|c?r?begin)$/.test(name) ? NOTHING : undefined;
  if (/^(?:c?r?(?:begin|end)|find|(?:lower|upper)_bound|erase)$/.test(name)) return external("iterator", [itemOf(of)]);
  if (/^(?:front|back|top|get|release|value|value_or|load|data|emplace_back)$/.test(name)) return of.args[0];
  return name === "at" ? indexed(of) : name === "lock" ? of : undefined;
}

/** How well an argument suits a parameter, where C++'s conversions say more than the names of the types do. */
export function fits(argument: Value, parameter: Value): number | undefined {
  if (parameter.is === "parameter") return 1.5;
  if (argument.is === "instance" && parameter.is === "external") {
    if (argument.type.kind === "enum") return INTEGER.test(parameter.name) ? 1 : -1;
    if (parameter.name === "bool" || parameter.name === "void*") return 0;
    return [INTEGER, FLOAT, TEXT].some((family) => family.test(parameter.name)) ? -1 : undefined;
  }
  if (argument.is !== "external" || argument.name === "") return undefined;
  // A constructor may convert it.
  if (parameter.is === "instance") return parameter.type.kind === "enum" ? -1 : 0.5;
  if (parameter.is !== "external") return undefined;
  if (argument.name === parameter.name) return 3;
  const [from, to] = [argument, parameter].map(({ name }) => FAMILIES.findIndex((family) => family.test(name)));
  if (from < 0 || to < 0) return undefined;
  if (from === to) return parameter.name === "char*" ? -1 : parameter.name === "bool" ? 1 : 2;
  return from < 2 && to < 2 ? 1 : -1;
}
