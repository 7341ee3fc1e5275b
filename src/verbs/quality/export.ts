// `--export`: pictures for people. The heavier formats are loaded only when they are asked for.

import type { Answer } from "../../base/answer.ts";
import { nearest } from "../../base/nearest.ts";
import { basename } from "../../base/path.ts";
import { Refusal } from "../../base/refusal.ts";
import { isCode } from "../../graph/symbols.ts";
import { historiesOf } from "../../history/history.ts";
import { openRepositories } from "../../history/repository.ts";
import { revisionOf } from "../../history/working.ts";
import { confineTyped } from "../../host/confine.ts";
import { namesStream } from "../../host/stdio.ts";
import { toDot, toMermaid } from "../../quality/pictures/diagram.ts";
import { folderDiagram } from "../../quality/pictures/folders.ts";
import { treeOf } from "../../quality/pictures/tree.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { redactText } from "../redact.ts";
import type { Peers } from "../verb.ts";
import { answerDiagram, type Subject } from "./answer_diagram.ts";

const FORMATS = ["cc.json", "dot", "mermaid", "html"] as const;
type Format = typeof FORMATS[number];

/** A picture of the repository, printed or written to a file. */
export interface ExportResult {
  format: Format;
  wrote?: string;
  bytes?: number;
  /** The picture, unless it went to a file. */
  text?: string;
}

async function render(workspace: Workspace, format: Format, subject: Subject, peers: Peers): Promise<string> {
  const index = await workspace.index();
  if (format === "dot" || format === "mermaid") {
    const diagram = await answerDiagram(index, subject, peers) ?? folderDiagram(index, subject.limit);
    const boxes = diagram.boxes.map((box) => ({ ...box, label: redactText(box.label) }));
    return (format === "dot" ? toDot : toMermaid)({ ...diagram, boxes });
  }
  const repositories = await openRepositories(workspace);
  const histories = await historiesOf(repositories);
  if (format === "cc.json") {
    const { codeCharta } = await import("../../quality/pictures/codecharta.ts");
    return codeCharta(index, treeOf(index, index.files(), histories));
  }
  const { atlasOf } = await import("../../quality/pictures/atlas.ts");
  const code = index.files().filter(isCode);
  const about = {
    name: workspace.roots.map(({ path }) => basename(path)).join(", "),
    revision: (await Promise.all(repositories.map(revisionOf))).join(" "),
    historic: histories.length > 0,
  };
  const atlas = await atlasOf(workspace, treeOf(index, code, histories), about, redactText);
  return (await import("../../quality/pictures/page.ts")).pageOf(atlas);
}

/** Where the user's FILE is. Inside a root, a link that the repository holds must not lead the write out of it. */
function destination({ host, roots }: Workspace, file: string): string {
  const confined = confineTyped(host, roots.map(({ path }) => path), file);
  const location = host.reader.realPath(confined) ?? confined;
  const kind = host.reader.stat(location)?.kind ?? "file";
  if (kind !== "file") {
    throw new Refusal("argument", `${file} is not a plain file; leave :FILE out to print the picture`);
  }
  return location;
}

/** A picture of the repository, printed or written to a file. */
export async function run(
  workspace: Workspace,
  args: Subject & { to: string },
  peers: Peers,
): Promise<Answer<ExportResult>> {
  const [, name, file] = /^([^:]*)(?::(.*))?$/s.exec(args.to)!;
  const format = FORMATS.find((known) => known === name);
  if (!format) {
    throw new Refusal("argument", `--export takes one of ${FORMATS.join(", ")}, not "${name.slice(0, 80)}"`, {
      retry: nearest(name, FORMATS, 1),
    });
  }
  if (file === "") throw new Refusal("argument", `--export=${format}: needs a file after the colon`);
  const drawn = [args.around, args.impact, args.connect].filter((one) => one !== undefined).length;
  if (drawn > 1) throw new Refusal("argument", "--export draws one of --around, --impact and --connect at a time");
  if (drawn > 0 && format !== "dot" && format !== "mermaid") {
    throw new Refusal("argument", `--export=${format} shows the whole repository; dot and mermaid can draw an answer`);
  }
  const location = file && !namesStream(file, "out") && destination(workspace, file);
  const text = await render(workspace, format, args, peers);
  if (!location) return { tag: "export", data: { format, text }, document: text };
  const bytes = new TextEncoder().encode(text.endsWith("\n") ? text : `${text}\n`);
  workspace.host.writer.write(location, bytes);
  return { tag: "export", data: { format, wrote: file, bytes: bytes.length } };
}
