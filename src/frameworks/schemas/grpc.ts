// gRPC's servers and clients. Generated code is often not committed, so they are known by the names that it gives.

import { FileFlag } from "../../base/model.ts";
import type { Def } from "../../facts/unit.ts";
import { use } from "../../languages/schema/declared.ts";
import type { Framework, Wiring } from "../framework.ts";
import { declared, implement } from "./uses.ts";

const CALLS = "calls rpc";
const SIGN = /[gG]rpc|_pb2?\b|pb\.[A-Z]/;
const CLIENT = /\b(?:New)?([A-Z]\w*?)(?:Client|(?:Blocking|Future|Coroutine)?Stub|Grpc\.new\w*Stub)\b/g;
const SERVER = /^Unimplemented(\w+)Server$|^(\w+?)(?:Servicer|(?:Coroutine)?ImplBase|Base)$/;

/** A service's rpcs of a name, as any language's generator spells it. */
function rpcs(wiring: Wiring, service: string, name: string): Def[] {
  const plain = (text: string) => text.replace(/_|Async$/g, "").toLowerCase();
  return declared(wiring, "service", service).flatMap((def) => wiring.resolver.project.allChildren(def))
    .filter((rpc) => plain(rpc.name) === plain(name));
}

export const framework: Framework = {
  finish(x) {
    if (!SIGN.test(x.original)) return;
    const { tree } = x;
    const services = [...new Set(Array.from(x.original.matchAll(CLIENT), (match) => match[1]))].slice(0, 12);
    for (const { name, role, value, offset } of x.references) {
      const start = tree.start(name);
      const before = offset === undefined ? tree.source.slice(Math.max(0, start - 40), start) : "";
      if (/(?:pb2?|proto)\.$/.test(before)) use(x, start, "message", "type", tree.text(name));
      else if (
        role === "call" && services.length > 0 && /(?:[cC]lient\w*|[sS]tub\w*|\bc|\))\s*(?:\.|->)\s*$/.test(before)
      ) {
        x.writtenCalls.push({ name: CALLS, offset: start, args: [() => x.value(value), tree.text(name), ...services] });
      }
    }
  },
  calls: {
    [CALLS]({ site, args: [callee, name, ...services] }, wiring) {
      if (wiring.unit.file.flags & FileFlag.Generated) return;
      // A wrapper of the repository's own may have the rpc's name.
      if (callee.definitions.some(({ unit }) => !(unit.file.flags & FileFlag.Generated))) return;
      const fitting = services.map(({ text }) => rpcs(wiring, text!, name.text!)).filter(({ length }) => length > 0);
      if (fitting.length === 1) wiring.use(site, fitting[0]);
    },
  },
  annotations: {
    "Grpc(?:Stream)?Method"(annotation, def, wiring) {
      implement(
        wiring,
        def,
        rpcs(wiring, annotation.arg(0).exactText ?? def.holder, annotation.arg(1).exactText ?? def.name),
      );
    },
  },
  file(wiring) {
    if (wiring.unit.file.flags & FileFlag.Generated) return;
    const methods = wiring.unit.defs().filter(({ kind }) => kind === "method");
    for (const group of Map.groupBy(methods, ({ scope }) => scope).values()) {
      const self = wiring.resolver.self(group[0].owner ? group[0] : group[0].outer!);
      if (self.is !== "instance") continue;
      // In Go the base is an embedded field.
      const embedded = wiring.resolver.project.allChildren(self.type).map(({ name }) => name);
      for (const base of [...wiring.ancestors(self.type), ...embedded.filter((name) => name.endsWith("Server"))]) {
        const [, go, other] = SERVER.exec(base) ?? [];
        for (const def of go || other ? group : []) implement(wiring, def, rpcs(wiring, go ?? other, def.name));
      }
    }
  },
};
