// Node's event emitters and those that copy them, and NestJS's `@OnEvent`.

import { type Argument, type Framework, HOLE, type Wiring } from "../framework.ts";
import { definitionId, withAncestors } from "../helpers.ts";
import { keyOf, listenerOf } from "./values.ts";

/** A socket's `emit` is heard at its other end, and a component's by its parent. */
const REMOTE = /(?:socket|\bio|\bws|ipc\w+)$/i;
/** Nest injects one emitter everywhere. */
const NEST = "EventEmitter2";

/**
 * The names under which an emitter's events are filed. One of the repository's classes stands for its instances. A
 * listener on a subclass hears what a base emits and the reverse, but never what a sibling does.
 */
function channelsOf(emitter: Argument, listens: boolean, wiring: Wiring): string[] {
  const [type] = emitter.types;
  if (type) {
    const [own, ...bases] = withAncestors([type], wiring).map(definitionId);
    return listens
      ? [`on ${own}`, ...bases.map((base) => `below ${base}`)]
      : [`below ${own}`, ...[own, ...bases].map((one) => `on ${one}`)];
  }
  if (emitter.library?.endsWith(NEST) && !emitter.call) return [NEST];
  if (/^(?:window|globalThis|global)\.\S+$|^process$/.test(emitter.written)) return [emitter.written];
  // An emitter that is passed in may be any.
  return [(emitter.isParameter ? undefined : emitter.identity) ?? HOLE];
}

export const framework: Framework = {
  routers: "EventEmitter[23]?|mitt",
  annotations: {
    OnEvent(annotation, listener, wiring) {
      wiring.entry([listener]);
      for (const key of annotation.arg(0).items.flatMap((event) => keyOf(event) ?? [])) {
        wiring.provides("event", `${NEST} ${key.replace(/\*+/g, HOLE)}`, [listener]);
      }
    },
  },
  calls: {
    "on|once|addListener|prepend(?:Once)?Listener"(call, wiring) {
      const event = keyOf(call.arg(0));
      if (event === undefined || !call.receiver.given || REMOTE.test(call.receiver.written)) return;
      for (const channel of channelsOf(call.receiver, true, wiring)) {
        // Most listeners on an unknown value are a stream's or an element's.
        if (channel !== HOLE) wiring.provides("event", `${channel} ${event}`, listenerOf(call.arg(1), wiring));
      }
    },
    "emit|emitAsync"(call, wiring) {
      if (!call.receiver.given || REMOTE.test(call.receiver.written)) return;
      for (const event of call.arg(0).alternatives.map((one) => keyOf(one) ?? HOLE)) {
        for (const channel of channelsOf(call.receiver, false, wiring)) {
          if (channel !== HOLE || event !== HOLE) wiring.consumes("event", `${channel} ${event}`, call.site);
        }
      }
    },
  },
};
