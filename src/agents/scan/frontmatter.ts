// What a skill's header claims for it. It is read by lines, since agents accept headers that are not valid YAML.

import type { Finding } from "./finding.ts";

const SHELL_FENCE = /^\s*(?:```|~~~)+\s*(?:bash|sh|shell|zsh|console|powershell)\b/i;

/** Settings that a skill has no business making, and shell use that its `allowed-tools` leaves out. */
export function overreach(lines: readonly string[]): Finding[] {
  const end = lines[0] === "---" ? lines.indexOf("---", 1) : -1;
  const found: Finding[] = [];
  let key = "";
  let tools: string | undefined;
  for (let i = 1; i < end; i++) {
    const opened = /^["']?([\w-]+)["']?\s*:/.exec(lines[i])?.[1].toLowerCase().replaceAll("_", "-");
    key = opened ?? key;
    const setting = /^(model|system|temperature)(?:-prompt)?$/.exec(opened ?? "")?.[1];
    if (setting) found.push({ line: i + 1, rule: `FRONTMATTER:${setting}-override`, severity: "warn" });
    if (key === "allowed-tools") tools = `${tools ?? ""} ${lines[i]}`;
  }
  if (tools === undefined || /bash|shell/i.test(tools)) return found;
  const use = lines.findIndex((line, i) => i > end && (SHELL_FENCE.test(line) || /(?:^|\s)!`/.test(line)));
  return use < 0 ? found : [...found, { line: use + 1, rule: "SCOPE-CREEP:bash-not-allowed", severity: "warn" }];
}
