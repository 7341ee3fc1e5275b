// The texts that PHP's own functions give, as far as URLs are built with them.

import { type Framework, HOLE } from "../framework.ts";

export const texts: NonNullable<Framework["texts"]> = {
  "implode|join"({ args: [separator, list], receiver }) {
    const glue = separator?.exactText;
    if (receiver.given || glue === undefined || !list || list.items.length < 2) return undefined;
    return list.items.map(({ text }) => text ?? HOLE).join(glue);
  },
  "trim|ltrim|rtrim"({ name, args: [given, characters] }) {
    const text = given?.text;
    if (characters?.text !== "/") return text;
    return text?.replace(name === "trim" ? /^\/+|\/+$/g : name === "ltrim" ? /^\/+/ : /\/+$/, "");
  },
};
