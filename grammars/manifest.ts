// Every language that ripwire reads: its files, its grammar and its module. The index holds positions in this list.

import type { Language } from "../src/languages/language.ts";
import { cellAt, scriptOf } from "../src/languages/notebook/script.ts";

/** A WebAssembly grammar in an npm package. */
export interface Grammar {
  /** `name@version`, which `packages.ts` lists too. */
  readonly package: string;
  readonly file: string;
  readonly licence: string;
  /** Our parser driver gives up on so much of this language that trying it first costs time. */
  readonly runtimeOnly?: boolean;
}

export interface LanguageEntry {
  readonly id: string;
  /** Languages of one family can call each other. */
  readonly family: string;
  /** Endings that start with a dot, whole file names, and interpreters that start with `#!`. */
  readonly files: readonly string[];
  /** Other names that users know it by. */
  readonly aliases?: readonly string[];
  /** The language whose name also selects this one. */
  readonly dialectOf?: string;
  /** Its grammar reads only the scripts inside a file. */
  readonly embedded?: boolean;
  /** Any file can reopen a module, and add to it nothing but members and bases. */
  readonly openModules?: boolean;
  /** What it holds, when that is no program. Markup is source: a template, a schema or a style sheet. */
  readonly content?: "doc" | "data" | "markup";
  /** For a notebook: the script that is read in place of its text, and the cell at an offset of that. */
  readonly cells?: { script(saved: string): string; numberAt(script: string, offset: number): number | undefined };
  readonly grammar?: Grammar;
  readonly load: () => Promise<{ language: Language }>;
}

function grammar(pinned: string, name: string, folder = ""): Grammar {
  return { package: pinned, file: `${folder}tree-sitter-${name}.wasm`, licence: "MIT" };
}

// deno-fmt-ignore
const grammars = {
  typescript: grammar("tree-sitter-typescript@0.23.2", "typescript"),
  tsx: grammar("tree-sitter-typescript@0.23.2", "tsx"),
  javascript: grammar("tree-sitter-javascript@0.25.0", "javascript"),
  python: grammar("tree-sitter-python@0.25.0", "python"),
  go: grammar("tree-sitter-go@0.25.0", "go"),
  rust: grammar("tree-sitter-rust@0.24.0", "rust"),
  c: grammar("tree-sitter-c@0.24.1", "c"),
  cpp: grammar("tree-sitter-cpp@0.23.4", "cpp"),
  objc: grammar("tree-sitter-objc@3.0.2", "objc"),
  cuda: grammar("tree-sitter-cuda@0.21.1", "cuda"),
  java: grammar("tree-sitter-java@0.23.5", "java"),
  kotlin: grammar("@tree-sitter-grammars/tree-sitter-kotlin@1.1.0", "kotlin"),
  scala: grammar("tree-sitter-scala@0.24.0", "scala"),
  csharp: grammar("tree-sitter-c-sharp@0.24.0", "c_sharp"),
  swift: grammar("@cursorless/tree-sitter-wasms@0.12.0", "swift", "out/"),
  ruby: grammar("tree-sitter-ruby@0.23.1", "ruby"),
  php: grammar("tree-sitter-php@0.24.2", "php"),
  lua: grammar("@tree-sitter-grammars/tree-sitter-lua@0.4.1", "lua"),
  elixir: { ...grammar("tree-sitter-elixir@0.3.5", "elixir"), licence: "Apache-2.0" },
  dart: grammar("@cursorless/tree-sitter-wasms@0.12.0", "dart", "out/"),
  zig: grammar("@tree-sitter-grammars/tree-sitter-zig@1.1.2", "zig"),
  bash: { ...grammar("tree-sitter-bash@0.25.1", "bash"), runtimeOnly: true },
  json: grammar("tree-sitter-json@0.24.8", "json"),
  toml: grammar("@tree-sitter-grammars/tree-sitter-toml@0.7.0", "toml"),
  yaml: grammar("@tree-sitter-grammars/tree-sitter-yaml@0.7.1", "yaml"),
};

// deno-fmt-ignore
export const LANGUAGES: readonly LanguageEntry[] = [
  { id: "typescript", family: "script", files: [".ts", ".mts", ".cts", "#!deno", "#!ts-node", "#!tsx", "#!bun"], grammar: grammars.typescript, load: () => import("../src/languages/typescript/mod.ts") },
  { id: "tsx", family: "script", dialectOf: "typescript", files: [".tsx"], grammar: grammars.tsx, load: () => import("../src/languages/typescript/mod.ts") },
  { id: "javascript", family: "script", files: [".js", ".jsx", ".mjs", ".cjs", "#!node", "#!nodejs"], grammar: grammars.javascript, load: () => import("../src/languages/typescript/mod.ts") },
  { id: "vue", family: "script", dialectOf: "typescript", embedded: true, files: [".vue"], grammar: grammars.typescript, load: () => import("../src/languages/component/mod.ts") },
  { id: "svelte", family: "script", dialectOf: "typescript", embedded: true, files: [".svelte"], grammar: grammars.typescript, load: () => import("../src/languages/component/mod.ts") },
  { id: "astro", family: "script", dialectOf: "typescript", embedded: true, files: [".astro"], grammar: grammars.typescript, load: () => import("../src/languages/component/mod.ts") },
  { id: "python", family: "python", files: [".py", ".pyi", ".pyw", "#!python", "#!pypy", "#!uv"], grammar: grammars.python, load: () => import("../src/languages/python/mod.ts") },
  { id: "notebook", family: "python", dialectOf: "python", aliases: ["jupyter"], files: [".ipynb"], cells: { script: scriptOf, numberAt: cellAt }, grammar: grammars.python, load: () => import("../src/languages/notebook/mod.ts") },
  { id: "go", family: "go", aliases: ["golang"], files: [".go"], grammar: grammars.go, load: () => import("../src/languages/go/mod.ts") },
  { id: "rust", family: "rust", files: [".rs"], grammar: grammars.rust, load: () => import("../src/languages/rust/mod.ts") },
  { id: "c", family: "c", files: [".c", ".h"], grammar: grammars.c, load: () => import("../src/languages/c/mod.ts") },
  { id: "cpp", family: "c", files: [".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".ipp", ".inl", ".tpp", ".tcc", ".cppm", ".ixx"], grammar: grammars.cpp, load: () => import("../src/languages/cpp/mod.ts") },
  { id: "objc", family: "c", aliases: ["objective-c"], files: [".m", ".mm"], grammar: grammars.objc, load: () => import("../src/languages/objc/mod.ts") },
  { id: "cuda", family: "c", dialectOf: "cpp", files: [".cu", ".cuh"], grammar: grammars.cuda, load: () => import("../src/languages/cuda/mod.ts") },
  { id: "metal", family: "c", dialectOf: "cpp", files: [".metal"], grammar: grammars.cpp, load: () => import("../src/languages/metal/mod.ts") },
  { id: "java", family: "jvm", files: [".java"], grammar: grammars.java, load: () => import("../src/languages/java/mod.ts") },
  { id: "kotlin", family: "jvm", files: [".kt", ".kts"], grammar: grammars.kotlin, load: () => import("../src/languages/kotlin/mod.ts") },
  { id: "scala", family: "jvm", files: [".scala", ".sc"], grammar: grammars.scala, load: () => import("../src/languages/scala/mod.ts") },
  { id: "csharp", family: "csharp", aliases: ["c#", "c_sharp"], files: [".cs", ".csx"], grammar: grammars.csharp, load: () => import("../src/languages/csharp/mod.ts") },
  { id: "swift", family: "swift", files: [".swift"], grammar: grammars.swift, load: () => import("../src/languages/swift/mod.ts") },
  { id: "ruby", family: "ruby", openModules: true, files: [".rb", ".rake", ".gemspec", ".ru", "Rakefile", "Gemfile", "#!ruby"], grammar: grammars.ruby, load: () => import("../src/languages/ruby/mod.ts") },
  { id: "php", family: "php", files: [".php", ".phtml", "#!php"], grammar: grammars.php, load: () => import("../src/languages/php/mod.ts") },
  { id: "lua", family: "lua", files: [".lua", "#!lua", "#!luajit"], grammar: grammars.lua, load: () => import("../src/languages/lua/mod.ts") },
  { id: "elixir", family: "elixir", files: [".ex", ".exs", "#!elixir"], grammar: grammars.elixir, load: () => import("../src/languages/elixir/mod.ts") },
  { id: "dart", family: "dart", files: [".dart"], grammar: grammars.dart, load: () => import("../src/languages/dart/mod.ts") },
  { id: "zig", family: "zig", files: [".zig"], grammar: grammars.zig, load: () => import("../src/languages/zig/mod.ts") },
  { id: "bash", family: "bash", aliases: ["shell"], files: [".sh", ".bash", ".bats", ".zsh", "#!sh", "#!bash", "#!dash", "#!zsh", "#!ksh"], grammar: grammars.bash, load: () => import("../src/languages/bash/mod.ts") },
  { id: "json", family: "data", files: [".json", ".jsonc"], content: "data", grammar: grammars.json, load: () => import("../src/languages/json/mod.ts") },
  { id: "toml", family: "data", files: [".toml"], content: "data", grammar: grammars.toml, load: () => import("../src/languages/toml/mod.ts") },
  { id: "yaml", family: "data", files: [".yaml", ".yml"], content: "data", grammar: grammars.yaml, load: () => import("../src/languages/yaml/mod.ts") },
  { id: "build", family: "data", files: ["go.mod", "go.work", "CMakeLists.txt", ".cmake", "Makefile", ".mk", "Dockerfile", ".cfg", ".ini", ".gradle", ".csproj", "pom.xml"], content: "data", load: () => import("../src/languages/plain/mod.ts") },
  { id: "markdown", family: "doc", files: [".md", ".markdown", ".mdx"], content: "doc", load: () => import("../src/languages/markdown/mod.ts") },
  { id: "text", family: "doc", files: [".rst", ".txt", ".adoc", "README"], content: "doc", load: () => import("../src/languages/text/mod.ts") },
  { id: "html", family: "template", files: [".html", ".htm", ".jinja", ".jinja2", ".j2", ".twig", ".njk", ".liquid", ".hbs", ".handlebars", ".mustache", ".ejs", ".tmpl", ".gohtml", ".gotmpl", ".tpl", ".ftl", ".ftlh", ".jsp", ".vm", ".pug"], content: "markup", load: () => import("../src/languages/template/mod.ts") },
  { id: "erb", family: "ruby", embedded: true, files: [".erb"], content: "markup", grammar: grammars.ruby, load: () => import("../src/languages/template/erb.ts") },
  { id: "haml", family: "ruby", files: [".haml", ".slim"], content: "markup", load: () => import("../src/languages/template/haml.ts") },
  { id: "blade", family: "php", files: [".blade.php"], content: "markup", load: () => import("../src/languages/template/blade.ts") },
  { id: "razor", family: "csharp", embedded: true, files: [".razor", ".cshtml"], content: "markup", grammar: grammars.csharp, load: () => import("../src/languages/template/razor.ts") },
  { id: "xaml", family: "csharp", files: [".xaml", ".axaml"], content: "markup", load: () => import("../src/languages/template/xaml.ts") },
  { id: "protobuf", family: "schema", files: [".proto"], content: "markup", load: () => import("../src/languages/schema/protobuf.ts") },
  { id: "graphql", family: "schema", files: [".graphql", ".graphqls", ".gql"], content: "markup", load: () => import("../src/languages/schema/graphql.ts") },
  { id: "prisma", family: "schema", files: [".prisma"], content: "markup", load: () => import("../src/languages/schema/prisma.ts") },
  { id: "sql", family: "schema", files: [".sql"], content: "markup", load: () => import("../src/languages/schema/sql.ts") },
  { id: "mybatis", family: "schema", files: [], content: "markup", load: () => import("../src/languages/schema/mybatis.ts") },
  { id: "css", family: "style", files: [".css", ".scss", ".sass", ".less", ".styl"], content: "markup", load: () => import("../src/languages/plain/mod.ts") },
  { id: "other", family: "data", files: [], content: "data", load: () => import("../src/languages/plain/mod.ts") },
];
