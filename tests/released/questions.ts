// What the probe asks of the fixture, in order, as [verb, arguments]. Add a question for each new verb or attribute.

const TOTAL = "shop/cart.py::total";
const task = "sum the prices of a cart";
const rule = { scope: "shop", rationale: "Float totals drifted" };
const each = (verbs, ...variants) => verbs.split(" ").flatMap((verb) => variants.map((args) => [verb, args]));
const symbols = (...names) => names.map((symbol) => ({ symbol }));
const TRACE = 'Traceback (most recent call last):\n  File "/lib/run.py", line 3, in run\n' +
  '  File "/app/shop/cart.py", line 2, in checkout\n  File "/app/shop/money.py", line 900, in lost\n' +
  '  File "/app/shop/cart.py", line 27, in other\nValueError: no price\n';

/** These write every kind of file that users keep. */
export const WRITES = [
  ...each(
    "note_add",
    ...[TOTAL, "rounded", "shop/money.py", "shop/later.py"].map((on) => ({ note: `${on}: a\tnote` })),
  ),
  ["decision_propose", {
    pattern: "Sum prices as cents",
    ...rule,
    confidence: "high",
    source_refs: [TOTAL, "shop/gone.py"],
    keywords: ["money"],
  }],
  ["decision_propose", { pattern: "Never sum floats", ...rule }],
  ["decision_supersede", { ids: ["never-sum-floats", "sum-prices-as-cents"] }],
  ["submit_candidate_decision", { pattern: "Log each checkout", ...rule }],
  ["submit_candidate_decision", { pattern: "Log each checkout", ...rule }],
  ["submit_candidate_decision", { pattern: "Cache every cart", ...rule }],
  ["decision_promote", { id: "log-each-checkout" }],
  ["decision_reject", { id: "cache-every-cart" }],
  ["decision_from_note", { note: "shop/money.py", ...rule }],
  ["decisions", { task, scope: "shop" }],
  ["decision_feedback", (last) => ({ query_id: last.query, ratings: { 1: 9 } })],
  ["decision_feedback", { what_was_missing: "Refunds are negative prices", missing_scope: "shop" }],
  ["quality_baseline", {}],
  ["arch", { file: "layers", baseline: true }],
  ["install", { agent: "claude" }],
];

/** These read those files back. Their answers are compared by value. */
export const READS_OF_STORED = [
  ...each("notes decisions decisions_check quality_delta", {}),
  ["arch", { file: "layers" }],
  ["decisions_from_feedback", {}],
  ["install", { agent: "claude", uninstall: true, dry_run: true }],
];

/** Asked both before and after WRITES. */
export const READS = [
  ...each("map metrics", {}, { top_k: 2 }, { stable: true }, { max_tokens: 300 }),
  ...each("for", { task }, { task: "total" }, { task: "zebra" }, { task, format: "candidates" }, { task, top_k: 1 }),
  ...each("pack_task", { task }, { task, partition: 2 }, { task, budget_tokens: 500 }),
  ...each("recall", { task }, { task, budget_tokens: 60 }),
  ...each("exemplar", { kind: "fn" }, { task }, { task: "zebra cart" }),
  ...each("expand outline", ...[[TOTAL], ["Store", "score"], ["shop/cart.py"]].map((symbols) => ({ symbols }))),
  ...each("expand outline", { symbols: ["audit", "checkout"], max_tokens: 120 }),
  ["at", { location: "shop/cart.py:13" }],
  ...each("callers callees uses impact", ...symbols("total", "checkout", "flush", "DiskStore.save", "rounded")),
  ...each("callers callees uses impact find_symbol find_referencing_symbols", { symbol: TOTAL, limit: 1, offset: 1 }),
  ...each("around find_referencing_symbols find_symbol", ...symbols("Queue.flush", "checkout", TOTAL)),
  ["fetch_body", (last) => ({ handle: /"handle":"(.*?)"/.exec(JSON.stringify(last))[1], start_line: 2, end_line: 3 })],
  ...each(
    "path",
    ...["report,rounded", "rounded,report", "checkout,flush", "checkout,DiskStore.save"].map((ends) => ({
      ends: ends.split(","),
    })),
  ),
  ["path_between", { from: "report", to: "rounded" }],
  ["connect", { symbols: ["report", "checkout", "DiskStore.save", "Queue.flush", "paint"] }],
  ...each("lego", { type: "Store" }, { type: "DiskStore" }, { type: "View" }),
  ...each("grep regex", { pattern: "total" }, { pattern: "total", in: "code", limit: 1 }),
  ...each("deps cochange", {}, { file: "shop/cart.py" }, { limit: 1 }),
  ...each("graph_query", { expr: 'callers(name("flush"),2)' }, { expr: "cx(all,2)", limit: 1 }),
  ...each("slice", { symbol: TOTAL }, { symbol: TOTAL, var: "amount" }, { symbol: TOTAL, var: "amount", flow: "both" }),
  ["from_trace", { trace: TRACE }],
  ...each("mentions history owners whereis edit_check", ...symbols(TOTAL, "fresh"), { symbol: TOTAL, limit: 1 }),
  ...each("edit_check", ...symbols("checkout", "totals"), { symbol: "rounded", new_body: "def rounded():\n    pass" }),
  ["batch", { lines: "callers:total\ncallers:total\ncallers:totl" }],
  ...each("test_gate situ", {}, { files: ["shop/money.py", "pyproject.toml"] }, { limit: 1 }),
  ...each("pr_context", {}, { ref: "left" }),
  ...each("owners hotspots stray_content notes decisions quality_delta clones flags doc_drift skipped", {}, {
    limit: 1,
  }),
  ["stray_content", { kind: "left" }],
  ["merge_scout", { refs: ["left", "right", "squashed"] }],
  ["decisions", { task, scope: TOTAL }],
  ["get_decisions_for_context", { file_path_or_area: "shop", task_description: task }],
  ...each("quality_panel", {}, { preset: "lenient" }),
  ["flags", { symbol: "EXTRA" }],
  ["arch", { file: "layers" }],
  ["lint_rules", { folder: "rules" }],
  ...each("export", { to: "dot" }, { to: "mermaid", impact: TOTAL }, { to: "cc.json" }),
  ...each("wrap", {}, { agent: "claude", force: true }),
  ["scan_skill", { target: "skills/odd/SKILL.md" }],
  ...each("scan_skills decisions_check", {}),
];

/** Asked last, since most change the fixture. */
export const EDITS = [
  ["replace_symbol_body", { symbol: "rounded", new_body: "def rounded(value):\n    return value" }],
  ...each("insert_before_symbol insert_after_symbol", { symbol: "paint", text: "function more() {}" }),
  ["insert_after_symbol", { symbol: "paint", text: "function (", force: true }],
  ...each("decisions_bootstrap notes doctor", {}),
  ["doctor", { agent: "codex" }],
  ["hook", { agent: "claude", input: "{}" }],
  ["export", { to: "dot:graph.dot" }],
  ["index_out", { base: "shared" }],
];
