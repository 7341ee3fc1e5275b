// The gate keeps its last answer, which must never outlive what it was made from.

import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

Deno.test("a repeated gate gives a cold one's answer through edits, arguments and commits", async () => {
  using project = new Project({
    "shop.py": "def tax():\n    return 1\n\ndef fee():\n    return 2\n",
    "tests/test_tax.py": "from shop import tax\n\ndef test_tax():\n    assert tax()\n",
    "tests/test_fee.py": "from shop import fee\n\ndef test_fee():\n    assert fee()\n",
  }).commit();
  const selected = async (args = {}) => {
    const cold = JSON.stringify(await project.ask("test_gate", args, { cache: false }));
    for (let call = 0; call < 2; call++) assert.equal(JSON.stringify(await project.ask("test_gate", args)), cold);
    return JSON.parse(cold).shown;
  };
  project.write({ "shop.py": project.read("shop.py").replace("1", "3") });
  assert.equal(await selected(), 1);
  project.write({ "shop.py": project.read("shop.py").replace("2", "4") });
  assert.equal(await selected(), 2);
  assert.equal(await selected({ limit: 1 }), 1);
  project.commit();
  assert.equal(await selected(), 0);
});
