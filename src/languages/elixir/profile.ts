// What is known of Elixir without parsing it.

import { HASH, LONG_DOUBLE, SINGLE, sticky, TRIPLE } from "../common/lexicon.ts";
import { byPath } from "../common/runners.ts";
import type { Profile } from "../profile.ts";

/** The text of a sigil whose delimiter is no quote. */
const SIGIL = /(?<=~[a-zA-Z])(?:\/(?:\\[^]|[^/\\])*\/?|\[(?:\\[^]|[^\]\\])*\]?)/;

/** The profile of Elixir. */
export const profile: Profile = {
  lexicon: {
    // `?#` and `?"` are characters.
    comment: sticky(new RegExp(String.raw`(?<!\W\?)${HASH.source}`)),
    string: sticky(TRIPLE, /'''[^]*?(?:'''|$)/, /(?<=\W\?)["'#]/, LONG_DOUBLE, SINGLE, SIGIL),
    open: true,
    masking: [/\b(?:rescue|catch)\s+_\w*(?:,\s*_\w*)?\s*->\s*(?:nil|:ok)\s+end\b/g],
  },
  testing: {
    runners: [{ endings: "exs", file: byPath("mix.exs", () => ["mix", "test"]) }, {
      endings: "ex",
      file: () => undefined,
    }],
    manifests: ["mix.exs"],
    setupFile: /test_helper/,
  },
  traces: {
    formats: [{
      name: "elixir",
      pattern:
        /^(?:\([\w .+-]+\) )?(?<path>\S+\.(?:exs?|erl|h?eex)):(?<line>\d+): (?:\((?:test|module|file)\)$|(?:anonymous fn\/\d+ in )?(?:(?<name>[A-Z:][\w.?!]*)|\S+\.".*")\/\d+$|[A-Z:][\w.?!]*\()/,
    }],
    installed: /deps(?=\/\w+\/lib\/.*\.ex$)/,
  },
  statements: {
    binding: /(?:alias|import|require)\s+[A-Z]/,
    inert: /#/,
    inertAnnotations: true,
    inertBases: "Schema Case",
    protocolMethods: "init start_link child_spec handle_call handle_cast handle_info handle_continue terminate",
  },
  switches: { getter: /System\.(?:get_env|fetch_env!?)/ },
  naming: {
    identifier: /^[\p{L}_][\p{L}\p{M}\p{N}_]*[?!]?$/u,
    reserved: "true false nil when and or not in fn do end catch rescue after else",
    fixed: "init start_link child_spec handle_call handle_cast handle_info handle_continue terminate __using__ " +
      "config_change mount render handle_event handle_params handle_async on_mount",
    capital: "constant",
    reflective: true,
  },
};
