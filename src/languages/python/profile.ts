// What is known of Python without parsing it.

import { ancestors, basename, dirname, inside, join } from "../../base/path.ts";
import { DOUBLE, HASH, SINGLE, sticky } from "../common/lexicon.ts";
import { above, type Command, from, type ProjectFiles } from "../common/runners.ts";
import type { Profile } from "../profile.ts";
import { FLOW } from "../common/naming.ts";

/** The files that mark the top of a Python project. */
const PYTHON_MANIFESTS = ["pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini", "setup.py"];
const AUTOUSE = /autouse\s*=\s*True/;

/** Whether a package that the test imports, or that a manifest names, lies in `src`. */
function usesSourceFolder(folder: string, texts: readonly string[], files: ProjectFiles): boolean {
  const names = texts.join("\n").matchAll(/^\s*(?:(?:from|import) |name\s*=\s*["']?)([\w-]+)/gm);
  const source = join(folder, "src");
  return names.some(([, name]) =>
    files.names(source).includes(`${name}.py`) || files.names(join(source, name.replaceAll("-", "_"))).length > 0
  );
}

function testCommand(path: string, files: ProjectFiles): Command | undefined {
  const folder = above(path, files, ...PYTHON_MANIFESTS) ?? "";
  const texts = [path, ...PYTHON_MANIFESTS.map((name) => join(folder, name))].map((one) => files.text(one) ?? "");
  // `python -m` puts the folder on the import path, so the package need not be installed.
  const run = (runner: string): Command => [
    folder,
    ...usesSourceFolder(folder, texts, files) ? ["PYTHONPATH=src"] : [],
    ...["python", "-m", runner, from(folder, path)],
  ];
  if (above(path, files, "conftest.py", "pytest.ini") === undefined && !texts.some((text) => text.includes("pytest"))) {
    const django = above(path, files, "manage.py");
    if (django !== undefined) {
      return [django, "python", "manage.py", "test", from(django, path).slice(0, -3).replaceAll("/", ".")];
    }
    if (/\bunittest\.\w*TestCase\b/.test(texts[0])) return run("unittest");
  }
  return run("pytest");
}

function programs(path: string, files: ProjectFiles): (string | undefined)[] {
  const names: (string | undefined)[] = [];
  for (const folder of ancestors(dirname(path))) {
    const file = inside(folder, path) as string;
    const project = files.text(join(folder, "pyproject.toml")) ?? "";
    for (const [, name, module] of project.matchAll(/^"?([\w.-]+)"?\s*=\s*["']([\w.]+):[\w.]+["']/gm)) {
      if (`/${file}`.replace(/(?:\/__init__)?\.py$/, "").endsWith(`/${module.replaceAll(".", "/")}`)) names.push(name);
    }
  }
  if (basename(path) === "__main__.py") names.push(basename(dirname(path)));
  return names;
}

/** The profile of Python. */
export const profile: Profile = {
  lexicon: {
    comment: sticky(HASH),
    string: sticky(/"""(?:\\[^]|[^\\])*?(?:"""|$)/, /'''(?:\\[^]|[^\\])*?(?:'''|$)/, DOUBLE, SINGLE),
    open: true,
    masking: [/\bexcept\b[^:]{0,200}:\s*(?:pass\b|\.\.\.)/g, /\bsuppress\(\s*(?:Base)?Exception\b/g],
  },
  testing: {
    runners: [{ endings: "py", file: testCommand }],
    manifests: [...PYTHON_MANIFESTS, "requirements.txt"],
    buildFile:
      /(?:uv|poetry|pdm|Pipfile)\.lock|Pipfile|(?:[\w-]*requirements|constraints)[\w.-]*\.(?:txt|in)|\.python-version/,
    config: /pytest\.ini/,
    testName: /^conftest\.\w+$/,
    isFolderFixture: (path, name, lead) =>
      basename(path) === "conftest.py" && (name === undefined || name.startsWith("pytest_") || AUTOUSE.test(lead)),
    isOptInFixture: (lead) => /[@[][\w.]*fixture\b/.test(lead) && !AUTOUSE.test(lead),
    programs,
  },
  traces: {
    formats: [
      {
        name: "python",
        pattern: /^[|+ ]*File "(?<path>[^"]+)", line (?<line>\d+)(?:,? in (?<name>\S+))?/,
        reversed: true,
      },
      {
        name: "python",
        pattern: /^(?<path>[^\s"]+\.py):(?<line>\d+):(?: in (?<name>\S+)| [A-Z]\w*)?$/,
        reversed: true,
      },
    ],
    installed: /(?:site|dist)-packages|lib\/python[\d.]*|Python\d*\/Lib/,
  },
  statements: {
    binding: /import\b(?!\s*["'])|from\s+\S+\s+import\b|__all__\b|if\s+(?:\w+\.)?TYPE_CHECKING\b/,
    bindingKeywords: "import from as",
    inert: /"""|'''|if\s+__name__\b/,
    protocolMethods: "dumps loads",
    inertBases: "object ABC Generic Protocol metaclass NamedTuple dict list set tuple Enum Exception",
  },
  switches: {
    getter: /environ\.get/,
    map: /\bos\.environ|\benviron/,
    read: /["'`]([A-Za-z_]\w*)["'`]\s+(?:not\s+)?in\s+os\.environ\b/,
  },
  naming: {
    reserved: `${FLOW} False None True and as assert async await class def del elif except finally from global ` +
      "import in is lambda nonlocal not or pass raise try with yield",
    structural: true,
    reflective: true,
    exportList: /(?:^|\n)__all__\b[^=\n]*=\s*[[(][^\])]*["']$/,
  },
};
