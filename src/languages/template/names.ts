// Which template a name means. Every engine searches a list of folders that only its settings know, so a name is
// matched against the ends of paths, and one that fits several equally well means none.

import { basename, dirname, join } from "../../base/path.ts";
import type { Unit } from "../../facts/unit.ts";
import type { Project } from "../rules.ts";

/** The endings by which a string alone shows that it names a template. */
export const TEMPLATE_ENDING =
  /\.(?:html?|jinja2?|j2|twig|njk|liquid|hbs|handlebars|mustache|ejs|pug|tmpl|gohtml|gotmpl|tpl|ftlh?|jsp|vm|cshtml|erb)$/;

const FORMATS = ["html", "text", "turbo_stream", "js", "json", "xml", "atom"];
const RAILS = [...FORMATS.map((format) => `.${format}.erb`), ".erb", ".html.haml", ".haml", ".html.slim", ".slim"];
const USUAL = ".html .ejs .hbs .handlebars .pug .njk .twig .liquid .mustache .tmpl .gohtml .jsp .ftl .ftlh .vm".split(
  " ",
);

/** The endings that a name may leave out, by the language of the file that writes it. */
const IMPLIED: Readonly<Record<string, readonly string[]>> = {
  ruby: RAILS,
  erb: RAILS,
  haml: RAILS,
  csharp: [".cshtml"],
  razor: [".cshtml"],
};

const ROOT = /(?:^|\/)_?(?:templates?|views?|layouts?|partials|includes|pages|jinja2|tmpl|jsp|WEB-INF)\//i;
const AT_ROOT = new RegExp(`${ROOT.source}$`, "i");

/** A file's name without its endings, under which those that render it are filed. */
export function stemOf(name: string): string {
  return basename(name).replace(/(?<=.)\..*/, "");
}

/** The file that a Blade view's dotted name stands for. */
export function bladeFile(view: string): string {
  return `${view.replaceAll(".", "/")}.blade.php`;
}

/** The name by which an engine that searches the nearest folder of templates knows a file. */
export function nameFromRoot(path: string): string | undefined {
  const root = ROOT.exec(path);
  return root ? path.slice(root.index + root[0].length) : undefined;
}

/** Where a file's own templates lie: by convention for a controller or a mailer, and otherwise beside it. */
export function homeFolder(path: string): string {
  const rails = /^(.*)\b(?:controllers\/(.+)_controller|mailers\/(.+))\.rb$/.exec(path);
  if (rails) return `${rails[1]}views/${rails[2] ?? rails[3]}`;
  const mvc = /^(.*)\bControllers\/(?:.+\/)?(\w+)Controller\.cs$/.exec(path);
  return mvc ? `${mvc[1]}Views/${mvc[2]}` : dirname(path);
}

function sharedFolders(a: string, b: string): number {
  const other = b.split("/");
  return a.split("/").findIndex((part, at) => part !== other[at]);
}

/** Those of some things that lie nearest to a path. */
export function nearest<T>(items: readonly T[], pathOf: (item: T) => string, path: string): T[] {
  const shared = items.map((item) => pathOf(item) === path ? Infinity : sharedFolders(pathOf(item), path));
  const most = Math.max(...shared);
  return items.filter((_, at) => shared[at] === most);
}

function search(project: Project, from: Unit, written: string): string[] {
  // A namespace or a root before the name says nothing about folders.
  const name = written.replace(/^(?:@\w+\/|\w+::|~?\/)/, "");
  const implied = IMPLIED[from.file.language];
  const endings = /\.\w+$/.test(basename(name)) ? ["", ...implied ?? []] : implied ?? USUAL;
  const all = endings.flatMap((ending) => project.pathsNamed(basename(name) + ending));
  const inFolder = (folder: string) => all.filter((path) => dirname(path) === folder);
  const beside = inFolder(dirname(join(homeFolder(from.path), name)));
  if (name.startsWith(".")) return beside;
  if (implied && !name.includes("/")) {
    // Rails and ASP.NET look in the controller's folder, and then in the one that all share.
    const shared = all.filter((path) => /(?:\bviews\/application|\b(?:Views|Pages)\/Shared)$/.test(dirname(path)));
    if (beside.length > 0 || shared.length > 0) return beside.length > 0 ? beside : nearest(shared, String, from.path);
  }
  const tail = name.slice(0, -basename(name).length);
  const fitting = all.filter((path) => `/${dirname(path)}/`.endsWith(`/${tail}`));
  const rooted = fitting.filter((path) => AT_ROOT.test(`${dirname(path)}/`.slice(0, -tail.length || undefined)));
  const below = fitting.filter((path) => ROOT.test(path));
  const best = nearest([rooted, beside, below].find(({ length }) => length > 0) ?? [], String, from.path);
  return new Set(best.map(dirname)).size === 1 ? best : [];
}

/** The template that a file means by a name. There are several when it has one for each format. */
export function templatesNamed(project: Project, from: Unit, written: string): Unit[] {
  if (basename(written) === "") return [];
  const paths = project.cached(`template ${from.path} ${written}`, () => search(project, from, written));
  // A partial is rendered in the format of the view that asks for it.
  const format = (path: string) => /\.(\w+)\.\w+$/.exec(path)?.[1];
  const alike = paths.filter((path) => format(from.path) && format(path) === format(from.path));
  return (alike.length > 0 ? alike : paths).flatMap((path) =>
    path === from.path && !path.includes("/_") ? [] : project.unitAt(path) ?? []
  );
}
