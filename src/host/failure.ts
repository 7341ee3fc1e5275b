// Deno's errors stop here: the rest of ripwire sees only an absent file or a refusal.

import { messageOf, Refusal } from "../base/refusal.ts";

/** Whether an error says only that nothing is at the path. */
export function isAbsent(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory ||
    error instanceof Deno.errors.FilesystemLoop;
}

/** Turns an error of the system into a refusal that names the path and the cause. */
export function failure(action: "read" | "write", path: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof Deno.errors.NotCapable) {
    // No narrower grant helps, so asking for one would mislead.
    if (/Requires all access/.test(error.message)) {
      const advice = "use a plain file, - for stdin, or a mapped drive letter; or run the source with deno run -A";
      const cause = "Deno opens devices, /proc, /sys and network (UNC) paths only with every permission";
      return new Refusal("denied", `cannot ${action} ${path}: ${cause}; ${advice}`);
    }
    return new Refusal("denied", `cannot ${action} ${path}: run with --allow-${action}`);
  }
  const cause = messageOf(error).replace(/ \(os error \d+\).*/s, "");
  const kind = error instanceof Deno.errors.PermissionDenied ? "denied" : "failed";
  return new Refusal(kind, `cannot ${action} ${path}: ${cause}`);
}
