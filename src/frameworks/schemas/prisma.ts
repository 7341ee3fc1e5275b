// Prisma's client: `prisma.user.findMany({ where: { email } })` calls the model `User` and reads its field `email`.

import type { Role } from "../../base/model.ts";
import type { Node } from "../../facts/tree.ts";
import { external, type Resolver, type Value } from "../../languages/rules.ts";
import { filedName, use } from "../../languages/schema/declared.ts";
import { offers } from "../../languages/template/context.ts";
import type { LibraryCall } from "../signatures.ts";
import type { Framework } from "../framework.ts";
import { Source } from "../templates/source.ts";

const QUERY =
  /^(?:find(?:Many|(?:First|Unique)(?:OrThrow)?)|count|aggregate|groupBy|upsert|(?:create|update|delete)(?:Many(?:AndReturn)?)?)$/;
const SIGN =
  /(?:[pP]risma\w*|\b(?:db|tx|client))\s*\.\s*\w+\s*\.\s*(?:find|create|update|delete|upsert|count|aggregate|groupBy)/;
const CLIENT = /(?:prisma\w*|\b(?:db|tx|client))$/i;
/** Keys that hold more of the same model's fields. Any other key is a field. */
const CLAUSE =
  /^(?:where|select|include|omit|orderBy|cursor|data|create|update|connect|connectOrCreate|some|every|none|is|isNot|AND|OR|NOT|_\w+)$/;

function fields(source: Source, given: Node, path: readonly string[], role: Role, depth: number): void {
  const { x, reader } = source;
  const form = reader.form(reader.unwrap(given));
  for (const member of form?.is === "collection" && depth < 10 ? form.members : []) {
    const [[key, value] = []] = source.pairs([member]);
    if (key === undefined) fields(source, member, path, role, depth + 1);
    else if (CLAUSE.test(key)) {
      fields(
        source,
        value!,
        path,
        /^(?:data|create|update)$/.test(key) ? "write" : key === "where" ? "read" : role,
        depth + 1,
      );
    } else if (depth > 0) {
      use(x, x.tree.start(member), "model", role, ...path, key);
      fields(source, value!, [...path, key], role, depth + 1);
    }
  }
}

/** A query gives a promise of its model, or of a list of them. */
function result({ name, callee }: LibraryCall, r: Resolver): Value | undefined {
  const models = callee.of?.of?.name === "PrismaClient"
    ? offers(r.project, "model", filedName("model", callee.of.name))
    : [];
  if (models.length !== 1) return undefined;
  const one = r.instance(r.evaluate(models[0].unit, models[0].expr));
  return external("Promise", [name === "findMany" ? external("Array", [one]) : one]);
}

export const framework: Framework = {
  signatures: { functions: { "findMany|find(?:First|Unique)(?:OrThrow)?|upsert": result } },
  finish(x, reader) {
    if (!SIGN.test(x.original)) return;
    const { tree } = x;
    const source = new Source(x, reader);
    for (const { receiver, args } of source.calls(QUERY)) {
      const [client, model] = x.rule(receiver).member?.map((part) => tree.child(receiver, part)) ?? [];
      if (!model || !CLIENT.test(tree.text(client))) continue;
      use(x, tree.start(model), "model", "call", tree.text(model));
      fields(source, args[0] ?? 0, [tree.text(model)], "read", 0);
    }
  },
};
