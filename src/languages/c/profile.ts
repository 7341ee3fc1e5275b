// What is known of the C family without parsing it.

import { CHAR, cLike, DOUBLE, sticky } from "../common/lexicon.ts";
import { above, stem } from "../common/runners.ts";
import type { Profile } from "../profile.ts";
import { C_WORDS, OBJECT_WORDS } from "../common/naming.ts";

/** The profile of the C family. */
export const profile: Profile = {
  lexicon: {
    ...cLike,
    string: sticky(DOUBLE, CHAR),
    prefixed: /R"(\w{0,16})\([^]*?(?:\)\1"|$)/y,
    open: true,
    preprocessor: true,
  },
  testing: {
    runners: [{
      endings: "c cc cpp cxx cu m mm",
      file: (path, files) =>
        above(path, files, "CMakeLists.txt") === undefined
          ? undefined
          : ["", "ctest", "--test-dir", "build", "-R", stem(path)],
      suite: (words) => words.slice(0, 3),
    }],
    manifests: ["CMakeLists.txt", "Makefile"],
    testName: /[a-z\d](?:Tests?|IT|TestCase)\.mm?$/,
  },
  traces: {
    formats: [
      { name: "gdb", pattern: /^#\d+ +(?:0x\w+ in )?(?<name>\S+) \(.*\) at (?<path>\S+):(?<line>\d+)$/ },
      {
        name: "asan",
        pattern: /^#\d+ +(?:0x\w+ +)?(?:in )?(?<name>.+?) (?<path>(?:\w:)?[^\s:]+):(?<line>\d+)(?::\d+)?(?: \(.*)?$/,
      },
      { name: "valgrind", pattern: /^==\d+== +(?:at|by) 0x\w+: (?<name>.+) \((?<path>[^\s():]+):(?<line>\d+)\)$/ },
    ],
    installed: /usr\/include/,
  },
  statements: { binding: /#\s*(?:include|import)\b|using\s/ },
  switches: { build: async (project) => (await import("./switches.ts")).buildSwitches(project) },
  naming: {
    reserved: `${C_WORDS} auto extern inline register signed sizeof struct typedef union unsigned`,
    topLevel: "program",
    dialects: {
      cpp: {
        reserved:
          `${C_WORDS} ${OBJECT_WORDS} auto bool constexpr decltype delete explicit extern friend inline mutable ` +
          "namespace noexcept nullptr operator register signed sizeof struct template typedef typename union unsigned " +
          "using virtual and or not",
        topLevel: "program",
      },
    },
  },
};
