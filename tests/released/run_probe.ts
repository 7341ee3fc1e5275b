import { fileURLToPath } from "node:url";

/** What a release offered, and what it stored. */
export interface Probed {
  version: string;
  /** Space-separated names, by what they belong to. */
  names: Record<string, string>;
  /** The text of the files that it wrote, by path. */
  stored: Record<string, string>;
  /** Its answers about the stored files of each record, or about its own when given none. */
  readBacks: object[][];
}

/** Runs probe.ts on a checkout. */
export function runProbe(checkout: string, records: readonly string[] = []): Probed {
  const probe = fileURLToPath(new URL("probe.ts", import.meta.url));
  const args = ["run", "-qA", "--no-check", probe, checkout, ...records];
  const { success, stdout, stderr } = new Deno.Command(Deno.execPath(), { args }).outputSync();
  if (!success) throw new Error(new TextDecoder().decode(stderr));
  return JSON.parse(new TextDecoder().decode(stdout));
}
