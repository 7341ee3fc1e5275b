// The text that a call of a standard library's formatting or joining function gives.

import { type Call, HOLE } from "../../frameworks/framework.ts";

export const FORMATTERS =
  /^(?:[Ff]ormat|formatted|[Ss]printf|concat|urljoin|JoinPath|URL|Uri|String|str|toString|to_string|as_str|into)$/;

const PLACEHOLDER = /%(?:\((\w+)\))?[-\d.]*[sdvqi]|\{(\w*)(?:[:!][^{}]*)?\}/g;

/** Undefined when nothing of it is known. */
export function formatted(call: Call): string | undefined {
  // The first text is the receiver, unless that is only the function's class or package.
  const own = call.receiver.text;
  const [first, ...rest] = [...own === undefined ? [] : [own], ...call.args.map(({ text }) => text)];
  if (!/format|printf/i.test(call.name)) {
    // The second argument of these two is a base or a locale, not a part.
    const parts = /^U/.test(call.name) ? [first] : [first, ...rest];
    return parts.some(Boolean)
      ? parts.map((part) => part ?? HOLE).join(call.name === "JoinPath" ? "/" : "")
      : undefined;
  }
  let next = 0;
  return first?.replace(PLACEHOLDER, (_, percent?: string, braced?: string) => {
    const key = percent ?? braced;
    return (!key ? rest[next++] : /^\d+$/.test(key) ? rest[Number(key)] : call.arg(key).text) ?? HOLE;
  });
}
