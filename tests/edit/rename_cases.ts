// Each case is a project in which `«old»` marks what a rename rewrites, and `«old|new»` a place that changes in another
// way. All else must stay. `left` is the reason for each leftover.

export const CASES = [
  {
    title: "imports, re-exports and shorthand follow, and an alias or a namesake stays",
    symbol: "a.ts:total",
    files: {
      "a.ts": "export function «total»(a: number): number;\nexport function «total»(a) { return a; } // total\n",
      "index.ts": 'export { «total» } from "./a";\nexport { «total» as all } from "./a";\n',
      "b.ts":
        'import { «total», all } from "./index";\nexport const api = { «total|total: sum», n: all(«total»(1)) };\n' +
        "export function other(total: number) { return total + api.total(1); }\n",
      "c.ts": 'import { «total» as t } from "./a";\nfunction total() { return t(1); }\ntotal();\n',
    },
  },
  {
    title: "an alias that has the definition's own name keeps it",
    symbol: "a.ts:total",
    files: {
      "a.ts": "export default function «total»() {}\n",
      "index.ts": 'export { default as total } from "./a";\n',
      "b.ts": 'import { total } from "./index";\ntotal();\n',
    },
  },
  {
    title: "a field follows into typed literals, patterns and attributes",
    symbol: "Cart.total",
    left: ["shape"],
    files: {
      "a.tsx": "export interface Cart { «total»: number; id?: string }\ninterface Bill { total: string; due: Date }\n" +
        "interface Order { carts: Cart[] }\nconst first: Cart = { «total»: 1 };\n" +
        'export const bill: Bill = { total: "", due: new Date() };\n' +
        "export function make(total: number): Order { return { carts: [{ «total|sum: total» }, first] }; }\n" +
        "export function View({ «total|sum: total» = 0 }: Partial<Cart>) { return <p>{total + first.«total»}</p>; }\n" +
        "export const page = () => [<View «total»={2} />, View({ «total»: 3 })];\n" +
        "export function read(cart: Cart) { const { «total»: t } = cart; return t; }\n",
    },
  },
  {
    title: "a component's closing tag follows",
    symbol: "Total",
    to: "Sum",
    files: { "a.tsx": "function «Total»() { return <p/>; }\nexport const x = () => <«Total»><«Total»/></«Total»>;\n" },
  },
  {
    title: "a constant that names a member",
    symbol: "total",
    files: { "a.ts": "export const «total» = Symbol();\ntype T = { [«total»]: 1 };\nclass C { [«total»]() {} }\n" },
  },
  {
    title: "a file that spells its pairs out keeps them",
    symbol: "total",
    files: { "a.ts": "function «total»() {}\nuse({ total: «total», a: a });\n" },
  },
  {
    title: "a file that mostly uses shorthand gets it back",
    symbol: "total",
    files: { "a.ts": "function «total»() {}\nuse({ «total|total: sum», a: a, b, c });\n" },
  },
  {
    title: "a parameter that declares a field",
    symbol: "Cart.total",
    files: { "a.ts": "export class Cart { constructor(private «total»: number) { use(«total», this.«total»); } }\n" },
  },
  {
    title: "CommonJS exports and destructured imports",
    symbol: "a.js:total",
    files: {
      "a.js": "function «total»() {}\nmodule.exports = { «total» };\n",
      "b.js": 'const { «total» } = require("./a");\nconst a = require("./a");\n«total»();\na.«total»();\n',
    },
  },
  {
    title: "a class that fits an interface without saying so is left over",
    symbol: "Priced.total",
    left: ["shape"],
    files: {
      "a.ts":
        "interface Priced { «total»(): number }\nclass Cart { total() { return 1; } }\nconst p: Priced = new Cart();\n",
    },
  },
  {
    title: "overrides both ways, and a receiver of unknown type is left",
    symbol: "Mid.total",
    left: ["guess"],
    files: {
      "a.py":
        "class Base:\n    def «total»(self): ...\nclass Mid(Base):\n    def «total»(self): return super().«total»()\n" +
        "class Leaf(Base):\n    «total» = None\ndef f(m: Mid, x):\n    m.«total»()\n    x.total()\n",
    },
  },
  {
    title: "an export list",
    symbol: "total",
    files: {
      "shop/__init__.py": 'from .cart import «total»\n\n__all__ = [\n    "«total»",\n]\n',
      "shop/cart.py": "def «total»(): ...\n",
      "use.py": "import shop\nfrom shop import «total» as t\nshop.«total»(t())\n",
    },
  },
  {
    title: "a data class's keywords",
    symbol: "Cart.total",
    files: {
      "a.py": "@dataclass\nclass Cart:\n    «total»: int\ndef f(total):\n    return Cart(«total»=total).«total»\n",
    },
  },
  {
    title: "a name that is put together, and a library's base, are left over",
    symbol: "visit_total",
    left: ["base", "computed"],
    files: {
      "a.py": "from lib import Walker\nclass V(Walker):\n    def «visit_total»(self): ...\n" +
        '    def go(self, k): getattr(self, f"visit_{k}")()\n',
    },
  },
  {
    title: "a class whose name selects a method is left over",
    symbol: "Total",
    to: "Sum",
    left: ["computed"],
    files: {
      "a.py": "class «Total»: ...\n",
      "b.py":
        'class V:\n    def on_total(self): ...\n    def go(self, x): getattr(self, f"on_{type(x).__name__.lower()}")()\n',
    },
  },
  {
    title: "an interface's method and all that implement it",
    symbol: "Cart.Total",
    to: "Sum",
    files: {
      "go.mod": "module shop\n",
      "a.go":
        "package shop\ntype Priced interface{ «Total»() int }\ntype Cart struct{}\nfunc (c Cart) «Total»() int { return 0 }\n",
      "b.go":
        "package shop\ntype Bag struct{}\nfunc (Bag) «Total»() int { return 1 }\nfunc f(p Priced) int { return p.«Total»() }\n",
    },
  },
  {
    title: "a literal's key, beside a variable of that name",
    symbol: "Cart.total",
    files: {
      "a.go": "package shop\ntype Cart struct{ «total» int }\nfunc f(total int) Cart { return Cart{«total»: total} }\n",
    },
  },
  {
    title: "an embedded field is named by its type",
    symbol: "a.go:Total",
    to: "Sum",
    files: {
      "a.go": "package shop\ntype «Total» struct{ n int }\n",
      "b.go":
        "package shop\ntype Cart struct{ *«Total» }\nfunc f() int { c := Cart{«Total»: &«Total»{}}; return c.«Total».n }\n",
    },
  },
  {
    title: "a field's shorthand, and a getter of the same name stays",
    symbol: "@src/lib.rs:2",
    files: {
      "Cargo.toml": '[package]\nname = "shop"\n',
      "src/lib.rs":
        "pub struct Cart {\n  «total»: u8 }\nimpl Cart {\n  pub fn new(total: u8) -> Cart { Cart { «total|sum: total» } }\n" +
        "  pub fn total(&self) -> u8 { let Cart { «ref total|sum: ref total» } = self; assert!(self.«total» > 0); *total }\n}\n",
    },
  },
  {
    title: "a trait's method and its implementations",
    symbol: "Cart.total",
    files: {
      "Cargo.toml": '[package]\nname = "shop"\n',
      "src/lib.rs":
        "trait Priced { fn «total»(&self); }\nstruct Cart;\nimpl Priced for Cart { fn «total»(&self) {} }\n" +
        'fn f(c: Cart) { c.«total»(); println!("total"); }\n',
    },
  },
  {
    title: "another type's pattern stays, though its variable fills the field",
    symbol: "Cart.total",
    files: {
      "src/lib.rs": "struct Cart { «total»: u8 }\nstruct Bill { total: u8 }\n" +
        "fn f(b: Bill) -> Cart { let Bill { total } = b; Cart { «total|sum: total» } }\n",
    },
  },
  {
    title: "a member of what seems to be a library's value is left over",
    symbol: "grand_total",
    left: ["receiver"],
    files: {
      "a.py":
        "class Cart:\n    def «grand_total»(self): ...\ndef carts() -> list[str]: ...\ncarts()[0].grand_total()\n",
    },
  },
  {
    title: "a trait's constant",
    symbol: "Cart.TOTAL",
    to: "SUM",
    files: {
      "src/lib.rs":
        "trait Priced { const «TOTAL»: u8; }\nstruct Cart;\nimpl Priced for Cart { const «TOTAL»: u8 = 1; }\nconst N: u8 = Cart::«TOTAL»;\n",
    },
  },
  {
    title: "a stub goes with its module",
    symbol: "a.py::total",
    files: { "a.pyi": "def «total»() -> int: ...\n", "a.py": "def «total»(): return 1\n" },
  },
  {
    title: "a template's use",
    symbol: "Cart.total",
    files: {
      "app.py":
        'from flask import render_template\nclass Cart:\n    def «total»(self): ...\ndef show():\n    return render_template("cart.html", cart=Cart())\n',
      "templates/cart.html": "<p>Your order comes to a total of {{ cart.«total»() }}</p>\n",
    },
  },
  {
    title: "a type with its impl blocks",
    symbol: "Total",
    to: "Sum",
    files: {
      "src/lib.rs":
        "struct «Total»;\nimpl «Total» { fn new() -> «Total» { «Total» } }\nimpl Drop for «Total» { fn drop(&mut self) {} }\n",
    },
  },
  {
    title: "a class takes its constructors and its file along",
    symbol: "shop/Total.java::Total",
    to: "Sum",
    moves: { "shop/Total.java": "shop/Sum.java" },
    files: {
      "shop/Total.java": "package shop;\npublic class «Total» { public «Total»() {} «Total»(int n) { this(); } }\n",
      "app/A.java":
        "package app;\nimport shop.«Total»;\nclass A { «Total» total = new «Total»(); Object o = shop.«Total».class; }\n",
    },
  },
  {
    title: "overloads go together, with an interface that a subclass ties in",
    symbol: "A.java::Base::total#int",
    files: {
      "A.java":
        "interface P { int «total»(int n); }\nclass Base { int total; public int «total»(int n) { return total; } int «total»() { int total = «total»(1); return total; } }\n" +
        "class Sub extends Base implements P { Supplier<Integer> s = this::«total»; }\n",
    },
  },
  {
    title: "a prototype",
    symbol: "a.c:total",
    files: {
      "a.h": "int «total»(void);\n",
      "a.c": '#include "a.h"\nint «total»(void) { return 0; }\n',
      "b.c": '#include "a.h"\nint (*f)(void) = «total»;\nint main() { return «total»(); }\n',
      "c.c": "static int total(void) { return 1; }\nint g() { return total(); }\n",
    },
  },
  {
    title: "constructors and a destructor that are defined apart",
    symbol: "a.hpp::Total",
    to: "Sum",
    files: {
      "a.hpp": "class «Total» { public: «Total»(); ~«Total»(); int n(); };\n",
      "a.cpp":
        '#include "a.hpp"\n«Total»::«Total»() {}\n«Total»::~«Total»() {}\nint «Total»::n() { «Total» t; return 0; }\n',
    },
  },
  {
    title: "a property that has its type's name",
    symbol: "Cart.Total",
    to: "Sum",
    files: {
      "A.cs":
        "class Total {}\nclass Cart { public Total «Total» { get; set; } void F() { var c = new Cart { «Total» = new Total() }; G(c.«Total»); } }\n",
    },
  },
  {
    title: "a constructor's property",
    symbol: "Cart.total",
    files: {
      "a.kt": "class Cart(val «total»: Int) {\n  val twice = «total» * 2\n}\nfun f() = Cart(«total» = 1).«total»\n",
    },
  },
  {
    title: "a trait's method",
    symbol: "Cart.total",
    files: {
      "a.scala":
        "trait P { def «total»: Int }\nclass Cart extends P { def «total»: Int = 1 }\nobject O { def f(c: Cart) = c.«total» }\n",
    },
  },
  {
    title: "a protocol's method",
    symbol: "Cart.total",
    files: {
      "a.swift":
        "protocol P { func «total»() -> Int }\nstruct Cart: P { func «total»() -> Int { 1 } }\nfunc f(c: Cart) { c.«total»() }\n",
    },
  },
  {
    title: "a selector",
    symbol: "@a.m:3",
    files: {
      "a.h": "@interface Cart : NSObject\n- (int)«total»:(int)n;\n@end\n",
      "a.m": '#import "a.h"\n@implementation Cart\n- (int)«total»:(int)n { return [self «total»:1]; }\n@end\n',
    },
    left: ["base"],
  },
  {
    title: "a property, and a method of the same name stays",
    symbol: "@a.php:3",
    files: {
      "a.php": "<?php\nclass Cart {\n  public $«total»;\n  function total($total) { $this->«total» = $total; }\n}\n",
    },
  },
  {
    title: "an attribute with its writer and its variable",
    symbol: "a.rb::Cart::total",
    files: {
      "a.rb": "class Cart\n  attr_accessor :«total»\n  def initialize(total)\n    @«total» = total\n  end\n" +
        "  def total? = «total» > 0\nend\nc = Cart.new(1)\nc.«total» = c.«total»\n",
    },
  },
  {
    title: "a module's function",
    symbol: "total",
    files: {
      "a.lua": "local M = {}\nfunction M.«total»() end\nreturn M\n",
      "b.lua": 'local a = require("a")\na.«total»()\n',
    },
  },
  {
    title: "a function, and a variable of the same name stays",
    symbol: "@a.sh:1",
    files: { "a.sh": '«total»() { echo 1; }\nf() { local total=$(«total»); echo "$total"; }\n' },
  },
  {
    title: "a component's markup",
    symbol: "total",
    files: {
      "a.vue":
        '<template><p :title="«total»()">{{ «total»() }}</p></template>\n<script setup>\nfunction «total»() {}\n</script>\n',
    },
  },
  {
    title: "a route's key and the view that an action renders are left over",
    symbol: "CartsController.total",
    left: ["derived", "derived", "base"],
    files: {
      "Gemfile": 'gem "rails"\n',
      "config/routes.rb": 'Rails.application.routes.draw do\n  get "t", to: "carts#total"\nend\n',
      "app/controllers/carts_controller.rb":
        "class CartsController < ActionController::Base\n  def «total»\n  end\nend\n",
      "app/views/carts/total.html.erb": "<p>hi</p>\n",
    },
  },
];

/** A project, a definition, a new name, and why that is refused. */
export const REFUSALS = [
  [{ "a.py": "def f(): ...\n" }, "f", "1x", /not a valid name/],
  [{ "a.py": "def f(): ...\n" }, "f", "lambda", /reserved word/],
  [{ "a.py": "def f(): ...\n" }, "f", "f", /has that name already/],
  [{ "a.py": "def f(): ...\ndef g(): ...\n" }, "f", "g", /collides with g \(a.py:2\)/],
  [{ "a.py": "def f(): ...\ndef h(g):\n    return f(g)\n" }, "f", "g", /g at a.py:3 would be captured/],
  [{ "a.py": "def f(): ...\ndef h(x):\n    return len(x)\n" }, "f", "len", /len at a.py:3 would be captured/],
  [{ "a.py": "def f(): ...\n", "b.py": "from a import f\nimport json\nf()\n" }, "f", "json", /import at b.py:2/],
  [{ "a.py": "class A:\n    def f(self): ...\nclass B(A):\n    def g(self): ...\n" }, "g", "f", /collides with A::f/],
  [{ "a.py": "class A:\n    def __len__(self): ...\n" }, "__len__", "size", /by its name/],
  [{ "a.py": "class A:\n    def __init__(self): ...\n" }, "__init__", "make", /from its type or its language/],
  [{ "a.py": "import lib\nclass A(lib.B):\n    def run(self): super().run()\n" }, "run", "go", /library/],
  [{ "test_a.py": "def test_f(): ...\n" }, "test_f", "check", /is a test by its name/],
  [{ "A.java": "class A extends Thread { @Override public void run() {} }\n" }, "run", "go", /library/],
  [{ "a.rs": "struct A;\nimpl Drop for A { fn drop(&mut self) {} }\n" }, "drop", "go", /library/],
  [{ "a.go": "package a\nfunc f() {}\n", "b.go": "package a\nvar g = 1\n" }, "f", "g", /collides with g \(b.go:2\)/],
  [{ "a.go": "package main\nfunc main() {}\n" }, "main", "run", /entry point/],
  [
    { "go.mod": "module m\n", "a/a.go": "package a\nfunc F() {}\n", "b.go": 'package m\nimport "m/a"\nvar _ = a.F\n' },
    "F",
    "f",
    /case of the first letter/,
  ],
  [{ "A.java": "public class A {}\n", "B.java": "// empty\n" }, "A", "B", /B.java, which exists/],
  [{ "a.ts": "class A { constructor(private x, y) { f(x, y); } }\n" }, "A.x", "y", /variable at a.ts:1/],
  [{ "a.json": '{ "key": 1 }\n' }, "key", "other", /programming language/],
];
