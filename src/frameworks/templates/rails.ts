// Rails' views: those that an action renders by convention, and what `render` and `layout` name.

import { Flag } from "../../base/model.ts";
import { Markup } from "../../languages/template/markup.ts";
import { homeFolder, templatesNamed } from "../../languages/template/names.ts";
import { classOf } from "../../languages/template/rails.ts";
import type { Framework } from "../framework.ts";
import type { Node } from "../../facts/tree.ts";
import { plural, singular } from "../inflect.ts";
import { type Entry, type FoundCall, Source } from "./source.ts";

/** `render @stories` renders `stories/_story` for each. The variable's name stands in for its model's. */
function renderRecords(source: Source, records: Node | undefined): void {
  const name = records && /^(?:[@\w]+\.|@)?([a-z_]+)$/.exec(source.x.tree.text(records))?.[1];
  if (!records || !name) return;
  const one = singular(name);
  const value = source.value(records);
  const m = new Markup(source.x);
  source.renders(records, `${plural(one)}/_${one}`, [[one, one === name ? value : m.itemOf(value)]], [m.variables]);
}

function render(source: Source, { node, args }: FoundCall): void {
  const { x } = source;
  const options = new Map(source.pairs(args));
  const type = x.typeAround(node);
  const inView = !/(?:Controller|Mailer)$/.test(type?.name ?? "");
  const at = ["partial", "template", "action"].map((key) => options.get(key)).find(Boolean) ??
    (source.text(args[0]) ? args[0] : inView && options.get("layout"));
  const written = at && source.text(at);
  if (!at || !written) return inView ? renderRecords(source, args[0]) : undefined;
  const isPartial = options.has("partial") || (inView && !options.has("template"));
  const entries: Entry[] = source.entries(args.filter((arg) => arg !== at));
  const variable = source.text(options.get("as")) ?? /\w*$/.exec(written)![0];
  if (options.has("object")) entries.push([variable, () => x.value(options.get("object"))]);
  const m = new Markup(x);
  if (options.has("collection")) entries.push([variable, m.itemOf(() => x.value(options.get("collection")))]);
  const around = type ? () => x.exprs.self(type) : m.variables;
  source.renders(at, isPartial ? written.replace(/[^/]+$/, "_$&") : written, entries, [around]);
}

export const framework: Framework = {
  finish(x, reader) {
    if (!/\b(?:render|layout|erb)\b/.test(x.original)) return;
    const source = new Source(x, reader);
    for (const call of source.calls(/^(?:render|render_to_string|layout|erb)$/)) {
      const name = source.text(call.args[0]);
      if (call.name.startsWith("render")) render(source, call);
      else if (name && !call.receiver) {
        source.renders(
          call.args[0],
          call.name === "layout" ? `layouts/${name}` : name,
          source.entries(call.args.slice(1)),
        );
      }
    }
  },
  file(wiring) {
    const { unit, resolver: { project } } = wiring;
    const home = homeFolder(unit.path);
    const type = unit.file.language === "ruby" && /\b(?:views|components)\b/.test(home) && classOf(project, unit);
    if (!type) return;
    const use = (def: typeof type, name: string) =>
      wiring.use(
        { from: def, line: def.line, offset: def.span.start },
        templatesNamed(project, unit, name).map(({ module }) => module),
      );
    if (!/\bviews\b/.test(home)) return use(type, `./${unit.module.name.replace(/\.rb$/, "")}`);
    use(type, `layouts/${home.replace(/^.*\bviews\//, "")}`);
    for (const def of unit.allChildren(type.index)) {
      if (def.kind === "method" && !(def.flags & (Flag.Private | Flag.Static))) use(def, `./${def.name}`);
    }
  },
};
