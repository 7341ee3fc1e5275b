// Made-up repositories for `bench/scale.ts` and `bench/changes.bench.ts`.

/** By shape, the files of its part number `i`. Every part defines `run`, and calls it on something known and something not. */
export const NAMESAKES: Record<string, (i: number) => Record<string, string>> = {
  python: (i) => ({
    [`p${i % 100}/m${i}.py`]: "class Job:\n    def run(self): pass\ndef main(x):\n    Job().run()\n    x.run()\n",
  }),
  "npm packages": (i) => ({
    [`p${i}/package.json`]: `{"name": "p${i}"}`,
    [`p${i}/index.ts`]: `import { run as other } from "p${i >> 1}";\nexport function run(x) { other(); x.run(); }\n`,
  }),
  "go modules": (i) => ({
    [`p${i}/go.mod`]: `module example.com/p${i}\n`,
    [`p${i}/a.go`]: `package a\nimport b "example.com/p${
      i >> 1
    }"\ntype Job struct{}\nfunc (Job) run() { b.Make() }\nfunc Make() { Job{}.run() }\n`,
  }),
  "go package": (i) => ({
    [`f${i}.go`]: `package a\ntype Job${i} struct{}\nfunc (j Job${i}) run() { j.run(); Job${
      i >> 1
    }{}.run() }\nfunc init() {}\n`,
  }),
  c: (i) => ({
    [`p${i % 100}/f${i}.c`]: "void run(void) { start(); }\nstatic void start(void) { run(); stop(); }\n",
    [`q/f${i}.c`]: "void stop(void) { run(); }\n",
  }),
  rust: (i) => ({
    [`src/p${i % 100}/m${i}.rs`]:
      "struct Job;\nimpl Job { fn run(&self) {} }\nfn main() { Job.run(); other().run(); }\n",
  }),
  java: (i) => ({ [`p${i}/Job.java`]: "package a;\nclass Job { void run(Other x) { new Job().run(x); x.run(); } }\n" }),
  "ruby open class": (i) => ({
    [`p${i % 100}/f${i}.rb`]: `class Job\n  def run\n    Job.new.run\n    x.run\n  end\nend\n`,
  }),
  "c# partial class": (i) => ({
    [`p${i % 100}/F${i}.cs`]: `partial class Job { void run(int a${i}) { new Job().run(1); } }\n`,
  }),
};

const FILES_IN_HISTORY = 2000;

/** Makes a git repository of `count` commits, `step` seconds apart, of which each changes a file that all change and two others. */
export async function longHistory(root: string, count: number, step = 600): Promise<void> {
  const git = (...args: string[]) => new Deno.Command("git", { args, cwd: root, stdin: "piped" }).spawn();
  const data = (text: string) => `data ${text.length}\n${text}\n`;
  const commits = Array.from({ length: count }, (_, i) => {
    const changes = [0, i % FILES_IN_HISTORY, i * 7 % FILES_IN_HISTORY]
      .map((file) => `M 100644 inline p${file % 40}/m${file}.py\n${data(`def run():\n    return ${i}\n`)}`);
    const who = `A${i % 500} <a${i % 500}@example.com> ${1.6e9 + i * step} +0000`;
    return `commit refs/heads/main\ncommitter ${who}\n${data(`Run step ${i}`)}${changes.join("")}`;
  });
  for (
    const [args, input] of [["init -qb main", ""], ["fast-import --quiet", commits.join("")], ["reset -q --hard", ""]]
  ) {
    const child = git(...args.split(" "));
    await new Blob([input]).stream().pipeTo(child.stdin);
    if (!(await child.status).success) throw new Error(`git ${args} failed`);
  }
}

const repeat = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("");

/** Single files that invite quadratic work. */
export const LARGE_FILES: Record<string, { name: string; size: number; text(count: number): string }> = {
  "Python functions that call each other": {
    name: "a.py",
    size: 20_000,
    text: (count) => repeat(count, (i) => `def f${i}(x):\n    return f${(i + 1) % count}(x) + f${i >> 1}(x)\n`),
  },
  "Java overloads": {
    name: "A.java",
    size: 2000,
    text: (count) =>
      `class A {\n${repeat(count, (i) => `  void run(T${i} a) { run(new T${(i + 1) % count}()); }\n`)}}\n` +
      repeat(count, (i) => `class T${i} {}\n`),
  },
};
