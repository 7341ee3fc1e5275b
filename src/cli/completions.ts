// Completion scripts, from the same flags that the parser reads.

import { FORMATS } from "../serialize/mod.ts";
import { table } from "../verbs/ask.ts";
import { allFlags, type FlagUse } from "./options.ts";

interface Completion extends FlagUse {
  /** The values that it takes, when they are few. */
  values: readonly string[];
  files: boolean;
}

function completions(): Completion[] {
  const all = allFlags();
  const topics = Object.entries(table).map(([name, verb]) => verb.flag || (verb.command ?? name));
  const extra: Record<string, readonly string[]> = { format: FORMATS, help: topics };
  return [...Map.groupBy(all, ({ flag }) => flag)].map(([flag, uses]) => ({
    ...uses[0],
    values: [...new Set([...extra[flag] ?? [], ...uses.flatMap(({ param }) => param?.choices ?? [])])],
    files: uses.some(({ param }) => /^(?:FILE|DIR|PATH|BASE|F,)/.test(param?.value ?? "")),
  }));
}

function commands(): { word: string; summary: string }[] {
  return Object.values(table).flatMap(({ command, summary }) => command ? { word: command, summary } : []);
}

function bash(): string[] {
  const flags = completions();
  const words = flags.map(({ flag, takes }) => `--${flag}${takes === "required" ? "=" : ""}`);
  const cases = flags.filter(({ values }) => values.length > 0).map(({ flag, values }) =>
    `      --${flag}) COMPREPLY=($(compgen -W '${values.join(" ")}' -- "$word")) ;;`
  );
  return [
    "_ripwire() {",
    '  local word="${COMP_WORDS[COMP_CWORD]}" flag=',
    "  # Bash splits --flag=value into three words.",
    '  if [[ $word == = ]]; then flag="${COMP_WORDS[COMP_CWORD-1]}" word=',
    '  elif [[ ${COMP_WORDS[COMP_CWORD-1]} == = ]]; then flag="${COMP_WORDS[COMP_CWORD-2]}"; fi',
    "  COMPREPLY=()",
    "  if [[ -n $flag ]]; then",
    '    case "$flag" in',
    ...cases,
    "    esac",
    "  elif [[ $word == -* ]]; then",
    `    COMPREPLY=($(compgen -W '${words.join(" ")}' -- "$word"))`,
    "    [[ ${COMPREPLY[0]} == *= ]] && compopt -o nospace 2>/dev/null",
    "  elif ((COMP_CWORD == 1)) && [[ -n $word ]]; then",
    `    COMPREPLY=($(compgen -W '${commands().map(({ word }) => word).join(" ")}' -- "$word"))`,
    "    compopt -o plusdirs 2>/dev/null",
    "  fi",
    "  return 0",
    "}",
    "complete -o default -F _ripwire ripwire",
  ];
}

function zsh(): string[] {
  const specs = completions().map(({ flag, takes, summary, values, files }) => {
    const about = summary.replace(/[\\[\]:]/g, "\\$&").replaceAll("'", "'\\''");
    if (takes === "nothing") return `    '--${flag}[${about}]' \\`;
    const action = values.length > 0 ? `(${values.join(" ")})` : files ? "_files" : " ";
    return `    '--${flag}=-[${about}]${takes === "optional" ? "::" : ":"}value:${action}' \\`;
  });
  const words = commands().map(({ word }) => word).join(" ");
  return [
    "#compdef ripwire",
    "_ripwire() {",
    "  _arguments \\",
    ...specs,
    `    '1: : _alternative "commands:command:(${words})" "roots:root:_files -/"' \\`,
    "    '*:root:_files -/'",
    "}",
    'if [[ $funcstack[1] == _ripwire ]]; then _ripwire "$@"; else compdef _ripwire ripwire; fi',
  ];
}

function fish(): string[] {
  const quoted = (text: string) => `'${text.replace(/[\\']/g, "\\$&")}'`;
  return [
    ...commands().map(({ word, summary }) =>
      `complete -c ripwire -n __fish_use_subcommand -a ${word} -d ${quoted(summary)}`
    ),
    ...completions().map(({ flag, takes, summary, values, files }) => {
      const needs = takes !== "required" ? "" : files ? " -r" : " -x";
      const offered = values.length > 0 ? ` -a ${quoted(values.join(" "))}` : "";
      return `complete -c ripwire -l ${flag}${needs}${offered} -d ${quoted(summary)}`;
    }),
  ];
}

/** The completion script for bash, zsh or fish. */
export function completionScript(shell: string): string {
  return `${(shell === "bash" ? bash() : shell === "zsh" ? zsh() : fish()).join("\n")}\n`;
}
