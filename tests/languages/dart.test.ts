import { Flag } from "../../src/base/model.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";

Deno.test("dart: packages, exports, combinators, prefixes and parts decide what a name means", async () => {
  const graph = await graphOf({
    "shop/pubspec.yaml": "name: shop\n",
    "shop/lib/shop.dart": "export 'src/a.dart' hide pay;\nexport 'src/b.dart' show pay;\nexport 'shop.dart';\n",
    "shop/lib/src/a.dart": "part 'a_part.dart';\nvoid pay() {}\nvoid _log() {}\n",
    "shop/lib/src/a_part.dart": "part of 'a.dart';\nvoid ship() { _log(); pay(); }\n",
    "shop/lib/src/b.dart": "void pay() {}\nvoid refund() {}\nclass Sum { int max() => 1; }\n",
    "app.dart": `import 'package:shop/shop.dart';
import 'package:shop/src/b.dart' as b;
import 'dart:math' as math;
void one() { pay(); ship(); refund(); _log(); }
void two() { b.refund(); math.max(); }`,
  });
  assert.deepEqual(graph.targets("app.dart::one"), ["shop/lib/src/a_part.dart::ship", "shop/lib/src/b.dart::pay"]);
  assert.deepEqual(graph.targets("app.dart::two"), ["shop/lib/src/b.dart::refund"]);
  assert.deepEqual(graph.targets("shop/lib/src/a_part.dart::ship"), [
    "shop/lib/src/a.dart::_log",
    "shop/lib/src/a.dart::pay",
  ]);
});

Deno.test("dart: a receiver's type comes from declarations, results, collections, promotion and patterns", async () => {
  const uses = {
    declared: "(Cup? c) { c?.fill(); }",
    cascade: "() { Cup.small()..size = 1..fill(); }",
    awaited: "() async { (await load()).first.fill(); }",
    looped: "(Map<int, Cup> m) { for (final c in m.values) c.fill(); }",
    closure: "(List<Cup> l) { l.where((c) => true).forEach((c) => c.fill()); }",
    promoted: "(Object o) { if (o is! Cup) return; o.fill(); }",
    matched: "(Object o) => switch (o) { Box<Cup>(:final item) => item.fill(), _ => 0 };",
    generic: "() async { final c = await make<Cup>(1); c.fill(); }",
    located: "(BuildContext context) { context.read<Cup>().fill(); }",
    named: "(Set<Cup> set) { set.first.fill(); }",
    cased: "(Object o) { if (o case Cup()) o.fill(); }",
    armed: "(Object o) => switch (o) { Cup() => o.fill(), _ => Jug() };",
    made: "() { const Box<Cup>(null).item.fill(); }",
    added: "(Cup a) { (a + a).fill(); }",
  };
  const graph = await graphOf({
    "a.dart": `class Cup { int size = 0; Cup.small(); void fill() {} Cup operator +(Cup o) => o; }
class Jug { void fill() {} }
class Box<T> { final T item; const Box(this.item); }
Future<List<Cup>> load() async => [];
Future<T> make<T>(int n) async => throw n;
${Object.entries(uses).map(([name, rest]) => `void ${name}${rest}`).join("\n")}`,
  });
  for (const name of Object.keys(uses)) {
    assert.deepEqual(graph.targets(`a.dart::${name}`).filter((id) => id.includes("fill")), ["a.dart::Cup::fill"], name);
  }
  graph.has(
    "a.dart::cascade write a.dart::Cup::size",
    "a.dart::cascade call a.dart::Cup::small",
    "a.dart::added call a.dart::Cup::+",
  );
});

Deno.test("dart: mixins, extensions and constructors", async () => {
  const graph = await graphOf({
    "a.dart": `class Base { Base.named(); Base(); void run() {} }
mixin Loud on Base {
  /// Runs.
  @override
  void run() => super.run();
}
class Car extends Base with Loud { Car() : super.named(); factory Car.other() = Car; void go() => run(); }
extension on Base { int get wheels => 4; }
extension Shout on String { String shout() => this; }
extension type Id(int value) { void show() {} }
void use(Car car, Id id) { car.wheels; 'a'.shout(); new Base(); id.show(); }`,
  });
  graph.has(
    "a.dart::Car::go call a.dart::Loud::run",
    "a.dart::Loud::run overrides a.dart::Base::run",
    "a.dart::Car::Car call a.dart::Base::named",
    "a.dart::Car::other call a.dart::Car::Car",
    "a.dart::use read a.dart::Base::wheels",
  );
  assert.deepEqual(graph.targets("a.dart::use"), [
    "a.dart::Base",
    "a.dart::Base::Base",
    "a.dart::Id::show",
    "a.dart::String::shout",
  ]);
  const { text, doc } = graph.symbols.get("a.dart::Loud::run");
  assert.deepEqual([text, doc], ["void run() => super.run();", "/// Runs."]);
});

Deno.test("dart: a test that builds a widget reaches its state", async () => {
  const graph = await graphOf({
    "dial.dart": `class Dial extends StatefulWidget { void turn() {} State<Dial> createState() => _DialState(); }
class _DialState extends State<Dial> { Widget build(BuildContext context) { widget.turn(); } }`,
    "dial_test.dart": `import 'dial.dart';
void main() { group('dial', () { testWidgets('turns', (tester) async { await tester.pumpWidget(Dial()); }); }); }`,
  });
  graph.has(
    "dial_test.dart::main::dial::turns call dial.dart::Dial",
    "dial.dart::Dial call dial.dart::Dial::createState",
    "dial.dart::Dial::createState call dial.dart::_DialState",
    "dial.dart::_DialState call dial.dart::_DialState::build",
    "dial.dart::_DialState::build call dial.dart::Dial::turn",
  );
  assert.ok(graph.symbols.get("dial_test.dart::main::dial::turns").flags & Flag.TestCase);
});
