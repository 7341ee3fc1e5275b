import { wiringOf } from "../frameworks/support.ts";
import { assert } from "../support/assert.ts";

Deno.test("an Astro page calls from its script and from markup at any depth, and is a route", async () => {
  const { calls, routes } = await wiringOf({
    "package.json": '{ "dependencies": { "astro": "5" } }',
    "src/lib.ts": ["load", "link", "shown", "open", "mount"].map((name) => `export function ${name}() {}\n`).join(""),
    "src/Card.astro": "<div><slot /></div>\n",
    "src/pages/feed.xml.ts": "export function GET() {}\n",
    "src/pages/_draft.astro": "<p>draft</p>\n",
    "src/pages/shop/[id].astro": `---
import Card from "../../Card.astro";
import { link, load, open, shown } from "../../lib";
const items = await load();
---
<p>We're open(ish)</p>
{shown(items).map((item) => (
  <Card style={{ top: 1 }} href={link(item)}>It's open</Card>
))}
<script>
  import { mount } from "../../lib";
  mount();
</script>
`,
  });
  assert.deepEqual(calls.map((call) => call.split(" ")[1]).sort(), [
    "link",
    "load",
    "mount",
    "shown",
    "src/Card.astro",
  ]);
  assert.deepEqual(routes.map((route) => route.replace(/ \S+$/, "")), ["GET /feed.xml", "GET /shop/{id}"]);
});
