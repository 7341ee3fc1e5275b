import * as fc from "fast-check";
import { EVIDENCE } from "../../src/base/model.ts";
import { CAPS } from "../../src/facts/caps.ts";
import { derived, either, external, isUncertain, NOTHING, optionsOf } from "../../src/languages/rules.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";

Deno.test("a union is uncertain exactly when it lost an option", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: CAPS.options * 2 }), fc.boolean(), (count, withUnknown) => {
      const options = Array.from({ length: count }, (_, i) => external(`T${i}`));
      const union = either(withUnknown ? [...options, NOTHING] : options);
      assert.equal(isUncertain(union), withUnknown || optionsOf(union).length < count);
    }),
    { seed: 1 },
  );
});

Deno.test("a chain has the weakest evidence of its steps, and is cut if any step is", () => {
  const step = fc.record({ evidence: fc.constantFrom(...EVIDENCE.slice(1)), cut: fc.boolean() });
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const value = steps.reduce(derived, { is: "defs", defs: [], evidence: "scope" });
      assert.equal(value.evidence, EVIDENCE[Math.max(1, ...steps.map(({ evidence }) => EVIDENCE.indexOf(evidence)))]);
      assert.equal(value.cut ?? false, steps.some(({ cut }) => cut));
    }),
    { seed: 1 },
  );
});

Deno.test("what follows a guess is a guess, and what a library returns is matched with nothing", async () => {
  const graph = await graphOf({
    "a.py": `from lib import fetch
class Engine:
    def start(self): pass
class Timer:
    def start(self): pass
class Car:
    def motor(self) -> Engine: pass
def guessed(x): x.motor().start()
def named(spare_timer): spare_timer.start()
def returned(): fetch().start()`,
  });
  assert.deepEqual(graph.targets("a.py::guessed"), ["a.py::Car::motor ~", "a.py::Engine::start ~"]);
  assert.deepEqual(graph.targets("a.py::named"), ["a.py::Timer::start ~"]);
  assert.deepEqual(graph.targets("a.py::returned"), []);
});

Deno.test("the docs list every cap with its value", () => {
  const page = Deno.readTextFileSync(new URL("../../docs/languages.md", import.meta.url));
  for (const [name, value] of Object.entries(CAPS)) {
    assert.match(page, new RegExp(`\\| \`${name}\` +\\| ${value.toLocaleString("en")} `), name);
  }
});
