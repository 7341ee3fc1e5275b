import { wiringOf } from "../frameworks/support.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";
import { callersOf } from "../../src/graph/walk.ts";
import { select } from "../../src/graph/select.ts";

const RAILS = { "Gemfile": 'gem "rails"\n', "config/routes.rb": "Rails.application.routes.draw do\nend\n" };
const PARCELS = {
  "app/models/parcel.rb": "class Parcel < Cargo\n  def body; end\n  def weigh_twice; end\nend\n",
  "app/models/cargo.rb": "class Cargo\n  def seal; end\nend\n",
  "app/models/door.rb": "class Door\n  def seal; end\nend\n",
  "app/jobs/jobs.rb": `class Jobs
  def plain(reply) = reply.body
  def named(old_parcel) = old_parcel.body
  def distinct(it) = it.weigh_twice
  def inherited(parcel) = parcel.seal
  def surplus(parcel) = parcel.weigh_twice(1)
end
`,
};

Deno.test("beside a framework, a one-word member is guessed only for a receiver named after its class", async () => {
  assert.deepEqual((await wiringOf({ ...RAILS, ...PARCELS })).calls, [
    "Jobs.distinct Parcel.weigh_twice",
    "Jobs.inherited Cargo.seal",
    "Jobs.named Parcel.body",
  ]);
  assert.ok((await wiringOf(PARCELS)).calls.includes("Jobs.plain Parcel.body"));
});

Deno.test("a guess takes the call's arguments, and is no property", async () => {
  const { calls } = await wiringOf({
    "a.php": "<?php class Tokens { function drop($id) {} }\nfunction one($t) { $t->drop(); }\n" +
      "function two($t) { $t->drop(1); }",
    "a.py": "class Channel:\n    @property\n    def json(self): pass\ndef fetch(r):\n    r.json()\n",
  });
  assert.deepEqual(calls, ["two Tokens.drop"]);
});

Deno.test("Blade reads a property, and calls no getter for it", async () => {
  const { calls } = await wiringOf({
    "app/Page.php": "<?php class Page { function getUrl() {} function getTitle() {} }",
    "resources/views/page.blade.php": "{{ $page->url }} {{ $page->getTitle() }}",
  });
  assert.deepEqual(calls, ["resources/views/page.blade.php Page.getTitle"]);
});

Deno.test("a call of an inherited method reaches the overrides below its receiver, and none beside it", async () => {
  using project = new Project({
    "a.php": `<?php
class Base { function rules() {} function check() { $this->rules(); } }
class Books extends Base { function rules() {} }
class Roles extends Base { function save() { $this->rules(); } }
`,
  });
  const callers = (selector) =>
    project.request(async (workspace) => {
      const index = await workspace.index();
      return callersOf(index, select(index, selector)[0].number).map(({ from }) => index.symbol(from).name);
    });
  assert.deepEqual(await callers("Books.rules"), ["check"]);
  project.write({ "b.php": "<?php class Admins extends Roles { function rules() {} }" });
  assert.deepEqual(await callers("Admins.rules"), ["check", "save"]);
});

Deno.test("a Kotlin class survives an assignment to a name that is also a modifier", async () => {
  const { calls } = await wiringOf({
    "A.kt": `class A {
    fun list(): Int {
        return build {
            wrap(1)
            inline = true
        }
    }
    fun wrap(n: Int) {}
}
`,
  });
  assert.deepEqual(calls, ["A.list A.wrap"]);
});

Deno.test("what a library's repository finds asynchronously is of its type argument", async () => {
  const { calls } = await wiringOf({
    "Shop.cs": `class Cart { public void Empty() {} }
interface IStore<T> : IRepositoryBase<T> {}
class Shop {
  IStore<Cart> carts;
  async Task Close() { var cart = await carts.GetByIdAsync(1); cart.Empty(); }
}`,
  });
  assert.deepEqual(calls, ["Shop.Close Cart.Empty"]);
});
