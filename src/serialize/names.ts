// The wire's short name for each field of a result that has one. A field with no entry keeps its name.
//
// An entry's key is a field's name at any depth, or `parent.field` for that field under one key only (`.field` is the top
// level). `parent.field` wins over `field`, and a verb's entry replaces the shared one with the same key.
//
// `line` is special. With no entry, it joins the `path` beside it as `p="path:line"`, and is `l` where there is no path.

import { change } from "./names/change.ts";
import { memory } from "./names/memory.ts";
import { navigate } from "./names/navigate.ts";
import { orient } from "./names/orient.ts";
import { quality } from "./names/quality.ts";
import { setup } from "./names/setup.ts";
import { tools } from "./names/tools.ts";
import { views } from "./names/views.ts";

/** From a result's field to the wire's name for it. */
export type Names = Readonly<Record<string, string>>;

/** The entries that hold for every verb. */
export const SHARED = {
  // What and where
  name: "n",
  kind: "t",
  path: "p",
  location: "p",
  start_line: "l",
  end_line: "el",
  symbol_name: "sym",
  symbol_names: "sym",
  enclosing: "in",
  ordinal: "i",
  signature: "sig",
  signatures: "sigs",
  siblings: "sibs",
  imported_files: "inc",
  relation: "rel",
  // How it is known
  evidence: "ev",
  provenance: "prov",
  candidate_count: "amb",
  ambiguous_calls: "amb",
  severity: "sev",
  // Measures
  importance: "k",
  complexity: "cx",
  cognitive_complexity: "ccx",
  nesting: "nest",
  line_count: "loc",
  parameter_count: "params",
  fan_in: "in",
  fan_out: "out",
  coupling: "cbo",
  amplification: "amp",
  degree: "deg",
  single_owner: "bf",
  // Counts, which the wire names with a plural
  caller_count: "callers",
  definition_count: "defs",
  document_count: "docs",
  file_count: "files",
  finding_count: "findings",
  group_count: "groups",
  hit_count: "hits",
  // Lists that several verbs hold
  definitions: "def",
  nearest_cases: "c",
  "bodies.rows": "b",
  "decisions.rows": "decision",
  notes: "note",
  "notes.date": "d",
  "note.date": "d",
} as const;

/** The entries of single verbs, by their names in the library. */
export const BY_VERB = {
  ...orient,
  ...navigate,
  ...change,
  ...memory,
  ...quality,
  ...setup,
  ...tools,
  ...views,
} as const;
