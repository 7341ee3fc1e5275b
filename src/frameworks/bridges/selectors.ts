// How an Objective-C selector and a Swift name with its labels are matched. Both are reduced to a signature: the name
// with its first label, less a `With`, and then the first word of each other label.

const WORD = /[A-Z]+s?(?![a-z])|[A-Z]?[a-z\d]+/g;
/** Swift leaves out the words at the end of a name that repeat its parameter's type. */
const MOST_OMITTED = 3;

function wordsOf(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase());
}

function signature(head: readonly string[], labels: readonly string[]): string {
  const rest = labels.slice(1).map((label) => wordsOf(label)[0] ?? "");
  return `${head.filter((word) => word !== "with").join("_")}(${labels.length}${
    rest.map((word) => ` ${word}`).join("")
  })`;
}

/** The signature of a Swift function or call. A label without letters, as `_` is, stands for none. */
export function swiftSignature(name: string, labels: readonly string[]): string {
  return signature([...wordsOf(name), ...wordsOf(labels[0] ?? "")], labels);
}

/** A selector's name and labels, less the error that Swift throws instead. */
function partsOf(selector: string): { head: string[]; labels: string[] } {
  const pieces = selector.replace(/AndReturnError:$|(?<=:)error:$/, "").split(":");
  return { head: wordsOf(pieces[0]), labels: pieces.slice(0, -1) };
}

/** The signature that the Swift method behind a selector has. */
export function selectorSignature(selector: string): string {
  const { head, labels } = partsOf(selector);
  return signature(head, labels);
}

/** The other signatures by which Swift may call a method: with words omitted, a trailing closure, or `await`. */
export function shortSignatures(selector: string, factoryOf = ""): string[] {
  const { head: written, labels } = partsOf(selector);
  // A class method that starts with the end of its class's name is an initializer.
  const made = written.findLastIndex((_, at) => factoryOf.toLowerCase().endsWith(written.slice(0, at + 1).join("")));
  const names = made < 0 ? [written] : [written, ["init", ...written.slice(made + 1)]];
  const heads = names.flatMap((name) =>
    name.map((_, at) => name.slice(0, name.length - at)).slice(0, labels.length > 0 ? MOST_OMITTED + 1 : 1)
  );
  const lists = labels.length > 1 ? [labels, [...labels.slice(0, -1), ""]] : [labels];
  if (/completion|reply/i.test(labels.at(-1) ?? "")) lists.push(labels.slice(0, -1));
  return heads.flatMap((head) => lists.map((list) => signature(head, list)));
}
