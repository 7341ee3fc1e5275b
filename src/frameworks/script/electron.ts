// Electron's messages between the main process and its windows.

import type { Call, Framework } from "../framework.ts";
import * as inline from "./inline_handlers.ts";
import { keyOf, listenerOf } from "./values.ts";

const LISTEN = /^(?:handle|handleOnce|on|once)$/;

/** The process whose module a call is made on. */
function processOf({ receiver }: Call): "main" | "window" | undefined {
  return /ipcMain$/.test(receiver.written) ? "main" : /ipcRenderer$/.test(receiver.written) ? "window" : undefined;
}

export const framework: Framework = {
  declare: {
    call_expression(x, call) {
      const { tree } = x;
      const name = inline.calledName(tree, call);
      if (!LISTEN.test(name) || !/^ipcMain$/.test(tree.text(inline.receiverOf(tree, call)))) return;
      const [channel, listener = 0] = inline.argumentsOf(tree, call);
      inline.defineHandler(x, call, inline.closureAt(tree, listener), `${name} ${inline.labelOf(tree, channel) ?? ""}`);
    },
  },
  calls: {
    "handle|handleOnce|on|once"(call, wiring) {
      const process = processOf(call);
      const kind = call.name.startsWith("handle") ? "command" : `${process} message`;
      const channel = process && keyOf(call.arg(0));
      if (channel) wiring.provides(kind, channel, listenerOf(call.arg(1), wiring));
    },
    "invoke|send|sendSync|reply"(call, wiring) {
      const toWindow = call.name === "reply" || /(?:[wW]ebContents|sender)$/.test(call.receiver.written);
      if (!toWindow && processOf(call) !== "window") return;
      const kind = toWindow ? "window message" : call.name === "invoke" ? "command" : "main message";
      wiring.consumes(kind, keyOf(call.arg(0)), call.site);
    },
  },
};
