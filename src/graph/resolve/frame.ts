import { CAPS } from "../../facts/caps.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import type { Value } from "../../languages/rules.ts";

/** The state of one piece of work: a file's references, or an interface query. Nothing in it outlives that. */
export class Frame {
  /** The definition that an interface query is about. */
  readonly subject: Def | undefined;
  /** The levels that it gives to its interface queries, and the most that one of them has needed. */
  readonly levels: number;
  height = 0;
  /** The values of the file's own expressions, and those of other files'. */
  readonly own: (Value | undefined)[] | undefined;
  readonly foreign = new Map<Unit, Map<number, Value>>();
  /** By sort, owner and key. */
  readonly memos: Map<object, Map<string, unknown>>[] = [];
  /** How much deeper and how many more steps evaluation may go. */
  depth: number;
  steps: number;

  constructor(expressions: number, subject?: Def, levels: number = CAPS.queryLevels) {
    this.subject = subject;
    this.levels = levels;
    this.own = subject ? undefined : new Array(expressions);
    this.depth = subject ? CAPS.queryDepth : CAPS.depth;
    this.steps = CAPS.baseSteps + expressions * CAPS.steps;
  }
}
