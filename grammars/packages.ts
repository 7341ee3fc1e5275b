// deno-lint-ignore-file no-import-prefix
// The packages of `manifest.ts`. A literal import makes Deno lock a package, and install it with whatever imports this
// file: the library and the build. The command line does not, and downloads a grammar when it meets its language.

/** Never called. */
export const GRAMMAR_PACKAGES: readonly (() => Promise<unknown>)[] = [
  () => import("npm:tree-sitter-typescript@0.23.2/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-javascript@0.25.0/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-python@0.25.0/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-go@0.25.0/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-rust@0.24.0/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-c@0.24.1/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-cpp@0.23.4/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-objc@3.0.2/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-cuda@0.21.1/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-java@0.23.5/package.json", { with: { type: "json" } }),
  () => import("npm:@tree-sitter-grammars/tree-sitter-kotlin@1.1.0/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-scala@0.24.0/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-c-sharp@0.24.0/package.json", { with: { type: "json" } }),
  () => import("npm:@cursorless/tree-sitter-wasms@0.12.0/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-ruby@0.23.1/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-php@0.24.2/package.json", { with: { type: "json" } }),
  () => import("npm:@tree-sitter-grammars/tree-sitter-lua@0.4.1/package.json", { with: { type: "json" } }),
  () => import("npm:@tree-sitter-grammars/tree-sitter-zig@1.1.2/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-elixir@0.3.5/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-bash@0.25.1/package.json", { with: { type: "json" } }),
  () => import("npm:tree-sitter-json@0.24.8/package.json", { with: { type: "json" } }),
  () => import("npm:@tree-sitter-grammars/tree-sitter-toml@0.7.0/package.json", { with: { type: "json" } }),
  () => import("npm:@tree-sitter-grammars/tree-sitter-yaml@0.7.1/package.json", { with: { type: "json" } }),
];
