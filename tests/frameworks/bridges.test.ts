import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { assertUpdatesEqualCold, wiringOf } from "./support.ts";

const KILN = {
  "App/Kiln.h": `@interface Oven : NSObject
- (void)vent;
@end
@interface Kiln : Oven
@property (nonatomic) int heat;
+ (instancetype)kilnWithClay:(id)clay;
- (instancetype)initWithSize:(int)size;
- (BOOL)loadPotAtURL:(NSURL *)url error:(NSError **)error;
- (void)fireFor:(int)hours completion:(void (^)(void))done;
- (void)coolSlowly;
@end
`,
  "App/Kiln.m": `#import "Kiln.h"
int glaze_count(void) { return 1; }
@implementation Oven
- (void)vent {}
@end
@implementation Kiln
+ (instancetype)kilnWithClay:(id)clay { return nil; }
- (instancetype)initWithSize:(int)size { return self; }
- (BOOL)loadPotAtURL:(NSURL *)url error:(NSError **)error { return YES; }
- (void)fireFor:(int)hours completion:(void (^)(void))done {}
- (void)coolSlowly {}
@end
`,
};

Deno.test("Swift calls Objective-C by the names that its importer gives", async () => {
  const { edges, possible, wired } = await wiringOf({
    ...KILN,
    "App/Studio.swift": `func sized() { let kiln = Kiln(size: 2); print(kiln.heat) }
func made() { _ = Kiln(clay: nil) }
func loads(kiln: Kiln) throws { try kiln.loadPot(at: url) }
func trails(kiln: Kiln) { kiln.fireFor(3) { } }
func awaits(kiln: Kiln) async { await kiln.fireFor(3) }
func counts() { glaze_count() }
func unrelated(view: UIView) { view.vent() }
func untyped() { shelf.find().coolSlowly() }
class Raku: Kiln { func airs() { vent() } }
`,
  });
  assert.deepEqual(edges.filter((edge) => !edge.endsWith(" Kiln")), [
    "Raku.airs call Oven.vent",
    "awaits call Kiln.fireFor",
    "counts call glaze_count",
    "loads call Kiln.loadPotAtURL",
    "made call Kiln.kilnWithClay",
    "sized call Kiln.initWithSize",
    "sized read Kiln.heat",
    "trails call Kiln.fireFor",
  ]);
  assert.deepEqual(possible, ["untyped Kiln.coolSlowly"]);
  assert.deepEqual(wired, []);
});

Deno.test("Objective-C sends to Swift by the selectors that its compiler gives", async () => {
  const { edges } = await wiringOf({
    "App/Wheel.swift": `@objc(PTWheel) class Wheel: NSObject {
  @objc var speed = 0
  @objc init(size: Int) {}
  @objc func center(clay: Int, on bat: Int) {}
  @objc(halt) func stop() {}
  @objc func trim() throws {}
}
`,
    "App/main.m": `#import "App-Swift.h"
void work(void) {
  PTWheel *wheel = [[PTWheel alloc] initWithSize:3];
  [wheel centerWithClay:1 on:2];
  [wheel halt];
  [wheel trimAndReturnError:nil];
  int speed = wheel.speed;
}
void other(NSTimer *timer) { [timer halt]; }
`,
  });
  assert.deepEqual(edges.filter((edge) => !edge.endsWith(" Wheel")), [
    "work call Wheel.center",
    "work call Wheel.init",
    "work call Wheel.stop",
    "work call Wheel.trim",
    "work read Wheel.speed",
  ]);
});

Deno.test("cgo joins Go to the nearest C function, and C to what Go exports", async () => {
  const { edges } = await wiringOf({
    "go.mod": "module example.com/tide\n",
    "gauge/gauge.c": "extern void onRise(void);\nint level(void) { onRise(); return 1; }\n",
    "other/other.c": "int level(void) { return 2; }\nint spare(void) { return level(); }\n",
    "gauge/gauge.go":
      'package gauge\n\nimport "C"\n\nfunc Level() { C.level(); C.free(nil) }\n\n//export onRise\nfunc onRise() {}\n',
  });
  assert.deepEqual(edges, ["Level call level", "level call onRise"]);
});

const RUST = `use pyo3::prelude::*;
#[pyfunction]
#[pyo3(name = "total")]
fn sum_all() {}
#[pyclass(name = "Tally")]
struct Counter {}
#[pymethods]
impl Counter {
    #[new]
    fn create() -> Self { Counter {} }
    fn bump(&self) {}
    #[getter]
    fn get_size(&self) {}
}
#[pymodule]
fn _core(m: &Bound<PyModule>) {}
`;
const USER =
  "import math\nfrom ._core import total, Tally\ndef run():\n    total()\n    t = Tally()\n    t.bump()\n    return t.size\n" +
  "def other():\n    math.total()\n";

Deno.test("Python calls Rust through PyO3, with a stub file or without", async () => {
  const files = { "src/lib.rs": RUST, "pkg/__init__.py": "", "pkg/user.py": USER };
  const stub = "def total(): ...\nclass Tally:\n    size: int\n    def bump(self): ...\n";
  for (const project of [files, { ...files, "pkg/_core.pyi": stub }]) {
    assert.deepEqual((await wiringOf(project)).edges.filter((edge) => !edge.includes(" import ")), [
      "run call Counter.bump",
      "run call Counter.create",
      "run call sum_all",
      "run read Counter.get_size",
    ]);
  }
});

Deno.test("a package passes on its extension's names with `import *`", async () => {
  const { calls } = await wiringOf({
    "src/lib.rs": RUST,
    "pkg/__init__.py": "from ._core import *\n",
    "app.py": "import pkg\ndef run():\n    pkg.total()\n",
  });
  assert.deepEqual(calls, ["run sum_all"]);
});

Deno.test("Python calls C++ through pybind11", async () => {
  const { edges } = await wiringOf({
    "bind.cpp": `#include <pybind11/pybind11.h>
struct Mesh { void addFace(int n) {} void clear() {} int faces; };
struct Grid { void clear() {} };
int area(int n) { return n; }
PYBIND11_MODULE(shapes, m) {
  m.def("surface", &area);
  py::class_<Mesh>(m, "Mesh").def(py::init<>()).def("add_face", &Mesh::addFace).def_readonly("faces", &Mesh::faces);
  py::class_<Grid> grid(m, "Grid");
  grid.def("clear", py::overload_cast<>(&Grid::clear));
}
`,
    "app.py":
      "import shapes as s\ndef run():\n    s.surface(1)\n    m = s.Mesh()\n    m.add_face(m.faces)\n    s.Grid().clear()\n",
  });
  assert.deepEqual(edges, [
    "run call Grid",
    "run call Grid.clear",
    "run call Mesh",
    "run call Mesh.addFace",
    "run call area",
    "run read Mesh.faces",
  ]);
});

Deno.test("edges across languages follow edits on either side", async () => {
  await assertUpdatesEqualCold({ ...KILN, "pkg/__init__.py": "", "pkg/user.py": USER }, [
    { "App/Studio.swift": "func airs(kiln: Kiln) { kiln.vent() }\n" },
    { "App/Kiln.m": KILN["App/Kiln.m"].replace("- (void)vent {}", "") },
    { "src/lib.rs": RUST },
    { "src/lib.rs": RUST.replace('"Tally"', '"Score"') },
    { "src/lib.rs": RUST.replace("fn _core", "fn _native") },
  ]);
});

Deno.test("a call from another language is not judged by the parameters that its binding hides", async () => {
  using project = new Project({ "src/lib.rs": RUST, "pkg/__init__.py": "", "pkg/user.py": USER }).commit();
  project.write({ "src/lib.rs": RUST.replace("sum_all()", "sum_all(py: Python)") });
  const { callers, incompatible, unchecked } = await project.ask("edit_check", { symbol: "sum_all" });
  assert.deepEqual([callers, incompatible, unchecked], [1, 0, 1]);
});
