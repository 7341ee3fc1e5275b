// Times commands side by side: each round runs every one once, so that noise falls on all alike.

import { fileURLToPath } from "node:url";

export function option(name: string): string | undefined {
  return Deno.args.find((arg) => arg.startsWith(`--${name}=`))?.slice(name.length + 3);
}

export const TREES = Deno.args.filter((arg) => !arg.startsWith("--"));
export const EXECUTABLE = option("executable") ?? fileURLToPath(new URL("../../dist/ripwire", import.meta.url));
export const TASK = "parse the request and report a timeout error";
export const SEARCH = `--for=${TASK}`;

/** Waits until files that were just written are old enough for their stamps to be trusted. */
export function settle(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 2100));
}

export async function withScratch(action: (folder: string) => Promise<void> | void): Promise<void> {
  const scratch = Deno.realPathSync(Deno.makeTempDirSync({ prefix: "ripwire-bench-" }));
  try {
    await action(scratch);
  } finally {
    Deno.removeSync(scratch, { recursive: true });
  }
}

export interface Trial {
  command: readonly string[];
  env?: Record<string, string>;
  /** Runs before each timing. */
  prepare?: () => void;
  /** An exit status other than 0 that is no failure. */
  mayExit?: number;
}

/** Runs a command in a folder, and gives its wall time in milliseconds and its stderr. */
export function runOnce(cwd: string, { command, env, prepare, mayExit }: Trial): { time: number; stderr: string } {
  prepare?.();
  const start = performance.now();
  const done = new Deno.Command(command[0], { args: command.slice(1), cwd, env, stdout: "null" }).outputSync();
  const time = performance.now() - start;
  const stderr = new TextDecoder().decode(done.stderr);
  if (!done.success && done.code !== mayExit) throw new Error(`${command.join(" ")} failed: ${stderr}`);
  return { time, stderr };
}

/** The median time of each trial that is given. */
export function interleave(
  cwd: string,
  rounds: number,
  trials: Record<string, Trial | undefined>,
): Record<string, number> {
  const given = Object.entries(trials).flatMap(([name, trial]) => trial ? { name, trial, times: [] as number[] } : []);
  for (let round = 0; round < rounds; round++) {
    for (const { trial, times } of given) times.push(runOnce(cwd, trial).time);
  }
  return Object.fromEntries(given.map(({ name, times }) => [name, times.sort((a, b) => a - b)[times.length >> 1]]));
}

export function isInstalled(program: string): boolean {
  try {
    return new Deno.Command(program, { args: ["--version"] }).outputSync().success;
  } catch {
    return false;
  }
}

/** CPU time in milliseconds and peak resident memory in MB, where GNU time is installed. */
export function usageOf(cwd: string, trial: Trial): { cpu: number; memory: number } {
  if (!isInstalled("/usr/bin/time")) return { cpu: NaN, memory: NaN };
  const { stderr } = runOnce(cwd, { ...trial, command: ["/usr/bin/time", "-f", "%U %S %M", ...trial.command] });
  const [user, system, kilobytes] = stderr.trim().split("\n").at(-1)!.split(" ").map(Number);
  return { cpu: Math.round((user + system) * 1000), memory: kilobytes / 1024 };
}
