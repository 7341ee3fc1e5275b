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
    return new Refusal("denied", `cannot ${action} ${path}: run with --allow-${action}`);
  }
  const cause = messageOf(error).replace(/ \(os error \d+\).*/s, "");
  const kind = error instanceof Deno.errors.PermissionDenied ? "denied" : "failed";
  return new Refusal(kind, `cannot ${action} ${path}: ${cause}`);
}
