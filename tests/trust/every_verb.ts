// One call of each verb against a small shop, so that a guard can be checked for all of them at once.

import { askByName } from "../../src/verbs/ask.ts";

export const SHOP = {
  "shop/tax.py": 'def tax(price):\n    """The tax on a price."""\n    rate = 0.2\n    return price * rate\n',
  "shop/cart.py": "from shop.tax import tax\n\n\ndef total(price):\n    return price + tax(price)\n",
  "shop/pay.py": "class Payer:\n    def pay(self):\n        return 0\n\n\nclass Card(Payer):\n    pass\n",
  "tests/test_cart.py": "from shop.cart import total\n\n\ndef test_total():\n    assert total(10) == 12\n",
  "README.md": "# Shop\n\nThe cart's `total` adds `tax` to a price.\n",
  "layers": "layer shop = shop/\nlayer tests = tests/\ndeny tests -> shop\n",
  "lint/calls.yaml": "- id: calls\n  language: python\n  message: a call\n  query: (call) @hit\n",
  ".ripwire_notes": "total\t2026-01-01\tSum in order because rounding differs\n",
  ".ripwire_feedback": '{"v":1,"missing":"Who owns the rates","scope":"shop"}\n',
  "context/decisions/cents.md": decision("Hold amounts as cents."),
  "context/decisions/pence.md": decision("Hold amounts as pence."),
  "context/candidate/round.md": decision("Round the tax last.", "status: candidate\n"),
  "context/candidate/guess.md": decision("Guess the rate."),
};

export function decision(pattern, front = "", scope = "shop") {
  return `---\ntype: Metatron Decision\nscope: ${scope}\n${front}---\n\n## Pattern\n${pattern}\n\n## Rationale\nIt broke.\n`;
}

const TASK = "tax on a price";
const RULE = { scope: "shop", rationale: "One place" };

/** Calls that change no file of the user's. */
export const READS = [
  ...["map", "metrics", "deps", "test_gate", "situ", "pr_context", "cochange", "owners", "hotspots", "stray_content"]
    .concat("notes", "decisions", "decisions_check", "quality_delta", "quality_panel", "clones", "flags", "doc_drift")
    .concat("doctor", "scan_skills", "skipped", "routes", "report", "communities", "seams", "dead_code").map((
      verb,
    ) => [verb, {}]),
  ...["callers", "callees", "uses", "impact", "around", "slice", "mentions", "edit_check", "history", "whereis"]
    .concat("find_symbol", "find_referencing_symbols", "safe_delete").map((verb) => [verb, { symbol: "tax" }]),
  ...["find", "for", "pack_task", "recall", "exemplar", "decisions"].map((verb) => [verb, { task: TASK }]),
  ...["expand", "outline", "connect"].map((verb) => [verb, { symbols: ["total", "tax"] }]),
  ...["grep", "regex"].map((verb) => [verb, { pattern: "tax" }]),
  ...["cc.json", "dot", "mermaid", "html"].map((to) => ["export", { to }]),
  ["affected", { items: ["tax"] }],
  ["exercises", { file: "tests/test_cart.py" }],
  ["at", { location: "shop/tax.py:4" }],
  ["path", { ends: ["test_total", "tax"] }],
  ["path_between", { from: "test_total", to: "tax" }],
  ["lego", { type: "Payer" }],
  ["graph_query", { expr: 'callers(name("tax"))' }],
  ["from_trace", { trace: 'Traceback (most recent call last):\n  File "shop/tax.py", line 4, in tax\nTypeError: bad' }],
  ["merge_scout", { refs: ["main", "other"] }],
  ["get_decisions_for_context", { file_path_or_area: "shop", task_description: TASK }],
  ["arch", { file: "layers" }],
  ["arch", { file: "layers", format: "sarif" }],
  ["lint_rules", { folder: "lint" }],
  ["lint_rules", { folder: "lint", format: "sarif" }],
  ["wrap", { agent: "claude", force: true }],
  ["hook", { agent: "claude", input: '{"hook_event_name":"SessionStart"}' }],
  ["scan_skill", { target: "README.md" }],
  ["fetch_body", {}],
  ["batch", { lines: "callers:tax" }],
];

/** Calls that each change a file, in the root or in the home folder. */
export const WRITES = [
  ["note_add", { note: "tax: Rates change because laws do" }],
  ["decision_propose", { pattern: "Keep rates in one file", ...RULE }],
  ["submit_candidate_decision", { pattern: "Log no card numbers", ...RULE }],
  ["decision_from_note", { note: "total" }],
  ["decision_promote", { id: "round" }],
  ["decision_reject", { id: "guess" }],
  ["decision_supersede", { ids: ["pence", "cents"] }],
  ["decision_feedback", { what_was_missing: "How prices are rounded" }],
  ["decisions_from_feedback", {}],
  ["decisions_bootstrap", {}],
  ["quality_baseline", {}],
  ["arch", { file: "layers", baseline: true }],
  ["export", { to: "dot:out/map.dot" }],
  ["index_out", { base: "out/index" }],
  ["replace_symbol_body", { symbol: "tax", new_body: "def tax(price):\n    return 0" }],
  ["insert_before_symbol", { symbol: "tax", text: "LOW = 1" }],
  ["insert_after_symbol", { symbol: "tax", text: "HIGH = 2" }],
  ["rename_symbol", { symbol: "Card", to: "Voucher" }],
  ["install", { agent: "claude" }],
];

/** Gives the shop a second branch, a revert for the bootstrap to find, and an uncommitted change. */
export function withHistory(project) {
  const tax = SHOP["shop/tax.py"];
  project.commit().git(["branch", "other"]);
  project.write({ "shop/tax.py": tax.replace("0.2", "0.3") }).commit("Raise the rate");
  project.write({ "shop/tax.py": tax }).commit('Revert "Raise the rate"');
  return project.write({ "shop/tax.py": tax.replace("0.2", "0.25") });
}

/** Makes the calls in one session. Each gives its `answer` and `notices`, or its `refusal`; any other error is thrown. */
export async function callAll(session, calls) {
  const outcomes = [];
  for (const [verb, given] of calls) {
    try {
      const { result: answer, notices } = await session.request(async (workspace) => {
        const found = verb === "fetch_body" && await askByName(workspace, "find_symbol", { symbol: "tax" });
        return await askByName(workspace, verb, found ? { handle: found.data.symbol.handle } : given);
      });
      outcomes.push({ verb, answer, notices: [...notices, ...answer.notices ?? []] });
    } catch (error) {
      if (error.name !== "Refusal") throw new Error(`${verb} crashed`, { cause: error });
      outcomes.push({ verb, refusal: error.message });
    }
  }
  return outcomes;
}
