// What Java, C#, Kotlin and Scala share.

import * as fc from "fast-check";
import { language as csharp } from "../../src/languages/csharp/mod.ts";
import { language as kotlin } from "../../src/languages/kotlin/mod.ts";
import { language as scala } from "../../src/languages/scala/mod.ts";
import { assert } from "../support/assert.ts";
import { graphOf } from "../support/graph.ts";

const SAMPLES = {
  java:
    `package a . b ; import static a . B . * ; @ T class B < T extends B > extends B implements I { enum E { X ( 1 ) { } }
    record R ( int a , B ... b ) { R { } } B ( ) { this ( 1 ) ; } < U > U m ( ) { for ( var e : xs ) B . this . g ( a -> a ,
    B :: m , new B < > ( ) { } ) ; if ( o instanceof R ( int q ) ) switch ( o ) { case X -> m ( ) ; } } }`,
  cs:
    `global using a . B ; using Z = a . B < int > ; namespace a ; [ T ] partial class B < T > ( int p ) : B ( p ) where T : B { \n#if X\n
    int P { get => 1 ; set { } } \n#else\n B ( params int [ ] r ) : base ( r ) { } \n#endif\n static T M < U > ( this B c ) {
    var ( a , b ) = new B ( ) { P = 1 } ; c ?. M < int > ( x : 1 , out var z , a => a ) ; return from y in c select y ; } }`,
  kt:
    `package a . b \n import a . B as C \n class B < T : B > \n private constructor ( val a : B ) : B<Item>( 1 ) , I by a { \n
    companion object { val k = 1 } \n val B . p get ( ) = this \n fun < T > T . m ( f : B . ( ) -> T ) = when ( val w = a ) { \n
    is B -> a . apply { m { ( p , q ) -> it to "$a" } } \n else -> object : B ( ) { } \n } \n } \n typealias I = I \n`,
  scala:
    `package a . b \n import a . { B => C , _ } \n case class B [ T <: B ] ( a : B * ) ( using c : C ) extends B ( 1 ) { self : I => \n
    def this ( ) = this ( 1 , \n ) \n val ( q , r ) = q \n def m ( f : B => T ) ( g : T ) = a match { case B ( x ) => x . map ( _ . m ) } \n
    test ( "a" ) { for ( x <- a ) new B { } } } \n given I = x \n extension ( b : B ) def e = b \n type I = I`,
};

/** A sample with runs of its tokens dropped or repeated. */
function damaged(sample) {
  const tokens = sample.split(" ");
  const edit = fc.tuple(fc.nat(tokens.length), fc.nat(4), fc.nat(tokens.length), fc.nat(4));
  return fc.array(edit, { maxLength: 5 }).map((edits) =>
    edits.reduce((all, [at, cut, from, count]) => all.toSpliced(at, cut, ...tokens.slice(from, from + count)), tokens)
      .join(" ")
  );
}

for (const [ending, sample] of Object.entries(SAMPLES)) {
  Deno.test(`damaged and circular .${ending} files are all indexed`, async () => {
    const texts = [...await fc.sample(damaged(sample), { seed: 4, numRuns: 50 })];
    const { symbols } = await graphOf(Object.fromEntries(texts.map((text, i) => [`f${i}.${ending}`, text])));
    assert.ok(symbols.size > texts.length * 3);
  });
}

Deno.test("preparing a text keeps its length", () => {
  for (const [{ prepare }, sample] of [[csharp, SAMPLES.cs], [kotlin, SAMPLES.kt], [scala, SAMPLES.scala]]) {
    fc.assert(fc.property(damaged(sample), (text) => prepare(text).length === text.length), { seed: 4 });
  }
});

Deno.test("our own collection, passed for a library's, fixes the type of a closure's parameter", async () => {
  const graph = await graphOf({
    "A.java": `class Cat { void speak() {} }
class Dog { void speak() {} }
class Bag<E> implements Iterable<E> {}
class A {
  static <T> void each(Iterable<T> items, Consumer<T> action) {}
  void run(Bag<Cat> cats) { each(cats, cat -> cat.speak()); }
}`,
  });
  assert.deepEqual(graph.targets("A.java::A::run"), ["A.java::A::each", "A.java::Cat::speak"]);
});
