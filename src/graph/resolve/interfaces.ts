// Interface queries: what a definition offers to every file alike, such as a type's ancestors. Each is worked out once,
// apart from the file that asks, and keeps the keys that it looked up.
//
// Queries ask one another, and may do so in a cycle. Cutting a cycle where it is first met would make a result depend on
// which file came first. So a query is asked with a number of levels, and its own queries with one fewer. At none left
// the result is unknown. A result then depends only on the query and its levels.

import { remember } from "../../base/collections.ts";
import type { Def } from "../../facts/unit.ts";
import type { SharedKeys } from "./lookups.ts";

export interface Answer extends SharedKeys {
  readonly value: unknown;
  /** How many levels it needed, so that it holds for any greater number. Infinity when it ran out of them. */
  readonly height: number;
  /** How many it was given. */
  readonly levels: number;
  /** The answer to the same query with other levels. */
  other: Answer | undefined;
}

export class InterfaceQueries {
  /** How many answers it holds. */
  size = 0;
  /** By sort, key and subject. */
  readonly #answers: Map<string, Map<Def, Answer>>[] = [];

  find(subject: Def, key: string, sort: number, levels: number): Answer | undefined {
    let answer = this.#answers[sort]?.get(key)?.get(subject);
    while (answer && answer.height > levels && answer.levels !== levels) answer = answer.other;
    return answer;
  }

  add(subject: Def, key: string, sort: number, answer: Answer): Answer {
    const bySubject = remember(this.#answers[sort] ??= new Map(), key, () => new Map());
    answer.other = bySubject.get(subject);
    bySubject.set(subject, answer);
    this.size++;
    return answer;
  }
}
