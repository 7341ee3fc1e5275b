// Small tools for the tables and patterns that languages are described in.

/** The words of some lines, which have one space between them. */
export function words(...lines: string[]): ReadonlySet<string> {
  return new Set(lines.flatMap((line) => line.split(" ")));
}

/** The source of a pattern that matches any of several, so that each can have a line of its own. */
export function alternatives(...patterns: RegExp[]): string {
  return patterns.map(({ source }) => source).join("|");
}

/** Spaces in place of everything but line breaks. */
export function blank(text: string): string {
  return text.replace(/[^\r\n]+/g, (run) => " ".repeat(run.length));
}

/** `api_key` as `ApiKey`, without a variable's sigil. */
export function pascalCase(name: string): string {
  return name.replace(/(?:^[$@]?|[_-]+)(.)/g, (_, letter: string) => letter.toUpperCase());
}
