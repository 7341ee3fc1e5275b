// One shape for the switches of every build system, so that `--flags` can rank them together.

/** The kinds of switch. */
export const GATE_KINDS = ["compile", "cmake", "cargo", "env"] as const;

export interface Site {
  readonly path: string;
  readonly line: number;
}

/** A place that tests a switch, and the lines that run only while it is on. */
export interface Read extends Site {
  readonly lines: number;
}

/** A switch of the build or of a run. */
export interface Gate extends Site {
  readonly name: string;
  readonly kind: typeof GATE_KINDS[number];
  readonly default: string;
  /** It is off unless someone turns it on; undefined where the build decides. */
  readonly dark: boolean | undefined;
  readonly reads: Read[];
  /** The switches that follow this one, and whose reads it includes. */
  readonly aliases?: string[];
}
