import { Flag } from "../../src/base/model.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";

Deno.test("python: packages, re-exports, submodules and src layouts", async () => {
  const graph = await graphOf({
    "src/shop/__init__.py": "from .tax.rates import rate as vat\nfrom .json import *\n",
    "src/shop/json.py": "import json\n\ndef dumps():\n    json.dumps()\n",
    "src/shop/tax/rates.py": "def rate(): pass\n",
    "tests/test_a.py": `import shop.tax.rates
from shop import vat, dumps
from shop.tax import rates as table

def a(): vat()
def b(): shop.tax.rates.rate()
def c(): table.rate()
def d(): dumps()
def e(vat): vat()
def f():
    from shop import vat as local
    local()
`,
  });
  for (const name of "abcf") {
    assert.deepEqual(graph.targets(`tests/test_a.py::${name}`), ["src/shop/tax/rates.py::rate"]);
  }
  assert.deepEqual(graph.targets("tests/test_a.py::d"), ["src/shop/json.py::dumps"]);
  assert.deepEqual(graph.targets("tests/test_a.py::e"), []);
  assert.deepEqual(graph.targets("src/shop/json.py::dumps"), []);
});

Deno.test("python: receivers follow self, super, fields, annotations and assignments", async () => {
  const graph = await graphOf({
    "a.py": `class Engine:
    def start(self): pass
    def append(self, x): pass
    def __enter__(self) -> "Timer": pass
class Timer:
    def start(self): pass
class Vehicle:
    def __init__(self):
        self.engine = Engine()
    def start(self): pass
    @property
    def timer(self) -> Timer | None: pass
class Truck(Vehicle):
    def start(self):
        super().start()
        self.engine.start()
def by_property(truck: "Truck"): truck.timer.start()
def reassigned():
    thing = Engine()
    thing = Timer()
    thing.start()
def looped(timers: dict[str, list[Timer]]):
    for _, group in timers.items():
        [timer.start() for timer in group]
def entered(engine: Engine):
    with engine as timer: timer.start()
def tested(thing):
    if isinstance(thing, Timer): thing.start()
def builtin(items):
    items.append(1)
    Truck()
`,
  });
  assert.deepEqual(graph.targets("a.py::Truck::start"), ["a.py::Engine::start", "a.py::Vehicle::start"]);
  for (const name of ["by_property", "looped", "entered", "tested"]) {
    assert.deepEqual(
      graph.targets(`a.py::${name}`).filter((id) => !id.endsWith("__enter__")),
      ["a.py::Timer::start"],
      name,
    );
  }
  assert.deepEqual(graph.targets("a.py::reassigned"), ["a.py::Engine", "a.py::Timer", "a.py::Timer::start"]);
  assert.deepEqual(graph.targets("a.py::builtin"), ["a.py::Truck", "a.py::Vehicle::__init__"]);
  graph.has("a.py::Truck::start overrides a.py::Vehicle::start", "a.py::Vehicle::__init__ write a.py::Vehicle::engine");
});

Deno.test("python: a base with its subclass's name is the imported one", async () => {
  const graph = await graphOf({
    "base.py": "class Parser:\n    def read_all(self): pass\n",
    "mine.py": "from base import Parser\nclass Parser(Parser):\n    def run(self): self.read_all()\n",
  });
  graph.has("mine.py::Parser extends base.py::Parser", "mine.py::Parser::run call base.py::Parser::read_all");
});

Deno.test("python: a test calls its fixtures, which type its parameters", async () => {
  const graph = await graphOf({
    "app.py": "class App:\n    def get(self): pass\n",
    "tests/conftest.py": "import pytest\nfrom app import App\n\n@pytest.fixture\ndef app():\n    yield App()\n",
    "tests/test_app.py": "def test_get(app, tmp_path):\n    app.get()\n",
  });
  assert.deepEqual(graph.targets("tests/test_app.py::test_get"), ["app.py::App::get", "tests/conftest.py::app"]);
  assert.ok(graph.symbols.get("tests/test_app.py::test_get").flags & Flag.TestCase);
});

Deno.test("python: a decorator is used by the definition that it decorates", async () => {
  const graph = await graphOf({
    "a.py":
      'def traced(f): pass\nclass A:\n    # Remark.\n    @traced\n    def f(self, a, /, b=1, *c, d, **e):\n        """Doc."""\n',
  });
  graph.has("a.py::A::f call a.py::traced");
  const { signature, lead, doc, parameters } = graph.symbols.get("a.py::A::f");
  assert.deepEqual([signature, lead, doc], [
    "def f(self, a, /, b=1, *c, d, **e):",
    "# Remark.\n    @traced",
    '"""Doc."""',
  ]);
  assert.deepEqual(parameters.map(({ passing }) => passing), ["position", "either", "rest", "keyword", "keywords"]);
});

Deno.test("python: a class whose first statement is its only test is a suite", async () => {
  const graph = await graphOf({ "a.py": "class TestOne:\n    def test_it(self): pass\n" });
  assert.ok(graph.symbols.get("a.py::TestOne::test_it").flags & Flag.TestCase);
});

Deno.test("each name of a chained assignment is a variable of the module", async () => {
  const graph = await graphOf({ "chain.py": "x = y = z = None\n" });
  for (const name of "xyz") assert.equal(graph.symbols.get(`chain.py::${name}`).text, "x = y = z = None");
});
