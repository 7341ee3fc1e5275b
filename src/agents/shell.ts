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

/** A command for PowerShell, which takes a quoted first word for a string unless `&` calls it. */
export function powershellLine(words: readonly string[]): string {
  // A comma makes a list there and a leading @ splats, and typographic quotes close a string too.
  const quoted = words.map((word) => /^[\w=:./-]+$/.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, "$&$&")}'`);
  return `${quoted[0] === words[0] ? "" : "& "}${quoted.join(" ")}`;
}

/** The words of a simple command, without their quotes. The operators `|`, `&` and `;` are words of their own. */
export function shellWords(line: string): string[] {
  const words = line.match(/[|&;]+|(?:'[^']*'|"[^"]*"|\\.|[^\s|&;])+/g) ?? [];
  return words.map((word) => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3"));
}
