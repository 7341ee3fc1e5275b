// English plurals and letter cases, by which conventions derive one name from another.

type Rules = readonly (readonly [pattern: RegExp, replacement: string])[];

const UNCOUNTABLE = /(?:^|[_/-])(?:equipment|information|rice|money|species|series|fish|sheep|jeans|police)$|news$/;

// The first rule that matches applies.
const TO_SINGULAR: Rules = [
  [/people$/, "person"],
  [/children$/, "child"],
  [/(^|_|wo)men$/, "$1man"],
  [/(database|movie|move|zombie|shoe|[ht]ive)s$/, "$1"],
  [/(quiz)zes$/, "$1"],
  [/(matr)ices$/, "$1ix"],
  [/(vert|ind)ices$/, "$1ex"],
  [/(alias|status|bus)(?:es)?$/, "$1"],
  [/(analy|diagno|parenthe|progno|synop|the|cri)s[ei]s$/, "$1sis"],
  [/(o|x|ch|ss|sh)es$/, "$1"],
  [/([^aeiouy]|qu)ies$/, "$1y"],
  [/([lr])ves$/, "$1f"],
  [/([^f])ves$/, "$1fe"],
  [/([ti])a$/, "$1um"],
  [/([^s])s$/, "$1"],
];

const TO_PLURAL: Rules = [
  [/person$/, "people"],
  [/child$/, "children"],
  [/(^|_|wo)man$/, "$1men"],
  [/quiz$/, "quizzes"],
  [/(matr|vert|ind)[ie]x$/, "$1ices"],
  [/(alias|status|bus|tomato|x|ch|ss|sh)$/, "$1es"],
  [/([^aeiouy]|qu)y$/, "$1ies"],
  [/([^f])fe$|([lr])f$/, "$1$2ves"],
  [/sis$/, "ses"],
  [/([ti])(?:um|a)$/, "$1a"],
  [/([^s])$/, "$1s"],
];

function inflect(word: string, rules: Rules): string {
  const rule = UNCOUNTABLE.test(word) ? undefined : rules.find(([pattern]) => pattern.test(word));
  return rule ? word.replace(...rule) : word;
}

export function singular(word: string): string {
  return inflect(word, TO_SINGULAR);
}

export function plural(word: string): string {
  return inflect(word, TO_PLURAL);
}

/** `APIKey` as `api_key`. */
export function snakeCase(name: string): string {
  return name.replace(/([a-z\d])(?=[A-Z])|([A-Z])(?=[A-Z][a-z])/g, "$1$2_").toLowerCase();
}
