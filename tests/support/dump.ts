import { hashText } from "../../src/base/hash.ts";
import { eachTerm } from "../../src/base/terms.ts";

/** Everything that an index can be asked, as one value. */
export async function dumpIndex(workspace) {
  const index = await workspace.index();
  const symbols = Array.from({ length: index.symbolCount }, (_, number) => ({
    ...index.symbol(number),
    named: index.named(index.symbol(number).name).map((symbol) => symbol.number),
    from: index.edgesFrom(number).map((edge) => ({ ...edge, shape: index.callShape(edge) })),
    into: index.edgesInto(number),
    mentions: index.mentions(hashText(index.symbol(number).name)).map(({ file, row }) => [file.path, ...row]),
  }));
  const words = index.names().join(" ");
  const postings = [];
  eachTerm(words, 0, words.length, (term) => postings.push([...index.postings(term)]));
  const edges = [];
  index.eachEdge((...edge) => edges.push(edge));
  const columns = ["kind", "flags", "terms", "cx", "ccx"].map((name) => [...index.column(name)]);
  const { stamp, totals } = index;
  const [routes, wired] = [
    index.routes(),
    symbols.map(({ number }) => [index.isWired(number), index.possibleUses(number)]),
  ];
  return {
    symbols,
    routes,
    wired,
    words,
    postings,
    edges,
    columns,
    stamp,
    totals,
    paths: index.paths(),
    skipped: index.skipped(),
  };
}
