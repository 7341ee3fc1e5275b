// What is known of Dart without parsing it.

import { braced, DOUBLE, EMPTY_CATCH, SINGLE, sticky, TRIPLE } from "../common/lexicon.ts";
import { byPath } from "../common/runners.ts";
import type { Profile } from "../profile.ts";
import { FLOW } from "../common/naming.ts";

/** The profile of Dart. */
export const profile: Profile = {
  lexicon: {
    ...braced,
    string: sticky(TRIPLE, /'''[^]*?(?:'''|$)/, DOUBLE, SINGLE),
    prefixed: sticky(/r(?:'(?!'')[^'\n]*'|"(?!"")[^"\n]*")/),
    open: true,
    ternary: true,
    masking: [EMPTY_CATCH, /\}\s*on\s+\w+\s*\{\s*\}/g],
  },
  testing: {
    runners: [{
      endings: "dart",
      file: byPath("pubspec.yaml", (_, text) => [text.includes("flutter_test") ? "flutter" : "dart", "test"]),
    }],
    manifests: ["pubspec.yaml"],
    config: /dart_test\.yaml/,
    setupFile: /flutter_test_config/,
  },
  traces: {
    formats: [
      {
        name: "dart",
        pattern:
          /^(?:\S+ \( *\d+\): )?#\d+ +(?<name>[^(]+?)(?:\.<anonymous closure>)* \((?:package:\w+\/)?(?<path>\S+\.dart)(?::(?<line>\d+))?(?::\d+)?\)$/,
      },
      { name: "dart", pattern: /^(?:package:\w+\/)?(?<path>\S+\.dart) (?<line>\d+):\d+ +(?<name>.+?)(?:\.<fn>)*$/ },
    ],
    installed: /\.pub-cache\/hosted\/[^/]+/,
    builtIn: /dart:/,
  },
  statements: {
    binding: /(?:import|export|part)\s+(?:of\b|["'])/,
    bindingKeywords: "import export part of as show hide deferred",
    protocolMethods: "toString toJson hashCode noSuchMethod compareTo",
  },
  switches: { getter: /fromEnvironment/, map: /Platform\.environment/ },
  naming: {
    identifier: /^[A-Za-z_$][\w$]*$/,
    reserved: `${FLOW} assert case catch class const default do enum extends false final finally in is new null ` +
      "rethrow super switch this throw true try var void with",
    fixed: "toString noSuchMethod toJson",
  },
};
