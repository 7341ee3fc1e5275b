import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

/** The methods that each function of `use.py` calls, as "FUNCTION Type.method", where a type proves it. */
async function typedCalls(files) {
  using project = new Project(files);
  return await project.request(async (workspace) => {
    const index = await workspace.index();
    return Array.from({ length: index.symbolCount }, (_, number) => index.edgesFrom(number)).flat()
      .map((edge) => ({ ...edge, from: index.symbol(edge.from), to: index.symbol(edge.to) }))
      .filter(({ from, to, evidence }) => from.file.path === "use.py" && to.kind === "method" && evidence === "type")
      .map(({ from, to }) => `${from.name} ${to.scope}.${to.name}`);
  }, { cache: false });
}

Deno.test("signatures type a function's result, a string argument, a gained member and a method", async () => {
  const calls = await typedCalls({
    "shop.py": `from django.db import models
class Owner(models.Model):
    def label(self): pass
class Item(models.Model):
    owner = models.ForeignKey(to="shop.Owner")
    def label(self): pass
`,
    "use.py": `from django.shortcuts import get_object_or_404
from shop import Item
def shortcut(): get_object_or_404(Item, pk=1).label()
def chained(): Item.objects.filter(a=1).first().owner.label()
`,
  });
  assert.deepEqual(calls, ["shortcut Item.label", "chained Owner.label"]);
});
