// Writes a segment in two steps: what the files define, which the resolver then reads, and the edges that it finds.

import { ROLES } from "../base/model.ts";
import { IntList } from "../base/collections.ts";
import { hashText } from "../base/hash.ts";
import { Count } from "../base/terms.ts";
import { M } from "../facts/mentions.ts";
import { D, Unit } from "../facts/unit.ts";
import { LANGUAGES } from "../languages/registry.ts";
import { invert } from "./inverted.ts";
import { E, EdgeBit, F, type FileRecord, filingKey, KIND_BITS, L, type Linked, S, T } from "./layout.ts";
import { inMemory, joined, packTexts, required, type Section, whole } from "./sections.ts";

function fileRows(records: readonly FileRecord[]): Int32Array {
  const rows = new Int32Array((records.length + 1) * F.width);
  records.forEach((record, i) => {
    const at = i * F.width;
    const language = LANGUAGES.findIndex(({ id }) => id === record.language);
    rows.set(
      [language, record.flags, record.bytes, record.lines, record.errors, record.hash, record.hash / 2 ** 32],
      at,
    );
    rows[at + F.ascii] = Number(record.ascii);
    rows[at + F.generated] = Number(record.generated);
    const parts = [record.outline, record.references, record.terms, record.mentions, record.settings];
    const sizes = [record.outline[0] / D.width, ...parts.map(({ length }) => length)];
    sizes.forEach((size, j) => rows[at + F.width + F.firstSymbol + j] = rows[at + F.firstSymbol + j] + size);
  });
  return rows;
}

function addSymbols(sections: Map<string, Section>, records: readonly FileRecord[], count: number): void {
  const rows = new Int32Array((count + 1) * S.width);
  const columns = (["kind", "flags", "cx", "ccx"] as const).map((name) => ({
    name,
    word: D[name],
    values: new Int32Array(count),
  }));
  const keys = new Int32Array(count * 2);
  const fileKeys: [key: number, module: number][] = [];
  const labels: string[] = [];
  let symbol = 0;
  for (const { path, language, outline } of records) {
    const unit = new Unit({ number: -1, path, language, firstSymbol: 0, flags: 0 }, outline);
    for (const key of unit.keys) fileKeys.push([key, symbol]);
    let text = "";
    for (const def of unit.defs()) {
      const at = symbol * S.width;
      const label = `${def.name}\0${def.scope}\0${unit.text(def.word(D.tag))}`;
      text += label;
      rows[at + S.width + S.label] = rows[at + S.label] + label.length;
      rows[at + S.line] = def.line;
      rows[at + S.endLine] = def.endLine;
      rows[at + S.parent] = def.parent;
      rows[at + S.kindAndFlags] = def.word(D.kind) | def.flags << KIND_BITS;
      for (const { word, values } of columns) values[symbol] = def.word(word);
      keys[symbol * 2] = hashText(def.name);
      keys[symbol * 2 + 1] = filingKey(def);
      symbol++;
    }
    labels.push(text);
  }
  const units = new Uint16Array(rows[count * S.width + S.label] + 1 & ~1);
  let at = 0;
  for (const text of labels) for (let i = 0; i < text.length; i++) units[at++] = text.charCodeAt(i);
  sections.set("symbols", inMemory(rows)).set("labels", inMemory(new Int32Array(units.buffer)));
  for (const { name, values } of columns) sections.set(name, inMemory(values));
  const named = invert(sections, "names", keys, 1);
  for (let i = 0; i < keys.length; i++) named[keys[i]] = i >> 1;
  const places = Int32Array.from(fileKeys, ([key]) => key);
  const modules = invert(sections, "keys", places, 1);
  fileKeys.forEach(([, module], i) => modules[places[i]] = module);
}

/** Adds the search postings, which the resolver does not need, and which are therefore made after it has freed its memory. */
export function addPostings(sections: Map<string, Section>): void {
  const count = required(sections, "kind").length;
  const files = required(sections, "fileTerms").parts!;
  const keys = new Int32Array((required(sections, "fileTerms").length - count) / 2);
  let row = 0;
  for (const terms of files) {
    for (let at = 0; at < terms.length;) {
      for (let left = terms[at++]; left > 0; left--, at += 2) keys[row++] = terms[at];
    }
  }
  const postings = invert(sections, "postings", keys, 2);
  const lengths = new Int32Array(count);
  let symbol = row = 0;
  for (const terms of files) {
    for (let at = 0; at < terms.length; symbol++) {
      for (let left = terms[at++]; left > 0; left--, at += 2, row++) {
        const counts = terms[at + 1];
        postings[keys[row]] = symbol;
        postings[keys[row] + 1] = counts;
        lengths[symbol] += (counts & Count.head - 1) + (counts >> 16 & 0xff);
      }
    }
  }
  sections.set("terms", inMemory(lengths));
}

/** The sections that say what the files, in path order, define. */
export function buildDefinitions(records: readonly FileRecord[]): Map<string, Section> {
  const files = fileRows(records);
  const count = files[records.length * F.width + F.firstSymbol];
  const sections = new Map<string, Section>([
    ["files", inMemory(files)],
    ["paths", packTexts(records.map((record) => record.path))],
    ["outlines", joined(records.map((record) => record.outline))],
    ["references", joined(records.map((record) => record.references))],
    ["fileTerms", joined(records.map((record) => record.terms))],
    ["mentions", joined(records.map((record) => record.mentions))],
    ["settings", joined(records.map((record) => record.settings))],
  ]);
  addSymbols(sections, records, count);
  return sections;
}

/** Adds each file's open mentions, and under each key the top levels of the files that have it. */
function addOpenMentions(sections: Map<string, Section>, linked: readonly Linked[]): void {
  const files = whole(required(sections, "files"));
  const [keys, modules] = [new IntList(), new IntList()];
  linked.forEach(({ open }, file) => {
    const own = new Int32Array(open.length / M.width).map((_, row) => open[row * M.width + M.key]).sort();
    for (let i = 0; i < own.length; i++) {
      if (i > 0 && own[i] === own[i - 1]) continue;
      keys.push(own[i]);
      modules.push(files[file * F.width + F.firstSymbol]);
    }
  });
  const places = keys.toArray();
  const rows = invert(sections, "openFiles", places, 1);
  for (let i = 0; i < places.length; i++) rows[places[i]] = modules.data[i];
  sections.set("open", joined(linked.map((file) => file.open)));
}

/** Adds each file's links, in both directions. Sources count within the segment, and targets within the whole index. */
export function addEdges(sections: Map<string, Section>, linked: readonly Linked[]): void {
  const files = whole(required(sections, "files"));
  const count = linked.reduce((sum, { links }) => sum + links.length / L.width, 0);
  const starts = new Int32Array(files[linked.length * F.width + F.firstSymbol] + 1);
  const out = new Int32Array(count * E.width);
  const targets = new Int32Array(count);
  const totals = new IntList();
  let row = 0;
  let lookups = 0;
  let open = 0;
  linked.forEach(({ links, ...rest }, file) => {
    const first = files[file * F.width + F.firstSymbol];
    let calls = 0;
    for (let at = 0; at < links.length; at += L.width, row++) {
      starts[first + links[at + L.from] + 1] += E.width;
      targets[row] = links[at + L.to];
      for (let word = 0; word < E.width; word++) out[row * E.width + word] = links[at + L.to + word];
      if (ROLES[links[at + L.info] & EdgeBit.role] === "call") calls++;
    }
    for (const word of [lookups, open, calls, rest.ambiguous, rest.unresolved]) totals.push(word);
    lookups += rest.lookups.length;
    open += rest.open.length;
  });
  for (let word = 0; word < T.width; word++) totals.push([lookups, open][word] ?? 0);
  const into = invert(sections, "into", targets, E.width);
  for (let symbol = 0; symbol < starts.length - 1; symbol++) {
    starts[symbol + 1] += starts[symbol];
    for (let at = starts[symbol]; at < starts[symbol + 1]; at += E.width) {
      const place = targets[at / E.width];
      into[place + E.other] = symbol;
      for (let word = 1; word < E.width; word++) into[place + word] = out[at + word];
    }
  }
  sections.set("out", inMemory(out)).set("out.starts", inMemory(starts)).set("totals", inMemory(totals.toArray()));
  sections.set("lookups", joined(linked.map((file) => file.lookups)));
  addOpenMentions(sections, linked);
}
