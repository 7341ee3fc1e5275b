// The answer of `--around`, `--impact` or `--connect` as a diagram.

import type { Role } from "../../base/model.ts";
import { select } from "../../graph/select.ts";
import { qualified } from "../../graph/symbols.ts";
import { stepsFrom, within } from "../../graph/walk.ts";
import type { Arrow, Diagram } from "../../quality/pictures/diagram.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { AroundResult } from "../navigate/around.ts";
import { type ConnectResult, longLabel } from "../navigate/connect.ts";
import type { ImpactResult } from "../navigate/impact.ts";
import type { Place } from "../place.ts";
import type { Peers } from "../verb.ts";

/** Which answer to draw, and that verb's options. */
export interface Subject {
  around?: string;
  impact?: string;
  connect?: readonly string[];
  around_depth?: number;
  around_fanout?: number;
  impact_depth?: number;
  connect_radius?: number;
  limit?: number;
}

const ANY_USE: readonly Role[] = ["call", "read", "write", "type", "extends", "import"];

function symbolOfRow(index: Index, { name, path, line }: Place & { name: string }): Sym[] {
  const file = index.fileAt(path);
  const here = file ? index.symbolsIn(file.number).filter((one) => !line || one.line === line) : [];
  const named = here.filter((one) => one.name === name);
  return (named.length > 0 ? named : here).slice(0, 1);
}

function draw(caption: string, symbols: readonly Sym[], focus: readonly Sym[], arrows: Arrow[]): Diagram {
  const boxes = symbols.map((symbol) => ({
    label: qualified(symbol),
    group: symbol.file.path,
    focus: focus.some((one) => one.number === symbol.number),
  }));
  return { caption: `${caption}; a dashed arrow rests on a name alone`, boxes, arrows };
}

/** The references among some symbols. A reference to a member of one in focus counts as one to it. */
function among(index: Index, caption: string, focus: Sym[], others: Sym[], roles: readonly Role[]): Diagram {
  const symbols = [...new Map([...focus, ...others].map((one) => [one.number, one])).values()];
  const members = focus.flatMap(({ number }, at) => within(index, number).map((member) => [member, at] as const));
  const positions = new Map([...members, ...symbols.map(({ number }, at) => [number, at] as const)]);
  const arrows = new Map<string, Arrow>();
  for (const [symbol, from] of positions) {
    for (const step of stepsFrom(index, symbol, roles)) {
      const to = positions.get(step.to);
      if (to === undefined || (to === from && symbol !== step.to)) continue;
      const guess = step.evidence === "name" && arrows.get(`${from} ${to}`)?.guess !== false;
      arrows.set(`${from} ${to}`, { from, to, guess });
    }
  }
  return draw(caption, symbols, focus, [...arrows.values()]);
}

function connection(index: Index, { groups, unconnected, radius }: ConnectResult): Diagram {
  const [symbols, arrows]: [Sym[], Arrow[]] = [[], []];
  for (
    const { terminals, connectors, edges } of [...groups, {
      terminals: unconnected?.terminals ?? [],
      connectors: [],
      edges: [],
    }]
  ) {
    const positions = new Map<string, number>();
    for (const row of [...terminals, ...connectors]) {
      positions.set(row.name, symbols.length).set(longLabel(row), symbols.length);
      symbols.push(...symbolOfRow(index, row));
    }
    for (const { from, to, evidence } of edges) {
      arrows.push({ from: positions.get(from)!, to: positions.get(to)!, guess: evidence === "name" });
    }
  }
  const terminals = [...groups.flatMap(({ terminals }) => terminals), ...unconnected?.terminals ?? []].flatMap((row) =>
    symbolOfRow(index, row)
  );
  return draw(`the calls that join the marked definitions within ${radius} steps`, symbols, terminals, arrows);
}

/** Undefined when no answer is asked for. */
export async function answerDiagram(index: Index, subject: Subject, peers: Peers): Promise<Diagram | undefined> {
  const { around, impact, connect, limit } = subject;
  if (around !== undefined) {
    const args = { symbol: around, depth: subject.around_depth, fanout: subject.around_fanout };
    const { files, shown, total } = (await peers.ask("around", args)).data as AroundResult;
    const rows = files.flatMap(({ path, symbols }) => symbols.flatMap((row) => symbolOfRow(index, { ...row, path })));
    return among(index, `${shown} of ${total} definitions around the marked one`, select(index, around), rows, [
      "call",
    ]);
  }
  if (impact !== undefined) {
    const args = { symbol: impact, depth: subject.impact_depth, limit };
    const { dependents, reaches } = (await peers.ask("impact", args)).data as ImpactResult;
    const caption = `${dependents.length} of at least ${reaches} definitions that a change to the marked one reaches`;
    return among(index, caption, select(index, impact), dependents.flatMap((row) => symbolOfRow(index, row)), ANY_USE);
  }
  if (connect === undefined) return undefined;
  return connection(
    index,
    (await peers.ask("connect", { symbols: connect, radius: subject.connect_radius })).data as ConnectResult,
  );
}
