// The wire names of the navigate verbs. `../names.ts` says how to read an entry.

const PATH = { chain: "s", from_definition_count: "from_defs", to_definition_count: "to_defs" } as const;
const GREP = { files: "f", hits: "hit", before: "b", match: "m", after: "a" } as const;

export const navigate = {
  expand: { "calls.rows": "c", "types.rows": "c", source: "src" },
  at: { line: "l", ".enclosing": "s" },
  callers: { callers: "s" },
  routes: { routes: "route", url_path: "path", route_name: "name", client_count: "clients", test_count: "tests" },
  callees: { callees: "s" },
  uses: { uses: "u", definition: "def", enclosing_id: "in_id" },
  impact: { dependents: "s", depth: "d" },
  path: PATH,
  path_between: PATH,
  connect: {
    groups: "g",
    "groups.terminals": "t",
    "unconnected.terminals": "t",
    connectors: "s",
    "groups.edges": "e",
    from: "f",
    to: "t",
  },
  lego: { contracts: "iface", members: "m", implementations: "impl" },
  around: { files: "f", symbols: "s", callees: "c" },
  outline: { rows: "o" },
  grep: GREP,
  regex: GREP,
  deps: { files: "f", "cycles.rows": "cycle", import_line: "l" },
  graph_query: { symbols: "s" },
  slice: {
    lines: "s",
    variables: "v",
    variable: "v",
    effect: "k",
    access: "t",
    declaration_line: "b",
    distance: "d",
    from_line: "f",
  },
  from_trace: { frames: "frame" },
  recall: { documents: "doc" },
  mentions: { documents: "doc" },
  exemplar: { ".kind": "kind" },
} as const;
