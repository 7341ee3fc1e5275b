// The tables that SQL in strings defines and uses, and those that a model says it is stored in.

import { blank } from "../../languages/common/text.ts";
import { scanSql } from "../../languages/schema/sql.ts";
import type { Argument, Framework, Wiring } from "../framework.ts";
import { stringsMatching } from "./strings.ts";
import { declared } from "./uses.ts";

const KEYWORDS = String
  .raw`SELECT\s[^;]{1,2000}?\sFROM\s|INSERT\s+INTO\s|UPDATE\s+\S+\s+SET\s|DELETE\s+FROM\s|(?:CREATE|ALTER)\s+TABLE\s`;
/** Prose has these words too, but starts with a capital or has no operator. */
const STATEMENT = new RegExp(
  String.raw`\b(?:${KEYWORDS})|^\W*(?=[^]*[=*(?])(?:${KEYWORDS.replace(/[A-Z]{2,}/g, (word) => word.toLowerCase())})`,
);
const SIGN =
  /(?:SELECT|INSERT|UPDATE|DELETE|TABLE)\s|["'`]\s*(?:select |insert into|update \w+ set|delete from|create table)/;

function storedIn(table: Argument, wiring: Wiring): void {
  if (table.site && table.exactText) wiring.use(table.site, declared(wiring, "table", table.exactText), "link");
}

export const framework: Framework = {
  finish(x) {
    if (!SIGN.test(x.original)) return;
    const { tree } = x;
    for (const node of stringsMatching(x, STATEMENT)) {
      const start = tree.start(node);
      const text = tree.text(node).replace(/\\[nt]|--.*|\\(?=")/g, blank);
      scanSql({ x, text, inside: x.scopeAt(node).def }, start);
    }
  },
  annotations: { "Table|JoinTable": (annotation, _, wiring) => storedIn(annotation.arg("name", 0), wiring) },
  variables: { "__tablename__|db_table": (value, _, wiring) => storedIn(value, wiring) },
};
