// Background jobs: Celery's tasks, and those of RQ, Dramatiq and Django, which are sent in the same ways.

import type { Framework } from "../framework.ts";
import { annotationOf } from "../helpers.ts";
import { dotted } from "./names.ts";

const TASK = "task|shared_task|periodic_task|actor|job";
const IS_TASK = new RegExp(`^(?:${TASK})$`);

export const framework: Framework = {
  annotations: {
    [TASK](call, def, wiring) {
      wiring.entry([def]);
      if (call.arg("name").given) wiring.provides("job", call.arg("name").text, [def]);
    },
  },
  calls: {
    "delay(?:_on_commit)?|apply(?:_async(?:_on_commit)?)?|si?|signature|send(?:_with_options)?|a?enqueue"(
      call,
      wiring,
    ) {
      wiring.use(call.site, call.receiver.definitions.filter((def) => annotationOf(def, IS_TASK, wiring)));
    },
    // A task that has no name of its own goes by its dotted path.
    "send_task|signature|enqueue(?:_call|_at|_in)?"(call, wiring) {
      const task = call.arg(/_(?:at|in)$/.test(call.name) ? 1 : 0, "name", "func");
      if (call.callees.length > 0) return;
      wiring.use(call.site, [
        ...task.definitions.filter(({ kind }) => kind === "fn"),
        ...dotted(task.exactText, wiring),
      ]);
      wiring.consumes("job", task.text, call.site);
    },
  },
  variables: {
    "CELERY_?BEAT_SCHEDULE|beat_schedule"(schedule, _, wiring) {
      for (const [, entry] of schedule.entries) {
        const { text, site } = entry.entry("task");
        if (!site) continue;
        wiring.use(site, dotted(text, wiring));
        wiring.consumes("job", text, site);
      }
    },
  },
};
