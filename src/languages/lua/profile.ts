// What is known of Lua without parsing it.

import { DOUBLE, SINGLE, sticky } from "../common/lexicon.ts";
import { byPath } from "../common/runners.ts";
import type { Profile } from "../profile.ts";

/** The profile of Lua. */
export const profile: Profile = {
  lexicon: {
    comment: sticky(/--\[(=*)\[[^]*?(?:\]\1\]|$)/, /--[^\n]*/),
    string: sticky(DOUBLE, SINGLE, /\[(=*)\[[^]*?(?:\]\1\]|$)/),
    open: true,
    flatLogic: true,
    masking: [/(?<![=(,]\s{0,40})^[ \t]*pcall\(/gm],
  },
  testing: {
    runners: [{
      endings: "lua",
      file: byPath(".busted", (path) => [path.endsWith("_spec.lua") ? "busted" : "lua"]),
      suite: ([program]) => program === "busted" ? [program] : [],
    }],
    manifests: [],
  },
  traces: { formats: [] },
  statements: { binding: /local\b.*\brequire\s*\(/, inert: /--/, anyArity: ["lua"] },
  switches: {},
  naming: {
    reserved: "and break do else elseif end false for function goto if in local nil not or repeat return then true " +
      "until while",
    reflective: true,
  },
};
