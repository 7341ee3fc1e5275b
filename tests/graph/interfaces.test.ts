// Interface queries are answered once for all files, so no answer may depend on which file asked first.

import * as fc from "fast-check";
import { openLinker } from "../../src/graph/linker.ts";
import { assertUpdatesEqualCold, wiringOf } from "../frameworks/support.ts";
import { assert } from "../support/assert.ts";
import { dumpIndex } from "../support/dump.ts";
import { Project } from "../support/project.ts";

const COUNT = 6;
const some = fc.array(fc.nat(COUNT - 1), { maxLength: 3 });

/** Types whose bases are named through one another's members, in cycles too. */
const HIERARCHIES = {
  rb: (i, bases) =>
    `module M${i}\n${bases.map((base) => `  include ${base % 2 ? `M${base}` : `N${base}`}\n`).join("")}` +
    `  module N${i}\n    include M${(i + 1) % COUNT}\n    def n${i}; m${bases[0] ?? 0}; end\n  end\n` +
    `  def m${i}; ${[...Array(COUNT).keys()].map((to) => `n${to}; self.m${to}`).join("; ")}; end\nend\n`,
  java: (i, bases) =>
    `interface M${i}${
      bases.map((base, at) => `${at ? "," : " extends"} M${base}.N${(base + at) % COUNT}`).join("")
    } {\n` +
    `  interface N${i} extends M${(i + 1) % COUNT} { void n${i}(); }\n` +
    `  default void m${i}() { ${[...Array(COUNT).keys()].map((to) => `n${to}(); m${to}();`).join(" ")} }\n}\n`,
};

for (const [ending, write] of Object.entries(HIERARCHIES)) {
  const filesOf = (bases) => Object.fromEntries(bases.map((own, i) => [`M${i}.${ending}`, write(i, own)]));
  const hierarchy = fc.array(some, { minLength: COUNT, maxLength: COUNT });

  Deno.test(`.${ending}: a file's links and lookups are the same alone and after any others`, async () => {
    const order = fc.shuffledSubarray([...Array(COUNT).keys()], { minLength: COUNT });
    await fc.assert(
      fc.asyncProperty(hierarchy, order, async (bases, files) => {
        using project = new Project(filesOf(bases));
        await project.request(async (workspace) => {
          const view = await workspace.index();
          const open = () => openLinker(view, files, () => undefined);
          const inOrder = await open();
          for (const file of files) assert.deepEqual(inOrder(file), (await open())(file));
        }, { cache: false });
      }),
      { seed: 7, numRuns: 25 },
    );
  });

  Deno.test(`.${ending}: an index is the same as a cold one after bases change`, async () => {
    await fc.assert(
      fc.asyncProperty(
        hierarchy,
        fc.array(fc.tuple(fc.nat(COUNT - 1), some), { minLength: 4 }),
        async (bases, edits) => {
          using project = new Project(filesOf(bases));
          await project.request(dumpIndex);
          for (const [i, own] of edits) {
            project.write({ [`M${i}.${ending}`]: write(i, own) });
            assert.deepEqual(await project.request(dumpIndex), await project.request(dumpIndex, { cache: false }));
          }
        },
      ),
      { seed: 7, numRuns: 8 },
    );
  });
}

Deno.test("a file that takes a type's ancestors from an earlier answer still depends on each of them", async () => {
  const user = (name) => `from middle import Middle\ndef ${name}(): Middle().ring()\n`;
  await assertUpdatesEqualCold({
    "a.py": user("first"),
    "b.py": user("second"),
    "bases.py": "from bells import Loud as Base\n",
    "bells.py": "class Loud:\n    def ring(self): pass\nclass Soft:\n    def ring(self): pass\n",
    "middle.py": "from bases import Base\nclass Middle(Base): pass\n",
  }, [{ "bases.py": "from bells import Soft as Base\n" }]);
});

Deno.test("Ruby: a module's ancestors are whole, whichever of them is asked for first", async () => {
  const { calls } = await wiringOf({
    "a_use.rb": "class Shed\n  def tidy; end\nend\nclass Plot < Garden::Base\n  def work = dig\nend\n",
    "base.rb": "module Garden\n  class Base\n    include Tools\n    def rest = sharpen\n  end\nend\n",
    "tools.rb": "module Garden\n  module Tools\n    include Spade\n    def sharpen = self.dig\n  end\nend\n",
    "spade.rb": "module Garden\n  module Spade\n    def dig; end\n  end\n  module Mole\n    def dig; end\n  end\nend\n",
  });
  assert.deepEqual(calls.filter((call) => call.endsWith(".dig")), [
    "Garden.Tools.sharpen Garden.Spade.dig",
    "Plot.work Garden.Spade.dig",
  ]);
});

Deno.test("Ruby: a constant in a module around a class comes before one that the class inherits", async () => {
  const note = "class Note\n      def self.write; end\n    end";
  const { calls } = await wiringOf({
    "extras.rb":
      `module Post\n  module Extras\n    ${note}\n    class Stamp\n      def self.stick; end\n    end\n  end\nend\n`,
    "note.rb": `module Post\n  ${note}\nend\n`,
    "desk.rb":
      "module Post\n  class Desk\n    include Extras\n    def work\n      Note.write\n      Stamp.stick\n    end\n  end\nend\n",
  });
  assert.deepEqual(calls, ["Post.Desk.work Post.Extras.Stamp.stick", "Post.Desk.work Post.Note.write"]);
});
