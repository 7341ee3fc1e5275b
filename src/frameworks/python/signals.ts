// Django's signals, and Blinker's, which Flask uses.

import type { Def } from "../../facts/unit.ts";
import { type Argument, type Call, type Framework, HOLE, type Wiring } from "../framework.ts";
import { definitionId, instanceTypes, isInstance } from "../helpers.ts";
import { classNamed } from "./classes.ts";

/** The signals that a model sends, by the method that sends them. */
const SENT_BY: readonly (readonly [method: RegExp, signals: readonly string[]])[] = [
  [/save|create/, ["pre_save", "post_save"]],
  [/delete/, ["pre_delete", "post_delete"]],
];

function signalKey(signal: Argument, wiring: Wiring): string | undefined {
  const [def] = signal.definitions;
  if (def) return isInstance(signal, /^(?:Named|Model)?[sS]ignal$/, wiring) ? definitionId(def) : undefined;
  return /\bsignals\.(\w+)$/.exec(signal.library ?? "")?.[1];
}

function connect(signal: Argument, call: Call, receivers: readonly Def[], wiring: Wiring): void {
  const key = signalKey(signal, wiring);
  if (key === undefined) return;
  const sender = call.arg("sender");
  const { exactText, written } = sender;
  const [type] = exactText ? instanceTypes(classNamed(wiring.resolver, call.site.from, exactText)) : sender.types;
  // A library's model is known by its name alone.
  const from = type ? definitionId(type) : sender.library?.replace(/^.*\./, "") ?? written;
  wiring.provides("signal", sender.given ? `${key} ${from}` : key, receivers);
}

function send(call: Call, key: string, senders: readonly string[], wiring: Wiring): void {
  wiring.consumes("signal", key, call.site);
  for (const sender of senders) wiring.consumes("signal", `${key} ${sender}`, call.site);
}

/** The models that a call of a model's or a manager's method writes. */
function modelsWritten(call: Call, wiring: Wiring): string[] {
  const written = wiring.resolver.typeOf(/create/.test(call.name) ? call.result.value : call.receiver.value);
  const model = "args" in written ? written.args[0] ?? written : written;
  if (model.is === "external") return model.name === "User" ? [model.name] : [];
  return instanceTypes(model).filter((type) => wiring.ancestors(type).some((name) => /(?:Model|User)$/.test(name)))
    .map(definitionId);
}

export const framework: Framework = {
  annotations: {
    receiver(call, def, wiring) {
      for (const signal of call.arg(0, "signal").items) connect(signal, call, [def], wiring);
      wiring.entry([def]);
    },
    "connect|connect_via": (call, def, wiring) => connect(call.receiver, call, [def], wiring),
  },
  calls: {
    "Signal|signal"() {},
    connect: (call, wiring) => connect(call.receiver, call, call.arg(0, "receiver").definitions, wiring),
    "a?send(?:_robust|_async)?"(call, wiring) {
      const key = signalKey(call.receiver, wiring);
      const senders = call.arg(0, "sender").types.map(definitionId);
      if (key !== undefined) send(call, key, senders.length > 0 ? senders : [HOLE], wiring);
    },
    "a?(?:save|delete|create|get_or_create|update_or_create|create_user|create_superuser)"(call, wiring) {
      // An override sends them where it calls the library's method.
      const models = call.callees.length > 0 ? [] : modelsWritten(call, wiring);
      const [, signals] = SENT_BY.find(([method]) => method.test(call.name))!;
      if (models.length > 0) signals.forEach((key) => send(call, key, models, wiring));
    },
  },
};
