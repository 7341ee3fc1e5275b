import { Flag } from "../../src/base/model.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";

Deno.test("zig: imports, aliases, files as structs, and the modules of a build script", async () => {
  const graph = await graphOf({
    "build.zig": `pub fn build(b: *std.Build) void {
  const lib = b.createModule(.{ .root_source_file = b.path("src/root.zig") });
  exe.root_module.addImport("shop", lib);
}`,
    "src/root.zig": 'pub const Till = @import("Till.zig");\npub const util = struct { pub const open = Till.open; };\n',
    "src/Till.zig": `const Till = @This();
total: u32,
pub fn open() !Till { return .{ .total = 0 }; }
/// Rings.
pub fn ring(till: *Till, price: u32) void { till.log(price); }
fn log(_: Till, _: u32) void {}`,
    "app/main.zig": `const std = @import("std");
const shop = @import("shop");
const open = shop.util.open;
fn one() !void { var till = try open(); till.ring(1); }
fn two(till: ?*shop.Till) void { if (till) |t| t.ring(1); std.fs.open(); }
test "rings" { try one(); }`,
  });
  assert.deepEqual(graph.targets("app/main.zig::one"), ["src/Till.zig::open", "src/Till.zig::ring"]);
  assert.deepEqual(graph.targets("app/main.zig::two"), ["src/Till.zig::ring"]);
  graph.has(
    "src/Till.zig::ring call src/Till.zig::log",
    "src/Till.zig::open write src/Till.zig::total",
    "app/main.zig::rings call app/main.zig::one",
  );
  const { doc, parameters } = graph.symbols.get("src/Till.zig::ring");
  assert.deepEqual([doc, parameters.map(({ name }) => name)], ["/// Rings.", ["price"]]);
  assert.ok(graph.symbols.get("app/main.zig::rings").flags & Flag.TestCase);
});

Deno.test("zig: a receiver's type comes through generics, captures, literals and allocators", async () => {
  const uses = {
    literal: "() void { const c: Cup = .init(); c.fill(); }",
    generic: "(b: *Box(Cup)) void { b.take().fill(); }",
    looped: "(l: std.ArrayList(Cup)) void { for (l.items, 0..) |*c, _| c.fill(); }",
    switched: "(v: Vessel) void { switch (v) { .cup => |c| c.fill(), else => {} } }",
    created: "(a: std.mem.Allocator) !void { const c = try a.create(Cup); c.fill(); }",
    negated: "(v: []const Vessel) bool { return !v[0].cup.fill(); }",
    labeled: "() void { const c = blk: { break :blk Cup{}; }; c.fill(); }",
  };
  const graph = await graphOf({
    "a.zig": `const std = @import("std");
const Cup = struct { fn init() Cup { return .{}; } fn fill(_: Cup) bool {} };
const Jug = struct { fn init() Jug { return .{}; } fn fill(_: Jug) bool {} };
const Vessel = union(enum) { cup: Cup, jug: Jug };
fn Box(comptime T: type) type {
  return struct { item: T, const Self = @This(); fn take(self: *Self) T { return self.item; } };
}
fn any(v: Vessel) void { switch (v) { inline else => |one| one.fill() } }
${Object.entries(uses).map(([name, rest]) => `fn ${name}${rest}`).join("\n")}`,
  });
  for (const name of Object.keys(uses)) {
    assert.deepEqual(graph.targets(`a.zig::${name}`).filter((id) => id.includes("fill")), ["a.zig::Cup::fill"], name);
  }
  assert.deepEqual(graph.targets("a.zig::any"), ["a.zig::Cup::fill", "a.zig::Jug::fill"]);
  graph.has("a.zig::literal call a.zig::Cup::init", "a.zig::Box::take read a.zig::Box::item");
});
