// A server is fast because its indexes stay open between calls. This bounds how many do.

import { inside } from "../base/path.ts";
import { Refusal } from "../base/refusal.ts";
import type { Host } from "../host/host.ts";
import { isHome, resolveRoots } from "../workspace/roots.ts";
import { openSession } from "../workspace/session.ts";
import type { Session, WorkspaceOptions } from "../workspace/workspace.ts";
import { warmUp } from "./warm_up.ts";

/** How many workspaces stay warm. */
export const MOST_WORKSPACES = 8;

interface Held {
  session: Session;
  users: number;
  warming?: Promise<unknown>;
}

/** The warm workspaces of a server: one for each set of real folders, the least recently used closed first. */
export class Workspaces {
  /** The real folders that the server was started on; none if it was given no root. */
  readonly home: readonly string[];
  readonly #host: Host;
  readonly #options: WorkspaceOptions;
  readonly #held = new Map<string, Held>();
  readonly #closing = new AbortController();
  readonly #unasked = { signal: this.#closing.signal, background: true };

  constructor(host: Host, options: WorkspaceOptions) {
    this.#host = host;
    this.#options = options;
    this.home = options.roots.length > 0 ? this.canonical(options.roots) : [];
  }

  /** The canonical form of a set of roots. */
  canonical(paths: readonly string[]): string[] {
    return resolveRoots(this.#host, paths).map(({ path }) => path);
  }

  /** Whether these are the server's own roots. */
  isHome(roots: readonly string[]): boolean {
    return roots.join("\0") === this.home.join("\0");
  }

  /** Refuses roots outside those of start-up, or outside the current folder when there were none. */
  checkWritable(roots: readonly string[]): void {
    const allowed = this.home.length > 0 ? this.home : this.canonical(["."]);
    const stray = roots.find((root) => allowed.every((folder) => inside(folder, root) === undefined));
    if (stray === undefined) return;
    const message = `${stray} is outside the start-up root ${allowed.join(", ")}; start a server there to change it`;
    throw new Refusal("denied", message);
  }

  /** Starts to index the server's own roots, so that the first call finds that done or under way. */
  start(): void {
    if (this.home.length === 0 || this.home.some((root) => isHome(this.#host, root))) return;
    // Whatever fails here fails again, and is reported, in the call that needs it.
    this.use(this.home, (session) => session.request((workspace) => workspace.index(), this.#unasked)).catch(() => {});
  }

  /** Runs `action` with the session of canonical roots, which stays open meanwhile. */
  async use<T>(roots: readonly string[], action: (session: Session) => Promise<T>): Promise<T> {
    const key = roots.join("\0");
    const held = this.#held.get(key) ?? { session: openSession(this.#host, this.#optionsFor(roots)), users: 0 };
    this.#held.delete(key);
    this.#held.set(key, held);
    held.users++;
    try {
      const result = await action(held.session);
      held.warming ??= held.session.request(warmUp, this.#unasked).catch(() => {});
      return result;
    } finally {
      held.users--;
      this.#trim(this.#closing.signal.aborted ? 0 : MOST_WORKSPACES);
    }
  }

  /** An index artifact or a SCIP file describes the start-up roots alone. */
  #optionsFor(roots: readonly string[]): WorkspaceOptions {
    const { exclude, encoding, workers, cache } = this.#options;
    if (this.isHome(roots)) return { ...this.#options, roots };
    return { roots, exclude, encoding, workers, cache: cache === false ? false : undefined };
  }

  #trim(most: number): void {
    for (const [key, { session, users, warming }] of this.#held) {
      if (this.#held.size <= most) return;
      if (users > 0) continue;
      this.#held.delete(key);
      Promise.resolve(warming).then(() => session.close());
    }
  }

  /** Stops the work that no call asked for, and closes each workspace once it is idle. */
  close(): void {
    this.#closing.abort();
    this.#trim(0);
  }
}
