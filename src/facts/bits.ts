// The widths of fields that share a stored word. They follow from the lists that the fields index.

/** The bits that a position in a list takes. */
export function bitsFor(list: { readonly length: number }): number {
  return 32 - Math.clz32(list.length - 1);
}

/** The mask of a field's bits, once it is shifted down. */
export function maskOf(bits: number): number {
  return (1 << bits) - 1;
}

/** Throws when fields outgrow their word, so that a list which has grown too long fails on loading. */
export function assertFits(word: string, bits: number, available = 31): void {
  if (bits > available) throw new Error(`${word} needs ${bits} bits and has ${available}`);
}
