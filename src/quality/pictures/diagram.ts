// Boxes and arrows, in the languages of Graphviz and of Mermaid.

export interface Box {
  readonly label: string;
  /** The frame that it is drawn in. */
  readonly group?: string;
  readonly focus?: boolean;
}

/** Between two boxes, by position. */
export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly count?: number;
  /** It rests on a name alone, and is drawn dashed. */
  readonly guess?: boolean;
}

export interface Diagram {
  /** What it shows and what it leaves out, in our own words. */
  readonly caption: string;
  readonly boxes: readonly Box[];
  readonly arrows: readonly Arrow[];
}

const FOCUS = "#ffe08a";
/** Mermaid reads labels as Markdown and HTML, so all that could be either becomes an entity. */
const MERMAID_MARKUP = /[^\p{L}\p{N} ./,()_:-]|:(?=\/)|(?<=fa[a-z]?):|(?<![\p{L}\p{N}])_|^[-.]|(?<=^\d+)[.)]/gu;
const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, " ");

function grouped({ boxes }: Diagram): [string | undefined, [number, Box][]][] {
  return [...Map.groupBy(boxes.entries(), ([, { group }]) => group)];
}

/** The diagram for Graphviz. */
export function toDot(diagram: Diagram): string {
  const quote = (text: string) => `"${oneLine(text).replaceAll("&", "&amp;").replace(/["\\]/g, "\\$&")}"`;
  const boxes = grouped(diagram).flatMap(([group, members], i) => {
    const lines = members.map(([at, { label, focus }]) =>
      `n${at} [label=${quote(label)}${focus ? `, style=filled, fillcolor="${FOCUS}"` : ""}];`
    );
    if (group === undefined) return lines;
    return [`subgraph cluster_${i} {`, ...[`label=${quote(group)};`, ...lines].map((line) => `  ${line}`), "}"];
  });
  const arrows = diagram.arrows.map(({ from, to, count, guess }) => {
    const style = [count ? `label=${count}` : [], guess ? "style=dashed" : []].flat().join(", ");
    return `n${from} -> n${to}${style && ` [${style}]`};`;
  });
  const body = [`// ${diagram.caption}`, "rankdir=LR;", "node [shape=box];", ...boxes, ...arrows];
  return `digraph ripwire {\n${body.map((line) => `  ${line}\n`).join("")}}\n`;
}

/** The diagram as a Mermaid flowchart. */
export function toMermaid(diagram: Diagram): string {
  const quote = (text: string) =>
    `"${oneLine(text).replace(MERMAID_MARKUP, (char) => `#${char.codePointAt(0)};`) || " "}"`;
  const boxes = grouped(diagram).flatMap(([group, members], i) => {
    const lines = members.map(([at, { label, focus }]) => `n${at}[${quote(label)}]${focus ? ":::focus" : ""}`);
    return group === undefined
      ? lines
      : [`subgraph g${i}[${quote(group)}]`, ...lines.map((line) => `  ${line}`), "end"];
  });
  const arrows = diagram.arrows.map(({ from, to, count, guess }) =>
    `n${from} ${guess ? "-.->" : "-->"}${count ? `|${count}|` : ""} n${to}`
  );
  const focus = diagram.boxes.some((box) => box.focus) ? [`classDef focus fill:${FOCUS},color:#000`] : [];
  const body = [`%% ${diagram.caption}`, ...boxes, ...arrows, ...focus];
  return `flowchart LR\n${body.map((line) => `  ${line}\n`).join("")}`;
}
