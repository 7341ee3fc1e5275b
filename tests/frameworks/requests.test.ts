import { assert } from "../support/assert.ts";
import { wiringOf } from "./support.ts";
import { Project } from "../support/project.ts";

const SERVER = `from flask import Flask
app = Flask(__name__)
@app.route("/api/labels")
def labels(): pass
@app.route("/plugin")
def plugins(): pass
`;

Deno.test("a URL is followed through a function with several returns, and behind a base with its own slash", async () => {
  const { edges } = await wiringOf({
    "app.py": SERVER,
    "web.ts": `function endpoint(api: string, service?: string) {
  if (service) return \`\${prefix}services/\${service}/\${api}\`;
  return \`\${prefix}\${api}\`;
}
const labels = endpoint("api/labels");
export function list(http) { return http.get(labels); }
export function installed() { return axios.get(\`\${config.url}plugin\`); }
export function cached(store) { return store.get(\`\${config.url}plugin\`); }
`,
    "LabelTest.php": "<?php\nclass LabelTest { function testList() { $this->getAs('api/labels'); } }\n",
  });
  assert.deepEqual(edges, ["LabelTest.testList call labels", "installed call plugins", "list call labels"]);
});

Deno.test("a text that is built from itself ends, and leaves other files their edges", async () => {
  const { edges } = await wiringOf({
    "app.py": SERVER,
    "loop.py": 'def url(): return f"/{url()}/{url()}/{url()}"\ndef spin(client): client.get(url())\n',
    "use.py": 'def load(client): client.get("/plugin")\n',
  });
  assert.deepEqual(edges, ["load call plugins"]);
});

Deno.test("a handler that nothing requests says that a framework calls it", async () => {
  using project = new Project({ "app.py": SERVER });
  const { count, framework, routes } = await project.ask("callers", { symbol: "plugins" });
  assert.deepEqual({ count, framework, routes }, { count: 0, framework: true, routes: ["GET /plugin"] });
});
