// The projects of `commands.ts`. The first file of each holds the function to break.

/** What each assertion prints when it fails. The tests spell it in two parts, so a listing of their source lacks it. */
export const MESSAGE = "wrong answer";

interface Project {
  name: string;
  /** A command that succeeds where the runner is installed. */
  needs: string;
  files: Record<string, string>;
}

const npm = (name: string, test: string, more = {}) => ({
  needs: `test -x node_modules/.bin/${name}`,
  manifest: JSON.stringify({ scripts: { test }, devDependencies: { [name]: "*" }, ...more }),
});
const CHECK = `if (answer() !== 41) throw new Error("wrong " + "answer");`;
const COMMON_JS = "exports.answer = function answer() { return 41; };\n";
const MODULE = "export function answer() { return 41; }\n";
const TYPED = "export enum Unit { One }\nexport function answer(): number { return 41 + Unit.One; }\n";

function script(name: string, { needs, manifest }: ReturnType<typeof npm>, files: Record<string, string>): Project {
  return { name, needs, files: { ...files, "package.json": manifest } };
}

const PYTHON = "def answer():\n    return 41\n";
const PYTEST = 'from quiz import answer\n\n\ndef test_answer():\n    assert answer() == 41, "wrong " + "answer"\n';
const RUST = "pub fn answer() -> i32 { 41 }\n";
const RUST_TEST = '#[test]\nfn answers() { assert!(answer() == 41, "wrong {}", "answer"); }\n';
const CARGO = '[package]\nname = "quiz"\nversion = "0.1.0"\nedition = "2021"\n[features]\nextra = []\n';
const cargo = (name: string, files: Record<string, string>, more = ""): Project => ({
  name,
  needs: "cargo --version",
  files: { ...files, "Cargo.toml": CARGO + more },
});

export const PROJECTS: readonly Project[] = [
  {
    name: "pytest, a package that is not installed",
    needs: "python -m pytest --version",
    files: { "quiz/__init__.py": PYTHON, "tests/test_quiz.py": PYTEST },
  },
  {
    name: "pytest, a package in src",
    needs: "python -m pytest --version",
    files: { "src/quiz/__init__.py": PYTHON, "tests/test_quiz.py": PYTEST, "pyproject.toml": "" },
  },
  {
    name: "unittest",
    needs: "python --version",
    files: {
      "quiz.py": PYTHON,
      "tests/test_quiz.py": "import unittest\nfrom quiz import answer\n\n\nclass QuizTest(unittest.TestCase):\n" +
        '    def test_answer(self):\n        self.assertEqual(answer(), 41, "wrong " + "answer")\n',
    },
  },
  {
    name: "go, a build tag",
    needs: "go version",
    files: {
      "quiz.go": "package quiz\n\nfunc Answer() int { return 41 }\n",
      "go.mod": "module quiz\n\ngo 1.21\n",
      "quiz_test.go": '//go:build integration && !short\n\npackage quiz\n\nimport "testing"\n\n' +
        'func TestAnswer(t *testing.T) {\n\tif Answer() != 41 {\n\t\tt.Fatal("wrong " + "answer")\n\t}\n}\n',
    },
  },
  cargo("cargo, a module behind a feature", {
    "src/quiz.rs": RUST + RUST_TEST,
    "src/lib.rs": '#[cfg(feature = "extra")]\npub mod quiz;\n',
  }),
  cargo("cargo, a #[path] module", {
    "src/impls/v2.rs": RUST + RUST_TEST,
    "src/lib.rs": '#[path = "impls/v2.rs"]\npub mod quiz;\n',
  }),
  cargo("cargo, required features", {
    "src/lib.rs": RUST,
    "tests/whole.rs": `use quiz::answer;\n${RUST_TEST}`,
  }, '[[test]]\nname = "whole"\nrequired-features = ["extra"]\n'),
  script("jest, brackets in the path", npm("jest", "jest --passWithNoTests"), {
    "quiz.js": COMMON_JS,
    "app/[id]/page.test.js": `const { answer } = require("../../quiz");\ntest("answers", () => { ${CHECK} });\n`,
  }),
  script(
    "jest, a variable in the script",
    npm("jest", "NODE_OPTIONS=--experimental-vm-modules jest", { type: "module" }),
    {
      "quiz.js": MODULE,
      "quiz.test.js": `import { answer } from "./quiz.js";\ntest("answers", () => { ${CHECK} });\n`,
    },
  ),
  script("mocha, flags in the script", npm("mocha", "mocha --ui tdd --require ./boot.js 'test/**/*.js'"), {
    "quiz.js": COMMON_JS,
    "boot.js": "globalThis.booted = true;\n",
    "test/quiz.test.js": `const { answer } = require("../quiz");\ntest("answers", () => { booted; ${CHECK} });\n`,
  }),
  script("vitest", npm("vitest", "vitest --globals --coverage"), {
    "quiz.ts": TYPED,
    "app/[id]/page.test.ts": `import { answer } from "../../quiz";\ntest("answers", () => { ${CHECK} });\n`,
  }),
  script("node --test, a loader", npm("tsx", "node --import tsx --test test/*.test.ts"), {
    "quiz.ts": TYPED,
    "test/quiz.test.ts":
      `import { test } from "node:test";\nimport { answer } from "../quiz";\ntest("answers", () => { ${CHECK} });\n`,
  }),
  {
    name: "node --test, brackets in the path",
    needs: "node --version",
    files: {
      "quiz.mjs": MODULE,
      "[id]/page.test.mjs":
        `import { test } from "node:test";\nimport { answer } from "../quiz.mjs";\ntest("answers", () => { ${CHECK} });\n`,
    },
  },
  {
    name: "deno",
    needs: "deno --version",
    files: {
      "quiz.ts": TYPED,
      "quiz.test.ts": `import { answer } from "./quiz.ts";\nDeno.test("answers", () => { ${CHECK} });\n`,
    },
  },
  {
    name: "minitest",
    needs: "ruby -rminitest -e ''",
    files: {
      "lib/quiz.rb": "module Quiz\n  def self.answer\n    41\n  end\nend\n",
      "test/quiz_test.rb": 'require "minitest/autorun"\nrequire "quiz"\n\nclass QuizTest < Minitest::Test\n' +
        '  def test_answer\n    assert Quiz.answer == 41, "wrong " + "answer"\n  end\nend\n',
    },
  },
];
