import * as fc from "fast-check";
import { Flag } from "../../src/base/model.ts";
import { readManifest } from "../../src/languages/rust/cargo.ts";
import { unwrapItems } from "../../src/languages/rust/prepare.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";

const CARGO = { "Cargo.toml": '[package]\nname = "pond"\nedition = "2021"\n' };

Deno.test("rust: paths follow the module tree, re-exports and the workspace", async () => {
  const graph = await graphOf({
    "Cargo.toml": '[workspace.dependencies]\r\nmud-kit = { version = "1", path = "mud" } # ours\r\n',
    "mud/Cargo.toml": '[package]\nname = "mud-kit"\n[lib]\npath = "root.rs"',
    "mud/root.rs": "mod dig; pub use dig::dig; pub mod deep { pub mod well; }",
    "mud/dig.rs": "pub fn dig() {}\n#[macro_export] macro_rules! splash { () => { $crate::dig() } }",
    "mud/deep/well.rs": "pub fn draw() { super::super::dig() }",
    "reed/Cargo.toml": '[package]\nname = "reed"',
    "reed/src/lib.rs": "pub fn sway() {}",
    "app/Cargo.toml": `[package]
name = "app"
edition = "2021"
[dependencies]
mud-kit.workspace = true
reed = "1"
[target.'cfg(unix)'.dev-dependencies.rush]
package = "reed"
path = "../reed"`,
    "app/src/lib.rs": '#[path = "os/unix.rs"] mod sys;\nmod a;\npub fn top() {}',
    "app/src/os/unix.rs": "pub fn open() { super::top() }",
    "app/src/a.rs": "mod b;",
    "app/src/a/b.rs": `use mud_kit::{deep::well::{self, draw as pull}, *};
use crate::sys::open;
fn run() { pull(); dig(); open(); mud_kit::splash!(); }
fn by_module() { well::draw(); rush::sway(); }
fn published() { reed::sway(); top(); }`,
    "app/tests/it.rs": "fn it() { app::top() }",
  });
  assert.deepEqual(graph.targets("app/src/a/b.rs::run"), [
    "app/src/os/unix.rs::open",
    "mud/deep/well.rs::draw",
    "mud/dig.rs::dig",
    "mud/dig.rs::splash",
  ]);
  assert.deepEqual(graph.targets("app/src/a/b.rs::by_module"), ["mud/deep/well.rs::draw", "reed/src/lib.rs::sway"]);
  assert.deepEqual(graph.targets("app/src/a/b.rs::published"), []);
  graph.has(
    "app/src/os/unix.rs::open call app/src/lib.rs::top",
    "mud/deep/well.rs::draw call mud/dig.rs::dig",
    "mud/dig.rs::splash call mud/dig.rs::dig",
    "app/tests/it.rs::it call app/src/lib.rs::top",
    "app/src/a/b.rs import app/src/os/unix.rs",
  );
});

Deno.test("rust: receivers are typed through patterns, chains, closures, Deref and macros", async () => {
  const cases = {
    tried: "open()?.go();",
    unwrapped: "open().ok().unwrap().go();",
    matched: "match e { E::One(_, a) => a.go(), _ => {} }",
    named: "if let E::Two { a } = e { a.go() }",
    looped: "for (_, a) in all.iter().enumerate() { a.go() }",
    chained: "all.iter().filter_map(|_| open().ok()).for_each(|a| a.go());",
    mapped: "map.get(&1).map(|a| a.go());",
    locked: "shared.lock().unwrap().go();",
    derefed: "Wrap(A).go();",
    positional: "Wrap(A).0.go();",
    generic: "Cell2 { v: A }; cell.get().go();",
    derived: "A::default().clone().go();",
    shadowed: "let a = B; let a = a.other(); a.go();",
    tokens: 'assert!(open()?.go(), "{}", 1);',
    token_closure: "assert!(all.iter().any(|a| a.go()));",
    token_let: "run!({ let a = A::default(); a.go(); });",
  };
  const parameters = "e: E, all: &[A], map: HashMap<u8, Box<A>>, shared: Arc<Mutex<A>>, cell: Cell2<A>";
  const graph = await graphOf({
    ...CARGO,
    "src/types.rs": `#[derive(Default, Clone)] pub struct A;
pub struct B;
impl A { pub fn go(&self) {} }
impl B { pub fn go(&self) {} pub fn other(&self) -> A { A } }
pub enum E { One(B, A), Two { a: A } }
pub struct Wrap(pub A);
impl std::ops::Deref for Wrap { type Target = A; fn deref(&self) -> &Self::Target { &self.0 } }
pub struct Cell2<T> { v: T }
impl<U> Cell2<U> { pub fn get(&self) -> &U { &self.v } }
pub type Result<T> = std::result::Result<T, B>;
pub fn open() -> Result<A> { Ok(A) }`,
    "src/lib.rs": `mod types; use types::*;
fn library() { std::fs::File::open("").unwrap().go(); }
${Object.entries(cases).map(([name, body]) => `fn ${name}(${parameters}) { ${body} }`).join("\n")}`,
  });
  for (const name of Object.keys(cases)) {
    assert.deepEqual(
      graph.targets(`src/lib.rs::${name}`).filter((id) => /::go\b/.test(id)),
      ["src/types.rs::A::go"],
      name,
    );
  }
  assert.deepEqual(graph.targets("src/lib.rs::library"), []);
});

Deno.test("rust: traits have implementors, bounds, defaults and blanket impls", async () => {
  const graph = await graphOf({
    ...CARGO,
    "src/lib.rs": `pub trait Swim { fn stroke(&self); fn lap(&self) { self.stroke() } }
pub trait Loud { fn shout(&self) {} }
impl<T: Swim> Loud for T {}
pub struct Duck; pub struct Frog; pub struct Pool<S> { swimmer: S }
impl Swim for Duck { fn stroke(&self) {} }
impl Swim for Frog { fn stroke(&self) {} }
impl Frog { fn stroke(&self) {} }
impl From<u8> for Duck { fn from(_: u8) -> Self { Duck } }
impl From<Frog> for Duck { fn from(_: Frog) -> Self { Duck } }
impl<S> Pool<S> where S: Swim { fn race(&self) { self.swimmer.stroke() } }
fn concrete(duck: Duck, frog: Frog) { duck.stroke(); duck.lap(); duck.shout(); frog.stroke(); Duck::from(frog); }`,
  });
  assert.deepEqual(graph.targets("src/lib.rs::concrete").map((id) => id.slice("src/lib.rs::".length)), [
    "Duck::from#From<Frog>",
    "Duck::stroke",
    "Frog::stroke",
    "Loud::shout",
    "Swim::lap",
  ]);
  graph.has(
    "src/lib.rs::Pool::race call src/lib.rs::Swim::stroke",
    "src/lib.rs::Duck#Swim extends src/lib.rs::Swim",
    "src/lib.rs::Frog::stroke#Swim overrides src/lib.rs::Swim::stroke",
  );
  graph.lacks("src/lib.rs::Frog::stroke overrides src/lib.rs::Swim::stroke");
});

Deno.test("rust: definitions carry docs, attributes and test marks, also inside wrapping macros", async () => {
  const graph = await graphOf({
    ...CARGO,
    "src/lib.rs": `/// Adds.
#[inline]
pub fn add(a: u8, (b, _): (u8, u8)) -> u8 { match a { 0 if b > 1 || b < 9 => 1, _ => 2 } }
cfg_io! {
    pub fn wrapped() {}
}
cli_test!(runs, |x| { wrapped() });
#[cfg(test)]
mod checks {
    use super::*;
    fn helper() {}
    #[tokio::test]
    async fn adds() { assert_eq!(add(1, (2, 3)), 2); }
}`,
  });
  const add = graph.symbols.get("src/lib.rs::add");
  assert.deepEqual([add.doc, add.lead, add.flags, add.cx], ["/// Adds.", "/// Adds.\n#[inline]", Flag.Public, 3]);
  assert.equal(add.parameters.length, 2);
  assert.equal(graph.symbols.get("src/lib.rs::checks::helper").flags, Flag.Test);
  assert.equal(graph.symbols.get("src/lib.rs::checks::adds").flags, Flag.Test | Flag.TestCase);
  graph.has("src/lib.rs::checks::adds call src/lib.rs::add", "src/lib.rs::runs call src/lib.rs::wrapped");
});

Deno.test("rust: any manifest can be read, and unwrapping keeps every offset", async () => {
  const text = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 40 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.property(text("[", "]", "=", "{", "}", '"', "'", "\n", ",", "path", "dependencies.", "#", " "), (manifest) => {
      const values = readManifest(`${manifest}\n[lib]\npath = 'x.rs' # here`);
      assert.equal(values.get("lib.path"), "x.rs");
    }),
    { seed: 1 },
  );
  await fc.assert(
    fc.property(text("m! {\n", "  cfg_a! {\r\n", "}\n", "  }\r\n", "pub fn f() {\n", "// c\n", "é"), (source) => {
      const lengths = (all) => all.split("\n").map((line) => line.length);
      assert.deepEqual(lengths(unwrapItems(source)), lengths(source));
    }),
    { seed: 1 },
  );
});

Deno.test("rust: a function re-exported under the name of its module is found", async () => {
  const graph = await graphOf({
    ...CARGO,
    "src/lib.rs": "mod exec;\nmod net;\nfn run() { exec::batch(); exec::job(); net::dial(); }",
    "src/exec/mod.rs": "mod job;\npub use self::job::{batch, job};",
    "src/exec/job.rs": "pub fn job() {}\npub fn batch() {}",
    "src/net.rs": "mod dial { pub fn dial() {} }\npub use crate::net::dial::dial;",
  });
  assert.deepEqual(graph.targets("src/lib.rs::run"), [
    "src/exec/job.rs::batch",
    "src/exec/job.rs::job",
    "src/net.rs::dial::dial",
  ]);
});
