// What is known of PHP without parsing it.

import { cLike, EMPTY_CATCH, HEREDOC, LONG_DOUBLE, LONG_SINGLE, SLASHES, sticky } from "../common/lexicon.ts";
import { byPath } from "../common/runners.ts";
import type { Profile } from "../profile.ts";
import { FLOW, OBJECT_WORDS } from "../common/naming.ts";

/** The profile of PHP. */
export const profile: Profile = {
  lexicon: {
    ...cLike,
    comment: sticky(...SLASHES, /#(?!\[)[^\n]*/),
    string: sticky(LONG_DOUBLE, LONG_SINGLE, HEREDOC),
    open: true,
    masking: [EMPTY_CATCH, /(?<![\w"'])@\\?[a-z_]+\(/g],
  },
  testing: {
    runners: [{
      endings: "php",
      file: byPath(
        "composer.json",
        (_, text) => [text.includes("pestphp/") ? "vendor/bin/pest" : "vendor/bin/phpunit"],
      ),
    }],
    manifests: ["composer.json"],
    buildFile: /composer\.lock/,
    config: /phpunit\.xml(?:\.dist)?/,
    testName: /[a-z\d](?:Tests?|IT|TestCase)\.php$/,
  },
  traces: {
    formats: [
      { name: "php", pattern: /^#\d+ (?<path>.+?\.php)\((?<line>\d+)\):/ },
      {
        name: "php",
        pattern: /^(?:PHP )?(?:Fatal error|Warning|Parse error).* in (?<path>\S+\.php)(?::| on line )(?<line>\d+)$/,
      },
    ],
  },
  statements: { binding: /(?:use|require)\s/, bindingKeywords: "use as require" },
  switches: { map: /\$_ENV/ },
  naming: {
    reserved: `${FLOW} ${OBJECT_WORDS} abstract and array as case clone const default do echo elseif empty extends ` +
      "final finally fn foreach function global implements include instanceof interface isset list match namespace " +
      "null or print require static switch trait unset use var yield",
    reservedMembers: true,
    typeFile: "same",
    reflective: true,
  },
};
