// The SDK's client against a real server: the built executable when one is named, and otherwise the source.

import * as second from "@modelcontextprotocol/client";
import * as secondStdio from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { fileURLToPath } from "node:url";

const built = Deno.env.get("RIPWIRE_EXECUTABLE_UNDER_TEST");
const CLI = fileURLToPath(new URL("../../cli.ts", import.meta.url));

/** How to start ripwire in a project's folder. */
export function launch(project, args, env = {}) {
  return {
    command: built ?? Deno.execPath(),
    args: built ? args : ["run", "-q", "-A", CLI, ...args],
    cwd: project.root,
    env: { ...Deno.env.toObject(), RIPWIRE_CACHE_DIR: project.cache, RIPWIRE_MCP_TOKEN: "", ...env },
  };
}

export function spawn(project, args, env) {
  const { command, ...options } = launch(project, args, env);
  return new Deno.Command(command, { ...options, stdin: "piped", stdout: "piped", stderr: "piped" }).spawn();
}

/** Connects the SDK's first client or, given a revision to pin, its second. */
async function connect(transport, pin) {
  const identity = { name: "test", version: "0" };
  const client = pin ? new second.Client(identity, { versionNegotiation: { mode: { pin } } }) : new Client(identity);
  await client.connect(transport);
  const call = (name, args = {}, options) =>
    client.callTool({ name, arguments: args }, ...pin ? [options] : [undefined, options]);
  const text = async (name, args) => {
    const result = await call(name, args);
    if (result.isError) throw new Error(`${name}: ${result.content[0].text}`);
    return result.content[0].text;
  };
  const json = async (name, args) => JSON.parse(await text(name, args));
  return { client, call, text, json, [Symbol.asyncDispose]: () => client.close() };
}

export function overStdio(project, args = ["."], pin) {
  const Transport = pin ? secondStdio.StdioClientTransport : StdioClientTransport;
  return connect(new Transport(launch(project, [...args, "--mcp"])), pin);
}

/** Starts `--listen` on a free loopback port. */
export async function listening(project, args = [], env = {}) {
  const child = spawn(project, [".", "--listen=0", ...args], env);
  const errors = child.stderr.getReader();
  const said = new TextDecoder().decode((await errors.read()).value);
  const address = /http:\S+\/mcp/.exec(said);
  if (!address) throw new Error(said);
  const url = new URL(address[0]);
  return {
    url,
    connect(token, pin) {
      const headers = token ? { authorization: `Bearer ${token}` } : {};
      const Transport = pin ? second.StreamableHTTPClientTransport : StreamableHTTPClientTransport;
      return connect(new Transport(url, { requestInit: { headers } }), pin);
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await Promise.all([child.status, child.stdin.close(), child.stdout.cancel(), errors.cancel()]);
    },
  };
}

/** A small project with something for every verb. */
export const SHOP = {
  "shop/tax.py": 'def tax(price):\n    """The tax on a price."""\n    rate = 0.2\n    return price * rate\n',
  "shop/cart.py": "from shop.tax import tax\n\n\ndef total(price):\n    return price + tax(price)\n",
  "shop/pay.py": "import os\n\n\nclass Payer:\n    def pay(self):\n        return os.environ.get('FAST_PAY')\n\n\n" +
    "class Card(Payer):\n    def pay(self):\n        return 1\n",
  "tests/test_cart.py": "from shop.cart import total\n\n\ndef test_total():\n    assert total(10) == 12\n",
  "README.md": "# Shop\n\nThe cart's `total` adds `tax` to a price. See `shop/gone.py`.\n",
};

/** Arguments for every tool, and what its reply must mention. Edits come last. */
export async function everyTool({ json }) {
  const { symbol: { handle } } = await json("find_symbol", { symbol: "tax" });
  const trace = 'Traceback (most recent call last):\n  File "shop/tax.py", line 4, in tax\nTypeError: bad';
  return [
    ["analyze", {}, 'n="tax"'],
    ["for", { task: "tax on a price", budget_tokens: 900 }, 'n="tax"'],
    ["find_symbol", { symbol: "total" }, '"calls":[{"name":"tax"'],
    ["find_referencing_symbols", { symbol: "tax", limit: 5 }, '"calledBy":[{"name":"total"'],
    ["fetch_body", { handle }, "price * rate"],
    ["grep", { pattern: "rate", in: "code" }, "shop/tax.py"],
    ["cochange", { file: "shop/tax.py" }, "shop/tax.py"],
    ["memory_recall", { task: "cart total", top_k: 2 }, "adds `tax`"],
    ["situational_awareness", { files: "shop/tax.py" }, "test_cart.py"],
    ["mentions", { symbol: "tax" }, "README.md"],
    ["owners", {}, "<owners"],
    ["lego", { type: "Payer" }, 'n="Card"'],
    ["batch", { queries: [{ verb: "impact", symbol: "tax" }] }, 'n="total"'],
    ["flags", {}, "FAST_PAY"],
    ["doc_drift", {}, "<doc-drift"],
    ["routes", {}, '<routes count="0"'],
    ["slice", { symbol: "tax", var: "rate" }, 'var="rate"'],
    ["exemplar", { kind: "fn" }, "<exemplar"],
    ["quality_delta", {}, '"regressions":[]'],
    ["impact", { symbol: "tax" }, 'n="test_total"'],
    ["uses", { symbol: "tax" }, 'role="call"'],
    ["path_between", { from: "test_total", to: "tax" }, 'hops="2"'],
    ["connect", { symbols: ["test_total", "tax"] }, 'n="total"'],
    ["find", { task: "tax on a price" }, "price * rate"],
    ["explore", { task: "tax on a price" }, "price * rate"],
    ["pack_task", { task: "tax on a price" }, "price * rate"],
    ["from_trace", { trace }, 'n="tax"'],
    ["edit_check", { symbol: "tax", new_body: "def tax(price, region):\n    return 0" }, "contract-change"],
    ["history", { symbol: "tax" }, "start"],
    ["test_gate", { files: ["shop/tax.py"] }, "test_cart.py"],
    ["pr_context", { ref: "main" }, "<pr-context"],
    ["note_add", { note: "tax: flat, because the law is" }, "flat, because"],
    ["whereis", { symbol: "tax" }, "<whereis"],
    ["stray_content", {}, "<stray-content"],
    ["get_decisions_for_context", { file_path_or_area: "shop", task_description: "change the tax" }, /\S/],
    ["submit_candidate_decision", { pattern: "Keep rates in tax.py", scope: "shop", rationale: "One place" }, /\S/],
    ["submit_feedback", { what_was_missing: "How prices are rounded", missing_scope: "shop" }, /\S/],
    ["quality_baseline", {}, ".ripwire_quality_baseline"],
    ["replace_symbol_body", { symbol: "tax", new_body: "def tax(price):\n    return 0" }, '"applied"'],
    ["insert_before_symbol", { symbol: "tax", text: "LOW = 1" }, '"applied"'],
    ["insert_after_symbol", { symbol: "tax", text: "HIGH = 2" }, '"applied"'],
    ["rename_symbol", { symbol: "HIGH", to: "TOP" }, 'applied="1"'],
  ];
}
