// Tauri's commands and events, on the side of the web view and on that of Rust.

import type { Call, Framework, Wiring } from "../framework.ts";
import { importedFrom, listenerOf } from "./values.ts";

/** Whether a call can be Tauri's: a method in Rust, and in a script what comes from its package or a window. */
function isTauri({ name, receiver }: Call, { unit }: Wiring): boolean {
  if (unit.path.endsWith(".rs")) return receiver.given;
  return /tauri/i.test(importedFrom(unit, receiver.written || name) ?? receiver.written) ||
    /(?:Window|Webview)\w*$/.test(receiver.call?.name ?? receiver.written);
}

export const framework: Framework = {
  annotations: {
    "(?:tauri::)?command"(_, def, wiring) {
      if (def.kind === "fn") wiring.provides("command", def.name, [def]);
    },
  },
  calls: {
    invoke(call, wiring) {
      // A project often wraps `invoke` under the same name.
      if (wiring.unit.path.endsWith(".rs") || (call.receiver.given && !isTauri(call, wiring))) return;
      wiring.consumes("command", call.arg(0).text?.replace(/^plugin:[^|]*\|/, ""), call.site);
    },
    "emit|emit_all|emit_to|emitTo"(call, wiring) {
      const event = call.arg(/to$/i.test(call.name) ? 1 : 0).text;
      if (isTauri(call, wiring)) wiring.consumes("app event", event, call.site);
    },
    "listen|once|listen_any|listen_global"(call, wiring) {
      const event = call.arg(0).text;
      if (event && isTauri(call, wiring)) wiring.provides("app event", event, listenerOf(call.arg(1), wiring));
    },
  },
};
