export type Severity = "warn" | "critical";

/** One rule that fired on one line. Rules are named `CLASS:name`. */
export interface Finding {
  line: number;
  rule: string;
  severity: Severity;
}
