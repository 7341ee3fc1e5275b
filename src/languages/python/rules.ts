// How Python finds modules, and what its library gives back.

import { ancestors, basename, dirname, join } from "../../base/path.ts";
import { closest, type Filed, filePaths } from "../common/nearby.ts";
import { words } from "../common/text.ts";
import { either, external, NOTHING, type Project, type Rules, type Value } from "../rules.ts";
import { constructedNatively, extensionModule, fromExtension } from "./extensions.ts";
import { addedFolders, declaredFolders } from "./import_roots.ts";

function moduleAt(project: Project, path: string): Value | undefined {
  for (const ending of ["/__init__.py", ".py", "/__init__.pyi", ".pyi"]) {
    const unit = project.unitAt(path === "" ? ending.slice(1) : path + ending);
    if (unit) return { is: "module", units: [unit], folder: ending.startsWith("/") ? path : undefined };
  }
  return undefined;
}

/** A module, or a folder with no `__init__`, which is a namespace package. */
function moduleOrFolder(project: Project, path: string): Value | undefined {
  return moduleAt(project, path) ?? (project.hasFolder(path) ? { is: "module", units: [], folder: path } : undefined);
}

const TEST_FOLDER = /(?:^|\/)(?:tests?|fixtures|testdata)\//;

/** The folders outside tests that hold a top-level package, by its name. */
function packageHomes(project: Project): ReadonlyMap<string, Filed<string>> {
  return project.cached("python packages", () => {
    const packages = new Set(project.pathsNamed("__init__.py").map(dirname));
    const tops = [...packages].filter((top) => !packages.has(dirname(top)) && !TEST_FOLDER.test(`${dirname(top)}/`));
    return new Map([...Map.groupBy(tops, basename)].map(([name, group]) => [name, filePaths(group.map(dirname))]));
  });
}

function absoluteModule(project: Project, folder: string, dotted: string): Value | undefined {
  const path = dotted.replaceAll(".", "/");
  const [top] = dotted.split(".");
  const above = ancestors(folder);
  const firstIn = (homes: readonly string[], find: typeof moduleAt) =>
    homes.values().map((home) => find(project, join(home, path))).find(Boolean);
  const elsewhere = () => {
    const modules = closest(
      packageHomes(project).get(top),
      folder,
      (home) => moduleOrFolder(project, join(home, path)),
    );
    return modules.length > 0 ? either(modules) : undefined;
  };
  // A package's own folder is not on the import path, so `import json` there means the library.
  const near = above.filter((up) => up === "" || !project.unitAt(join(up, "__init__.py")))
    .flatMap((up) => [up, join(up, "src"), join(up, "lib")]);
  const sideBySide = above.filter((up) => up !== folder && dotted !== top && basename(up) === top).map(dirname);
  const holdsPython = (home: string) => project.pathsIn(join(home, path)).some((file) => file.endsWith(".py"));
  const declared = () =>
    above.flatMap((up) => declaredFolders(project, up)).values().map(([name, home]) =>
      name === "" || `${dotted}.`.startsWith(`${name}.`)
        ? moduleAt(project, join(home, path.slice(name === "" ? 0 : name.length + 1)))
        : undefined
    ).find(Boolean);
  return firstIn(near, moduleAt) ?? declared() ?? elsewhere() ?? firstIn(sideBySide, moduleAt) ??
    firstIn(near.filter(holdsPython), moduleOrFolder);
}

export const rules: Rules = {
  strictArity: true,
  callMembers: ["__call__"],
  iteratesKeys: true,
  futures: new Set(["Awaitable", "Coroutine", "Future", "Task"]),
  commonMembers: words(
    "append extend insert remove pop clear index count sort reverse copy get keys values items update setdefault add",
    "discard union difference intersection join split rsplit splitlines strip lstrip rstrip replace format lower upper",
    "startswith endswith encode decode find rfind partition rpartition title read write close open seek tell flush",
    "readline readlines getvalue match search group groups sub send put info debug warning error exception exists",
    "mkdir resolve astype reshape sum mean min max any all tolist item",
  ),
  library: {
    get: "last",
    pop: "last",
    popleft: "last",
    setdefault: "last",
    values: "lasts",
    keys: "firsts",
    copy: "receiver",
    getattr: "unknown",
    next: "unknown",
    min: "unknown",
    max: "unknown",
    partial: "unknown",
    import_module: "unknown",
    load: "unknown",
    loads: "unknown",
  },
  libraryCall: ({ project }, callee) =>
    callee.name === "items" && callee.of?.args.length === 2
      ? external("iterator", [external("tuple", callee.of.args)])
      : constructedNatively(project, callee),

  module({ project }, scope, specifier) {
    const folder = dirname(scope.unit.path);
    const dots = /^\.*/.exec(specifier)![0].length;
    if (dots === 0) {
      const path = specifier.replaceAll(".", "/");
      const added = addedFolders(project, scope.unit).map((home) => moduleAt(project, join(home, path))).find(Boolean);
      return added ?? project.cached(`python ${folder} ${specifier}`, () => absoluteModule(project, folder, specifier));
    }
    return moduleOrFolder(project, join(folder, "../".repeat(dots - 1), specifier.slice(dots).replaceAll(".", "/"))) ??
      extensionModule(project, specifier.slice(dots)) ?? NOTHING;
  },

  missingMember(r, owner, name) {
    if (name === "__class__") return owner;
    if (owner.is !== "module" || owner.folder === undefined) return undefined;
    return moduleOrFolder(r.project, join(owner.folder, name)) ?? extensionModule(r.project, name) ??
      fromExtension(r, owner.units, name);
  },
};
