import { messageOf } from "../../base/refusal.ts";

/** One row of the doctor's report. */
export interface Check {
  name: string;
  ok: boolean;
  detail?: string;
  /** The repair, when it fails. */
  hint?: string;
}

/** What a probe saw. It fails when it gives a `hint`. */
export type Outcome = Pick<Check, "detail" | "hint">;

/** Runs a probe. One that throws fails with its cause and `repair`, and the others still run. */
export async function check(name: string, repair: string, probe: () => Outcome | Promise<Outcome>): Promise<Check> {
  try {
    const outcome = await probe();
    return { name, ok: outcome.hint === undefined, ...outcome };
  } catch (error) {
    return { name, ok: false, detail: messageOf(error).split("\n")[0], hint: repair };
  }
}
