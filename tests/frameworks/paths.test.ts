import * as fc from "fast-check";
import { fitOf, normalizePath, parseUrl, segmentsOf } from "../../src/graph/wiring/paths.ts";
import { assert } from "../support/assert.ts";

Deno.test("every framework's parameters come to one spelling", () => {
  const spellings = {
    "/a/{id}": ["/a/:id", "a/<id>", "/a/<uuid:id>", "/a/[id]", "/a/{id:guid}", "/a/:id{[a-z]{2}}"],
    "/a/{id:int}": ["/a/<int:id>", "/a/{id:[0-9]+}", "/a/:id(\\d+)", "/a/{id<\\d+>}"],
    "/a/{id?}": ["/a/:id?", "/a/[[id]]", "/a/{id=1}"],
    "/a/{*id}": ["/a/*id", "/a/<path:id>", "/a/[...id]", "/a/[[...id]]", "/a/{id...}", "/a/{**id}", "/a/:id*"],
  };
  for (const [normal, all] of Object.entries(spellings)) {
    for (const path of [normal, ...all]) assert.equal(normalizePath([path]), normal, path);
  }
});

Deno.test("property: a path fits the URL that filling it gives, and no longer one", () => {
  const word = fc.stringMatching(/^[a-z]{1,6}$/);
  const segment = fc.tuple(fc.constantFrom("W", ":W", "<W>", "{W}", "[W]"), word, word);
  fc.assert(
    fc.property(fc.array(segment, { maxLength: 6 }), (segments) => {
      const pattern = segmentsOf(normalizePath(segments.map(([form, name]) => form.replace("W", name))));
      const url = `/${segments.map(([form, name, value]) => form === "W" ? name : value).join("/")}`;
      assert.ok(fitOf(pattern, parseUrl(`${url}?a=/b`).segments));
      assert.equal(fitOf(pattern, [...parseUrl(url).segments, "more"]), undefined);
    }),
    { seed: 19, numRuns: 200 },
  );
});
