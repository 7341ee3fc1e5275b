// The answer of `--around`, `--impact` or `--connect` as a diagram.

import type { Role } from "../../base/model.ts";
import { select } from "../../graph/select.ts";
import { qualified } from "../../graph/symbols.ts";
import { stepsFrom, within } from "../../graph/walk.ts";
import type { Arrow, Diagram } from "../../quality/pictures/diagram.ts";
import type { Index, Sym } from "../../store/index.ts";
import type { Around } from "../navigate/around.ts";
import type { Connect } from "../navigate/connect.ts";
import type { Impact } from "../navigate/impact.ts";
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

function symbolOfRow(index: Index, { n, p }: { n: string; p: string }): Sym[] {
  const [, path, line] = /^(.*?)(?::(\d+))?$/s.exec(p)!;
  const file = index.fileAt(path);
  const here = file ? index.symbolsIn(file.number).filter((one) => !line || one.line === Number(line)) : [];
  const named = here.filter(({ name }) => name === n);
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

function connection(index: Index, { g, unconnected, radius }: Connect): Diagram {
  const [symbols, arrows]: [Sym[], Arrow[]] = [[], []];
  for (const { t, s, e } of [...g, { t: unconnected?.t ?? [], s: [], e: [] }]) {
    const positions = new Map<string, number>();
    for (const row of [...t, ...s]) {
      positions.set(row.n, symbols.length).set(`${row.p}:${row.n}`, symbols.length);
      symbols.push(...symbolOfRow(index, row));
    }
    for (const { f, t, ev } of e) arrows.push({ from: positions.get(f)!, to: positions.get(t)!, guess: ev === "name" });
  }
  const terminals = [...g.flatMap(({ t }) => t), ...unconnected?.t ?? []].flatMap((row) => symbolOfRow(index, row));
  return draw(`the calls that join the marked definitions within ${radius} steps`, symbols, terminals, arrows);
}

/** Undefined when no answer is asked for. */
export async function answerDiagram(index: Index, subject: Subject, peers: Peers): Promise<Diagram | undefined> {
  const { around, impact, connect, limit } = subject;
  if (around !== undefined) {
    const args = { symbol: around, depth: subject.around_depth, fanout: subject.around_fanout };
    const { f, shown, total } = (await peers.ask("around", args)).data as Around;
    const rows = f.flatMap(({ p, s }) => s.flatMap(({ n, l }) => symbolOfRow(index, { n, p: `${p}:${l}` })));
    return among(index, `${shown} of ${total} definitions around the marked one`, select(index, around), rows, [
      "call",
    ]);
  }
  if (impact !== undefined) {
    const args = { symbol: impact, depth: subject.impact_depth, limit };
    const { s, reaches } = (await peers.ask("impact", args)).data as Impact;
    const caption = `${s.length} of at least ${reaches} definitions that a change to the marked one reaches`;
    return among(index, caption, select(index, impact), s.flatMap((row) => symbolOfRow(index, row)), ANY_USE);
  }
  if (connect === undefined) return undefined;
  return connection(
    index,
    (await peers.ask("connect", { symbols: connect, radius: subject.connect_radius })).data as Connect,
  );
}
