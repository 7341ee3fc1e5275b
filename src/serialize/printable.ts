// A repository chooses its own names and text, and must not be able to drive the terminal that shows them.

// deno-lint-ignore no-control-regex
const UNPRINTABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff\p{Surrogate}]/gu;
const CONTROL_PICTURES = 0x2400;

/**
 * Text that is safe in XML and on a terminal. CRLF becomes LF; tabs and line breaks stay; any other control character
 * becomes its picture, such as ␛.
 */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, (char) => {
    const code = char.charCodeAt(0);
    return code < 32 ? String.fromCharCode(CONTROL_PICTURES + code) : "\ufffd";
  });
}
