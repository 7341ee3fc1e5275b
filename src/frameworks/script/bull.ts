// The jobs of Bull and BullMQ, with NestJS's decorators for both.

import { type Argument, type Call, type Framework, HOLE, type Wiring } from "../framework.ts";
import * as inline from "./inline_handlers.ts";
import { annotated, importedFrom, keyOf, listenerOf, oneOrMany, optionOf } from "./values.ts";

/** The name of the queue that a value is: what it was made with, or what Nest is asked to inject. */
function queueOf(value: Argument, wiring: Wiring): string | undefined {
  const { call, definitions: [field] } = value;
  if (call && /^(?:Queue|Bull)$/.test(call.name)) return keyOf(call.arg(0));
  if (field?.kind !== "field") return undefined;
  const injected = [field, ...wiring.members(field.outer!, "constructor")].flatMap((def) => wiring.annotations(def))
    .find(({ name, site: { offset } }) =>
      name === "InjectQueue" && field.leadStart <= offset && offset < field.span.end
    );
  return injected && keyOf(injected.arg(0));
}

/** A worker takes all the jobs of its queue. Bull's processors may each take the jobs of one name. */
function send(call: Call, queue: string, job: string | undefined, wiring: Wiring): void {
  wiring.consumes("queue", queue, call.site);
  wiring.consumes("job", `${queue} ${job ?? HOLE}`, call.site);
}

function take(queue: string, job: Argument | undefined, handlers: Argument["definitions"], wiring: Wiring): void {
  const name = job?.given ? keyOf(job) ?? HOLE : "";
  if (name === "*" || !job) return wiring.provides("queue", queue, handlers);
  wiring.provides("job", `${queue} ${name}`, handlers);
  if (name) wiring.provides("named job", name, handlers);
}

export const framework: Framework = {
  routers: "Queue|Bull",
  declare: {
    new_expression(x, call) {
      const { tree } = x;
      if (inline.calledName(tree, call) !== "Worker") return;
      const [queue, processor = 0] = inline.argumentsOf(tree, call);
      inline.defineHandler(x, call, inline.closureAt(tree, processor), `process ${inline.labelOf(tree, queue) ?? ""}`);
    },
  },
  annotations: {
    Processor(annotation, type, wiring) {
      const queue = keyOf(optionOf(annotation.arg(0), "name")) ?? "default";
      if (wiring.ancestors(type).includes("WorkerHost")) {
        take(queue, undefined, wiring.members(type, "process"), wiring);
      }
      for (const method of wiring.unit.allChildren(type.index)) {
        for (const process of annotated(method, /^Process$/, wiring)) {
          take(queue, optionOf(process.arg(0), "name"), [method], wiring);
        }
      }
    },
    "On(?:Global)?Queue\\w+|OnWorkerEvent": (_, def, wiring) => wiring.entry([def]),
  },
  calls: {
    Worker(call, wiring) {
      const queue = importedFrom(wiring.unit, "Worker") === "bullmq" ? keyOf(call.arg(0)) : undefined;
      if (queue) take(queue, undefined, listenerOf(call.arg(1), wiring), wiring);
    },
    process(call, wiring) {
      const queue = queueOf(call.receiver, wiring);
      const job = call.arg(call.arg(0).text === undefined ? "name" : 0);
      if (queue) take(queue, job, listenerOf(call.arg(-1), wiring), wiring);
    },
    add(call, wiring) {
      const queue = queueOf(call.receiver, wiring);
      if (!queue) return;
      // In Bull a job needs no name, and its data then comes first.
      const unnamed = call.args.length === 1 || call.arg(0).entries.length > 0;
      for (const job of call.arg(0).alternatives) send(call, queue, job.text ?? (unnamed ? "" : keyOf(job)), wiring);
    },
    addBulk(call, wiring) {
      const queue = queueOf(call.receiver, wiring);
      if (queue) call.arg(0).items.forEach((job) => send(call, queue, keyOf(job.entry("name")), wiring));
    },
    // A function of the project's that passes `{ name, data }` on to a queue.
    "(?:add|enqueue|queue)\\w*Jobs?\\w*"(call, wiring) {
      if (!wiring.callsWithin(call).some(({ name, receiver }) => /^add/.test(name) && queueOf(receiver, wiring))) {
        return;
      }
      for (const job of oneOrMany(call.arg(0))) wiring.consumes("named job", keyOf(optionOf(job, "name")), call.site);
    },
  },
};
