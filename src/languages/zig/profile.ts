// What is known of Zig without parsing it.

import { join } from "../../base/path.ts";
import { CHAR, DOUBLE, sticky } from "../common/lexicon.ts";
import { above, from } from "../common/runners.ts";
import type { Profile } from "../profile.ts";
import { FLOW } from "../common/naming.ts";

/** The profile of Zig. */
export const profile: Profile = {
  lexicon: {
    comment: sticky(/\/\/[^\n]*/),
    string: sticky(DOUBLE, CHAR, /\\\\[^\n]*/),
    masking: [/\bcatch\s*(?:\|\w+\|\s*)?\{\s*\}/g],
  },
  testing: {
    runners: [{
      endings: "zig",
      file(path, files) {
        // A file that a build script gives modules or options cannot be compiled alone.
        const folder = above(path, files, "build.zig");
        const hasStep = folder !== undefined && /\.step\(\s*"test"/.test(files.text(join(folder, "build.zig")) ?? "");
        return hasStep ? [folder, "zig", "build", "test"] : ["", "zig", "test", from("", path)];
      },
      suite: (words) => words[1] === "build" ? words : [],
    }],
    manifests: ["build.zig", "build.zig.zon"],
    testName: /\btests?\.zig$/,
  },
  traces: {
    formats: [{
      name: "zig",
      pattern: /^(?<path>.+\.zig):(?<line>\d+):\d+: 0x[\da-f]+ in (?:test\..* |(?<name>\w+?)(?:__anon_\d+)? |.* )\(/,
    }],
    installed: /lib\/(?:zig\/)?std|\.cache\/zig\/p/,
  },
  statements: {
    binding: /(?:pub )?const \w+ = @import\(/,
    bindingKeywords: "pub const import",
    protocolMethods: "format jsonStringify jsonParse",
  },
  switches: { getter: /hasEnvVarConstant/ },
  naming: {
    identifier: /^[A-Za-z_]\w*$/,
    reserved: `${FLOW} align and anytype asm catch comptime const defer enum errdefer error export extern fn inline ` +
      "null opaque or orelse packed pub struct switch test threadlocal true false try type undefined union " +
      "unreachable var void volatile",
  },
};
