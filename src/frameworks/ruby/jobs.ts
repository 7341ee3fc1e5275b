// Jobs of ActiveJob, Sidekiq and Resque: queueing one runs its `perform`.

import type { Def } from "../../facts/unit.ts";
import type { Argument, Framework } from "../framework.ts";
import { classAround } from "./classes.ts";

/** The job's class, behind options such as `set(wait: 5)`. */
function jobsIn(receiver: Argument): readonly Def[] {
  return receiver.call?.name === "set" ? jobsIn(receiver.call.receiver) : receiver.types;
}

export const framework: Framework = {
  calls: {
    "perform_(?:later|now|async|inline|sync|in|at|bulk)|enqueue|push_bulk"(call, wiring) {
      const { receiver, site, name } = call;
      const own = classAround(site.from);
      const passed = name === "push_bulk" || receiver.written === "Resque";
      const jobs = passed ? call.arg(0).types : receiver.given ? jobsIn(receiver) : own ? [own] : [];
      wiring.use(site, jobs.flatMap((job) => wiring.members(job, "perform")));
    },
  },
};
