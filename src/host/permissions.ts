// One executable serves every verb, so it starts with every grant and drops those that the verb has no use for.

/** What a process may do beyond reading files and its environment. */
export interface Needs {
  write: boolean;
  git: boolean;
  network: boolean;
}

/**
 * Permanently revokes every permission that is not needed. Deno can drop a grant but not narrow it, so a verb that
 * writes only the cache keeps the write grant that the process started with.
 */
export function keepOnly({ write, git, network }: Needs): void {
  Deno.permissions.revokeSync({ name: "ffi" });
  Deno.permissions.revokeSync({ name: "sys" });
  if (!write) Deno.permissions.revokeSync({ name: "write" });
  if (!git) Deno.permissions.revokeSync({ name: "run" });
  if (!network) Deno.permissions.revokeSync({ name: "net" });
}
