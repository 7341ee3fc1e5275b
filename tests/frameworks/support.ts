import { languageById } from "../../src/languages/registry.ts";
import { dumpIndex } from "../support/dump.ts";
import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

/**
 * What frameworks wire in a tiny project. `routes` are "METHOD PATH HANDLER", `edges` are "FROM ROLE TO" and `possible`
 * and `calls`, of any evidence, are "FROM TO", with each symbol as `Type.name`, or as its path for a file's top level.
 */
export async function wiringOf(files) {
  using project = new Project(files);
  return await project.request(async (workspace) => {
    const index = await workspace.index();
    const nameOf = (number) => {
      const { kind, file, scope, name } = index.symbol(number);
      return kind === "module" ? file.path : scope ? `${scope.replaceAll("::", ".")}.${name}` : name;
    };
    const all = Array.from({ length: index.symbolCount }, (_, number) => number);
    const sorted = (list) => [...new Set(list)].sort();
    return {
      routes: index.routes().map(({ method, path, handlers }) => [method, path, ...handlers.map(nameOf)].join(" ")),
      edges: sorted(
        all.flatMap((from) => index.edgesFrom(from)).filter(({ evidence }) => evidence === "framework")
          .map(({ from, role, to }) => `${nameOf(from)} ${role} ${nameOf(to)}`),
      ),
      calls: sorted(
        all.flatMap((from) => index.edgesFrom(from)).filter(({ role }) => role === "call")
          .map(({ from, to }) => `${nameOf(from)} ${nameOf(to)}`),
      ),
      possible: sorted(
        all.flatMap((to) => index.possibleUses(to)).map(({ from, to }) => `${nameOf(from)} ${nameOf(to)}`),
      ),
      wired: all.filter((symbol) => index.isWired(symbol)).map(nameOf),
    };
  }, { cache: false });
}

/** Applies each edit in turn, and asserts that it changes the graph and that the updated index equals a cold one. */
export async function assertUpdatesEqualCold(files, edits) {
  using project = new Project(files);
  const graph = ({ symbols, routes }) => JSON.stringify([symbols.map(({ from }) => from.map(({ to }) => to)), routes]);
  let before = await project.request(dumpIndex);
  for (const edit of edits) {
    project.write(edit);
    const updated = await project.request(dumpIndex);
    assert.deepEqual(updated, await project.request(dumpIndex, { cache: false }));
    assert.notEqual(graph(updated), graph(before), `this edit changes no edge or route: ${JSON.stringify(edit)}`);
    before = updated;
  }
}

/**
 * The edges from and to templates and schemas, or else those that match `wanted`, as "FROM ROLE WORD -> TO". WORD is
 * the first at the edge's offset, and a `?` marks one that rests on a name.
 */
export async function markupEdges(files, wanted) {
  using project = new Project(files);
  return await project.request(async (workspace) => {
    const index = await workspace.index();
    const nameOf = ({ scope, name }) => scope ? `${scope.replaceAll("::", ".")}.${name}` : name;
    const isMarkup = ({ file }) => languageById(file.language).content === "markup";
    const edges = Array.from({ length: index.symbolCount }, (_, number) => index.edgesFrom(number)).flat();
    const rows = edges.flatMap(({ from, to, role, offset, evidence }) => {
      const [user, used] = [index.symbol(from), index.symbol(to)];
      const [word] = /\w+/.exec(files[user.file.path].slice(offset));
      const row = `${nameOf(user)} ${role} ${word} -> ${nameOf(used)}${evidence === "name" ? "?" : ""}`;
      return (wanted ? wanted.test(row) : isMarkup(user) || isMarkup(used)) ? row : [];
    });
    return [...new Set(rows)].sort();
  }, { cache: false });
}
