// MyBatis' mapper files: a statement for each method of an interface.

import { blank } from "../common/text.ts";
import type { Language } from "../language.ts";
import { attributeOf, type Tag, tagsOf, withoutComments } from "../template/tags.ts";
import { declare, define, type Place, use } from "./declared.ts";
import { scanSql } from "./sql.ts";

const STATEMENT = /^(?:select|insert|update|delete|sql|resultMap)$/;

export const language: Language = {
  begin(x) {
    const text = withoutComments(x.original);
    const region = { x, text };
    const tags = tagsOf(text);
    const placeOf = ({ offset, until }: Tag, name: number): Place => ({
      start: offset - 1,
      name,
      body: text.indexOf(">", offset) + 1,
      end: until,
    });
    const root = tags.find(({ name }) => name === "mapper");
    const space = root && attributeOf(root, /^namespace$/);
    if (!root || !space) return;
    const mapper = declare(x, "mapper", define(region, "ns", space.value, placeOf(root, space.start)));
    for (const tag of tags) {
      const id = STATEMENT.test(tag.name) ? attributeOf(tag, /^id$/) : undefined;
      if (id) define(region, "fn", id.value, placeOf(tag, id.start), mapper);
      const other = attributeOf(tag, /^(?:refid|resultMap|extends|select)$/);
      const dot = other?.value.lastIndexOf(".") ?? -1;
      if (other) {
        use(
          x,
          other.start + dot + 1,
          "mapper",
          "call",
          dot < 0 ? space.value : other.value.slice(0, dot),
          other.value.slice(dot + 1),
        );
      }
    }
    scanSql({ x, text: text.replace(/<\/?\w[^<>]*>/g, blank) });
  },
};
