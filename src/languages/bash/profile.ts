// What is known of shell scripts without parsing it.

import { HEREDOC, sticky } from "../common/lexicon.ts";
import { from } from "../common/runners.ts";
import type { Profile } from "../profile.ts";

/** The profile of shell scripts. */
export const profile: Profile = {
  lexicon: {
    comment: sticky(/(?<=^|\s)#[^\n]*/),
    string: sticky(/(?<!\\)"(?:\\[^]|[^"\\])*"?/, /(?<!\\)'[^']*'?/, HEREDOC),
    open: true,
    flatLogic: true,
    masking: [/\|\|\s*(?:true\b|:(?=[\s;]|$))/g],
  },
  testing: {
    runners: [{ endings: "sh bash", file: (path) => ["", "bash", from("", path)], suite: () => [] }, {
      endings: "bats",
      file: (path) => ["", "bats", from("", path)],
      suite: () => [],
    }],
    manifests: [],
    testPath: /(?:^|\/)(?:tests?|t)\/.*\.(?:sh|bash)$|\.bats$/,
    testName: /\.bats$/,
  },
  traces: {
    formats: [
      {
        name: "bats",
        pattern:
          /^(?:# +)?\(?(?:from function `(?<name>[^']+)' )?in (?:test )?file (?<path>.+), line (?<line>\d+)[,)]$/,
      },
      { name: "bash", pattern: /^(?:# +)?(?!-?bash:)(?<path>[^\s:]+): (?:\w+: )?line (?<line>\d+): / },
      // Dash leaves out the word "line".
      { name: "bash", pattern: /^(?<path>[^\s:]*\/[^\s:]+|[^\s:]+\.sh): (?<line>\d+): / },
      // What the `caller` builtin prints.
      { name: "bash", pattern: /^(?<line>\d+) (?:main|source|(?<name>[\w:.-]+)) (?<path>\S+\.(?:ba)?sh)$/ },
    ],
    installed: /libexec\/bats-core|lib\/bats-core/,
  },
  statements: { anyArity: ["bash"] },
  switches: { expansion: /\$\{([A-Z][A-Z\d_]+):?[-=]([^}\n]*)\}/g },
  naming: {
    identifier: /^[A-Za-z_][\w-]*$/,
    reserved: "case do done elif else esac fi for function if in select then time until while",
    reflective: true,
  },
};
