// Enough of WebAssembly's binary format for a few short functions. Every constant and offset fits in one byte.

export type Code = number[];

export const [EQUAL, BELOW, ADD, SUBTRACT, LEFT, RIGHT, IS_ZERO] = [0x46, 0x49, 0x6a, 0x6b, 0x74, 0x76, 0x45];
const [I32, IF, END] = [0x7f, [0x04, 0x40], 0x0b];

export const argument = (place: number): Code => [0x20, place];
export const constant = (value: number): Code => [0x41, value];
export const load = (address: Code, word = 0): Code => [...address, 0x28, 2, word * 4];
export const store = (address: Code, word: number, value: Code): Code => [...address, ...value, 0x36, 2, word * 4];
export const when = (condition: Code, ...steps: Code[]): Code => [...condition, ...IF, ...steps.flat(), END];
/** Functions are numbered in order, the imported ones first. */
export const call = (number: number, ...values: Code[]): Code => [...values.flat(), 0x10, number];
/** The one global of a module. */
export const COUNTER: Code = [0x23, 0];
export const setCounter = (value: Code): Code => [...value, 0x24, 0];

/** How many 32-bit integers a function takes, and how many it returns. */
export type Signature = readonly [takes: number, returns: number];

export interface Assembly {
  readonly memory: WebAssembly.Memory;
  readonly counter: WebAssembly.Global;
  readonly imports: readonly (readonly [Signature, CallableFunction])[];
  readonly functions: readonly (readonly [Signature, Code])[];
}

const varying = (count: number): Code => count < 0x80 ? [count] : [count & 0x7f | 0x80, ...varying(count >> 7)];
const list = (items: readonly Code[]): Code => [items.length, ...items.flat()];
const sized = (bytes: Code): Code => [...varying(bytes.length), ...bytes];
const name = (text: string | number): Code => sized([...new TextEncoder().encode(`${text}`)]);
const section = (id: number, items: readonly Code[]): Code => [id, ...sized(list(items))];
const integers = (count: number): Code => sized(Array(count).fill(I32));

/** Every function of an assembly, by its number, in the form that a table of functions takes. */
export function assemble({ memory, counter, imports, functions }: Assembly): (() => void)[] {
  const all = [...imports, ...functions];
  const bytes = Uint8Array.from([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, all.map(([[takes, returns]]) => [0x60, ...integers(takes), ...integers(returns)])),
    ...section(2, [
      [...name(""), ...name("memory"), 2, 0, 0],
      [...name(""), ...name("counter"), 3, I32, 1],
      ...imports.map((_, i) => [...name(""), ...name(i), 0, i]),
    ]),
    ...section(3, functions.map((_, i) => [imports.length + i])),
    ...section(7, all.map((_, i) => [...name(i), 0, i])),
    ...section(10, functions.map(([, code]) => sized([0, ...code, END]))),
  ]);
  const given = { memory, counter, ...Object.fromEntries(imports.map(([, imported], i) => [i, imported])) };
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { "": given });
  return all.map((_, i) => exports[i] as () => void);
}
