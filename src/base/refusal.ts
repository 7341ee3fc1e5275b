// The one kind of error that users see.

/** Why a request was refused, for fronts that answer each kind in their own way. */
export type RefusalKind = "argument" | "not-found" | "ambiguous" | "stale" | "denied" | "unavailable" | "failed";

/** A request that cannot be answered. Its message names the cause; no front prints a stack trace for it. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly kind: RefusalKind;
  /** Spellings that would be accepted in place of the refused one. */
  readonly retry: readonly string[];
  /** The exit status of the command line. */
  readonly exit: number;

  constructor(kind: RefusalKind, message: string, options: { retry?: readonly string[]; exit?: number } = {}) {
    super(message);
    this.kind = kind;
    this.retry = options.retry ?? [];
    this.exit = options.exit ?? 1;
  }
}

/** The message of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
