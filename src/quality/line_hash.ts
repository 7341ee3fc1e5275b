// The `primaryLocationLineHash` by which GitHub's code scanning follows an alert. Its upload action warns of any value
// but its own: a base-37 hash of the hundred characters from a line's start, blanks aside, and the count of such lines.

const WINDOW = 100;
const END_OF_FILE = "\uffff";

/** Gives the fingerprint of each line of a text, counted from 1. */
export function lineHashesOf(text: string): (line: number) => string {
  const dense = text.replace(/\r\n?/g, "\n").replace(/[ \t]/g, "") + END_OF_FILE;
  const starts = [0, ...Array.from(dense.matchAll(/\n/g), ({ index }) => index + 1)];
  const windows = starts.map((start) => dense.slice(start, start + WINDOW).padEnd(WINDOW, "\0"));
  return (line) => {
    const window = windows[line - 1] ?? "";
    let hash = 0n;
    for (let i = 0; i < window.length; i++) hash = BigInt.asUintN(64, hash * 37n + BigInt(window.charCodeAt(i)));
    return `${hash.toString(16)}:${windows.slice(0, line).filter((other) => other === window).length}`;
  };
}
