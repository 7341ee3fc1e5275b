// Commands that are printed for someone to paste, and those that are read back from an agent's settings.

const PLAIN = /^[\w@%+=:,./-]+$/;

/** Whether `shellLine` can pass a word on as it is. Windows' shells expand variables and commands even in quotes. */
export function isQuotable(word: string, windows: boolean): boolean {
  return !/\p{Control}/u.test(word) && !(windows && /[$`%!"“”„]/.test(word));
}

/** A command as the user's shell reads it, in which each word stays one word. */
export function shellLine(words: readonly string[], windows: boolean): string {
  const quote = (word: string) => windows ? `"${word.replaceAll('"', '""')}"` : `'${word.replaceAll("'", "'\\''")}'`;
  return words.map((word) => PLAIN.test(word) ? word : quote(word)).join(" ");
}

/** The words of a simple command, without their quotes. The operators `|`, `&` and `;` are words of their own. */
export function shellWords(line: string): string[] {
  const words = line.match(/[|&;]+|(?:'[^']*'|"[^"]*"|\\.|[^\s|&;])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3"));
}
