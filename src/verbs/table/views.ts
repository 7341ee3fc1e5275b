import { PAGING } from "../page.ts";
import type * as results from "../results.ts";
import type { Loaded, Verb } from "../verb.ts";

export const views = {
  report: {
    group: "orient",
    flag: "report",
    summary: "One page of Markdown: modules, most imported files, cycles, central definitions",
    details: "Each section is the head of the verb that its title names.",
    params: {},
    load: (): Loaded<results.ReportResult> => import("../views/report.ts"),
  },
  communities: {
    group: "orient",
    flag: "communities",
    subject: "id",
    summary: "Groups of definitions that call each other more than the rest",
    details:
      "The Louvain method, over the proven calls of the product's code. Communities come largest first; dir holds " +
      "most of one, and its best connected members are shown. With an id, the rows are all of that one's members. " +
      "A <bridge> counts the calls from one community into another, and the 12 largest are shown. Ids change with the code.",
    params: { id: { type: "integer", value: "ID", summary: "One community" }, ...PAGING },
    load: (): Loaded<results.CommunitiesResult> => import("../views/communities.ts"),
  },
  affected: {
    group: "change",
    flag: "affected",
    subject: "items",
    summary: "The tests that reach some files or symbols",
    details:
      "The rows are those of --test-gate, as if all of each item had changed, and the exit status is 0. An item " +
      "is a file, with or without :LINE, a folder or a symbol. reached counts the other definitions affected.",
    params: { items: { type: "list", value: "F|SYM,…", required: true, summary: "Files or definitions" } },
    paged: { key: "tests", rows: 100 },
    effects: ["git"],
    batchable: true,
    load: (): Loaded<results.AffectedResult> => import("../views/affected.ts"),
  },
  exercises: {
    group: "change",
    flag: "exercises",
    subject: "file",
    summary: "The code that a test file reaches",
    details:
      'd is the number of calls from the test. Nearer rows come first, and those with ev="name", which rest on a ' +
      "name alone, last. Code that a test reaches in another process or by reflection is not seen.",
    params: { file: { type: "string", value: "FILE", required: true, summary: "A test file" } },
    paged: { key: "symbols", rows: 40 },
    load: (): Loaded<results.ExercisesResult> => import("../views/exercises.ts"),
  },
  seams: {
    group: "quality",
    flag: "seams",
    summary: "Calls between folders that no test was found to reach",
    details: "bridges counts the proven calls from one folder of the product's code into another, and untested those " +
      "whose caller is a function that --test-gate finds no test for. A test may still get there by reflection or from another " +
      "process. A <seam> is a pair of folders with five of its calls; cp is the callee's place.",
    params: {},
    effects: ["git"],
    paged: { key: "seams", rows: 20 },
    load: (): Loaded<results.SeamsResult> => import("../views/seams.ts"),
  },
} as const satisfies Record<string, Verb>;
