// What is known of Ruby without parsing it.

import { DOUBLE, HASH, HEREDOC, REGEX, SINGLE, sticky } from "../common/lexicon.ts";
import { byPath } from "../common/runners.ts";
import type { Profile } from "../profile.ts";

/** `%(text)` and its like, with one level of nested brackets. */
const PERCENT = /(?<![\w)\]])%[qQwWiI]?(?:\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\]|\{(?:[^{}]|\{[^{}]*\})*\})/;

/** The profile of Ruby. */
export const profile: Profile = {
  lexicon: {
    comment: sticky(HASH, /(?<=^|\n)=begin[^]*?(?:\n=end|$)/),
    string: sticky(DOUBLE, SINGLE, HEREDOC, REGEX, PERCENT),
    open: true,
    ternary: true,
    masking: [/\brescue\b[^\n;]{0,200}[\n;]\s*(?:nil\s+)?end\b|\brescue[ \t]+nil\b/g],
  },
  testing: {
    runners: [{
      endings: "rb",
      file: byPath("Gemfile", (path, gems) => [
        ...gems ? ["bundle", "exec"] : [],
        ...path.endsWith("_spec.rb") ? ["rspec"] : ["ruby", "-Itest", "-Ilib"],
      ]),
      suite: (words) => words.includes("ruby") ? [] : words.slice(0, -1),
    }],
    manifests: ["Gemfile"],
    buildFile: /Gemfile\.lock|.+\.gemspec|Rakefile|\.ruby-version/,
    config: /\.rspec/,
    setupFile: /(?:spec|rails|test)_helper/,
  },
  traces: {
    formats: [
      { name: "ruby", pattern: /^\d+: from (?<path>.+?):(?<line>\d+):in [`'](?<name>[^']*)'/, reversed: true },
      { name: "ruby", pattern: /^(?:from |# )?(?<path>.+?):(?<line>\d+):in [`'](?<name>[^']*)'/ },
    ],
    installed: /gems|lib\/ruby\/[\d.]+/,
    builtIn: /<internal:/,
  },
  statements: {
    signature: /^(?:sig\b[^\n{]*(?:\{|\bdo\b)|desc[ (]["'])/,
    binding: /(?:require|require_relative|alias)\s/,
    protocolMethods: "to_s",
  },
  switches: { getter: /ENV\.(?:fetch|key\?)/, map: /\bENV/ },
  naming: {
    identifier: /^[\p{L}_][\p{L}\p{M}\p{N}_]*[?!]?$/u,
    reserved: "alias and begin break case class def do else elsif end ensure false for if in module next nil not or " +
      "redo rescue retry return self super then true undef unless until when while yield",
    fixed: "to_s inspect hash eql? each table_name_prefix",
    capital: "constant",
    typeFile: "derived",
    reflective: true,
    shorthand: { node: /^pair$/, pair: /^pair$/, tail: ":" },
  },
};
