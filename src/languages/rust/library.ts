// What the standard library's functions give back, as far as that carries our values along a chain of calls.

import { EXTERNAL, type External, external, type LibraryResult, NOTHING, type Resolver, type Value } from "../rules.ts";

function words(list: string): string[] {
  return list.split(" ");
}

function giving(result: LibraryResult, names: string): [string, LibraryResult][] {
  return words(names).map((name) => [name, result]);
}

/** Library types whose members are those of what they hold. */
export const TRANSPARENT: ReadonlySet<string> = new Set(
  words("Guard MutexGuard RwLockReadGuard RwLockWriteGuard Ref RefMut Lazy LazyLock LazyCell ManuallyDrop Interned"),
);

const CONTAINER = /^(?:Vec|VecDeque|SmallVec|ArrayVec|BinaryHeap|Option|Once(?:Lock|Cell)|\w*(?:Map|Set))$/;

/** The results that the resolver's own table can state. */
export const library: Record<string, LibraryResult> = Object.fromEntries([
  ...giving(
    "receiver",
    "clone cloned copied to_owned to_vec as_ref as_mut as_deref as_deref_mut as_slice as_mut_slice into_boxed_slice " +
      "filter rev skip skip_while take_while step_by chain peekable fuse by_ref inspect inspect_err cycle collect " +
      "collect_vec sorted sorted_by sorted_by_key unique unique_by dedup ok ok_or ok_or_else or or_else map_err " +
      "context with_context transpose split_off upgrade take replace and_modify",
  ),
  ...giving(
    "first",
    "unwrap expect unwrap_or unwrap_or_else unwrap_or_default unwrap_unchecked into_inner get_or_init " +
      "get_or_insert_with or_insert or_insert_with or_default swap_remove deref deref_mut",
  ),
  ...giving("firsts", "keys into_keys recv try_recv"),
  ...giving("lasts", "values values_mut into_values get get_mut entry"),
  ...giving("mapped", "map then"),
  ...giving("unknown", "into try_into parse from_str from_slice from_reader from_value deserialize default transmute"),
]);

/** Methods that give an iterator over the receiver's items, or an option of one. */
const ITEMS = new Set(words(
  "iter iter_mut into_iter par_iter into_par_iter drain next next_back peek first first_mut last last_mut pop pop_front " +
    "pop_back front back find rfind nth min max min_by max_by min_by_key max_by_key reduce exactly_one",
));
/** Methods whose closure gives an option or an iterator of what they give. */
export const FLATTENS: ReadonlySet<string> = new Set(words("and_then filter_map flat_map find_map map_while"));

/** Methods whose result depends on their arguments. */
export const TAKES_VALUES: ReadonlySet<string> = new Set([
  ...FLATTENS,
  ...words("map then then_some zip fold map_or map_or_else unwrap_or unwrap_or_else with"),
]);

/** Names that the library's types have so often that a match by name alone says nothing. */
export const COMMON: ReadonlySet<string> = new Set([
  ...Object.keys(library),
  ...ITEMS,
  ...FLATTENS,
  ...words(
    "len is_empty push push_str insert remove contains contains_key extend clear to_string as_str as_bytes fmt eq ne cmp " +
      "partial_cmp hash is_some is_none is_ok is_err any all count enumerate zip fold for_each flatten join split trim " +
      "starts_with ends_with lines chars bytes read write write_all flush lock send borrow borrow_mut sort retain index " +
      "position sum display path kind start end load store add drop exists file_name reserve truncate append",
  ),
]);

/** What a loop over a library's container gives. */
function itemIn({ name, args }: External): Value {
  return args.length === 2 && name !== "tuple" ? external("tuple", args) : args[0] ?? EXTERNAL;
}

/** The items of any iterable value. */
function itemsOf(r: Resolver, value: Value): Value {
  if (value.is === "parameter") return itemsOf(r, value.bound);
  const iterator = value.is === "instance" ? r.bases(value).find((base) => base.is === "external") : value;
  return iterator?.is === "external" ? itemIn(iterator) : NOTHING;
}

/** What a guard or a lazy value holds, when that is a library's value too. */
export function unguarded(value: External): External {
  const [held] = value.args;
  return TRANSPARENT.has(value.name) && held?.is === "external" ? held : value;
}

function pathCall(name: string, owner: string, [first]: readonly Value[]): Value | undefined {
  if (name === "Some" || name === "Ok") return external(name === "Ok" ? "Result" : "Option", [first ?? NOTHING]);
  if (name === "Err") return NOTHING;
  if (owner === "mem") return /^(?:take|replace)$/.test(name) ? first ?? NOTHING : undefined;
  if (owner === "iter") {
    return name === "once" || name === "repeat"
      ? external("", [first ?? NOTHING])
      : name === "successors"
      ? first
      : NOTHING;
  }
  if (CONTAINER.test(owner)) return external(owner, owner.endsWith("Map") ? [NOTHING, NOTHING] : [NOTHING]);
  if (name === "new" && /^(?:Mutex|RwLock|(?:Ref)?Cell)$/.test(owner)) return external(owner, [first ?? NOTHING]);
  return /^[A-Z]/.test(owner) && /^(?:new|from|default|with_capacity)$/.test(name) && owner !== "Default"
    ? external(owner)
    : undefined;
}

/** The results that depend on more than a name. */
export function libraryCall(r: Resolver, callee: External, args: readonly Value[]): Value | undefined {
  const { name, of } = callee;
  const result = (position: number) => r.call(args[position] ?? NOTHING, [], -1);
  const known = Object.hasOwn(library, name) ? library[name] : undefined;
  if (known === "mapped") return undefined;
  if (FLATTENS.has(name)) return external("", [itemsOf(r, result(0))]);
  if (name === "then_some") return external("Option", args);
  if (name === "fold") return args[0];
  if (name === "map_or" || name === "map_or_else") return result(1);
  if (!of || of.args.length === 0) {
    // Nothing of ours went in, so nothing of ours comes out.
    return pathCall(name, of?.name ?? "", args) ?? (known === "unknown" ? NOTHING : EXTERNAL);
  }
  if (of.name === "Guard" && (name === "unwrap" || name === "expect")) return of.args[0];
  const receiver = unguarded(of);
  if (receiver !== of) return r.call({ ...callee, of: receiver }, args);
  const item = itemIn(receiver);
  if (ITEMS.has(name)) return external("", [item]);
  if (name === "enumerate") return external("", [external("tuple", [EXTERNAL, item])]);
  if (name === "zip") return external("", [external("tuple", [item, itemsOf(r, args[0] ?? NOTHING)])]);
  if (name === "flatten") return external("", [itemsOf(r, item)]);
  if (/^(?:lock|read|write|borrow|borrow_mut)$/.test(name)) return external("Guard", receiver.args);
  if (name === "remove") return receiver.args.length === 2 ? external("Option", [receiver.args[1]]) : item;
  if (name === "get" && receiver.name === "Cell") return item;
  if (known === "first" && item.is === "unknown" && name.startsWith("unwrap_or")) {
    return name === "unwrap_or" ? args[0] : result(0);
  }
  if (known) return undefined;
  // Another method of a standard container may hand out what it holds. Other types' arguments are mostly markers.
  const holds = CONTAINER.test(receiver.name) || /^(?:|slice|Result|Iterator)$/.test(receiver.name);
  return holds && !/^(?:len|count|is_\w+|contains\w*|any|all|join|position|to_string)$/.test(name) ? NOTHING : EXTERNAL;
}
