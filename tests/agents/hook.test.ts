import { ask } from "../../src/verbs/ask.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const TAX = "def tax(price):\n    return price\n\n\nclass Till:\n    def ring(self):\n        return 1\n";
const SHOP = {
  "shop/tax.py": TAX,
  "shop/cart.py": "from shop.tax import tax, Till\n\n\ndef total(price):\n    Till().ring()\n    return tax(price)\n",
};
const EDIT = {
  hook_event_name: "PostToolUse",
  session_id: "s",
  tool_name: "Edit",
  tool_input: { file_path: "shop/tax.py" },
};

async function reply(project, event = EDIT, agent = "claude") {
  const answer = await project.request((workspace) => ask(workspace, "hook", { agent, input: JSON.stringify(event) }));
  return JSON.parse(answer.document);
}
const told = async (...call) => (await reply(...call)).hookSpecificOutput?.additionalContext;

Deno.test("a hook tells each agent, once, of the call that its edit broke", async () => {
  using project = new Project(SHOP).commit().write({ "shop/tax.py": TAX.replace("(price)", "(price, region)") });
  const broken = /Your change to tax breaks:\n {2}shop\/cart.py:6 in total: .*region/;
  assert.match(await told(project), broken);
  assert.deepEqual(await reply(project), {});
  assert.match(await told(project, { ...EDIT, agent_id: "helper" }), broken);
  const patch = { command: "*** Begin Patch\n*** Update File: tax.py\n@@\n*** End Patch" };
  const path = `${project.root}/shop/tax.py`;
  const events = {
    codex: { tool_name: "apply_patch", tool_input: patch, cwd: `${project.root}/shop` },
    gemini: { hook_event_name: "AfterTool", tool_name: "replace" },
    copilot: { tool_name: "multi_replace_string_in_file", tool_input: { replacements: [{ filePath: path }] } },
  };
  for (const [agent, event] of Object.entries(events)) {
    assert.match(await told(project, { ...EDIT, ...event, session_id: agent }, agent), broken);
  }
  const cursor = { ...EDIT, hook_event_name: "postToolUse", tool_name: "Write", session_id: "cursor" };
  assert.match((await reply(project, cursor, "cursor")).additional_context, broken);
});

Deno.test("a hook names the uses of what an edit removed", async () => {
  using project = new Project(SHOP).commit().write({
    "shop/tax.py": TAX.replace("tax", "duty").replace("ring", "sound"),
  });
  const text = await told(project);
  assert.match(text, /tax breaks:\n {2}shop\/cart.py:6/);
  assert.match(text, /ring is gone, and these may still use it:\n {2}shop\/cart.py:5/);
});

Deno.test("a hook gives the notes and decisions on what was touched, and no others", async () => {
  using project = new Project(SHOP).commit();
  await project.ask("note_add", { note: "tax: rounds down, because the law does" });
  await project.ask("note_add", { note: "Till.ring: untouched, because it is" });
  await project.ask("decision_propose", { pattern: "Keep rates in one table", scope: "shop", rationale: "Audits" });
  project.commit().write({ "shop/tax.py": TAX.replace("return price", "return 2 * price") });
  const text = await told(project);
  assert.match(text, /rounds down[^]*Keep rates in one table/);
  assert.doesNotMatch(text, /untouched|breaks/);
});

Deno.test("a hook is silent otherwise", async () => {
  using project = new Project(SHOP).commit();
  for (const text of [TAX.replace("(price)", "(price, region=0)"), TAX.replace("def tax(price):", "def (((:")]) {
    assert.deepEqual(await reply(project.write({ "shop/tax.py": text })), {});
  }
  project.write({ "shop/tax.py": "" });
  const others = [{ tool_name: "Read" }, { hook_event_name: "PreToolUse" }, { hook_event_name: "SessionStart" }];
  for (const event of [...others, { tool_input: null }, { tool_input: { file_path: "../elsewhere/a.py" } }]) {
    assert.deepEqual(await reply(project, { ...EDIT, ...event }), {});
  }
});
