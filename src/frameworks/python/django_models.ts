// Django's managers, query sets and relations.

import { external } from "../../languages/rules.ts";
import type { Framework } from "../framework.ts";
import { gives, textOf } from "../signatures.ts";

export const framework: Framework = {
  signatures: {
    functions: {
      get_object_or_404: gives.instance,
      "ForeignKey|OneToOneField"(call, r) {
        const to = call.arg(0, "to");
        const named = r.project.named(textOf(to)?.replace(/^.*\./, "") ?? "", 8).filter(({ kind }) => kind === "cls");
        return r.instance(named.length === 1 ? { is: "defs", defs: named, evidence: "type" } : to);
      },
    },
    methods: { QuerySet: { "all|filter|exclude": gives.receiver, "get|first": gives.item } },
    members: { Model: ({ name, owner }) => name === "objects" ? external("QuerySet", [owner]) : undefined },
  },
};
