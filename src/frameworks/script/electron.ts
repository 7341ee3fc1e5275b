// Electron's messages between the main process and its windows.

import type { Call, Framework } from "../framework.ts";
import * as inline from "./inline_handlers.ts";
import { keyOf, listenerOf } from "./values.ts";

const LISTEN = /^(?:handle|handleOnce|on|once)$/;

/** The process whose module a call is made on, or a project's wrapper that is named after it. */
function processOf({ receiver }: Call): "main" | "window" | undefined {
  return /ipcMain\w*$/.test(receiver.written)
    ? "main"
    : /ipcRenderer\w*$/.test(receiver.written)
    ? "window"
    : undefined;
}

export const framework: Framework = {
  declare: {
    call_expression(x, call) {
      const { tree } = x;
      const name = inline.calledName(tree, call);
      if (!LISTEN.test(name) || !/^ipcMain\w*$/.test(tree.text(inline.receiverOf(tree, call)))) return;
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
    // Both modules are emitters too, for messages within their process.
    emit(call, wiring) {
      const process = processOf(call);
      if (process) wiring.consumes(`${process} message`, keyOf(call.arg(0)), call.site);
    },
    "invoke|send|sendSync|reply"(call, wiring) {
      const toWindow = call.name === "reply" || processOf(call) === "main" ||
        /(?:[wW]ebContents|sender)$/.test(call.receiver.written);
      if (!toWindow && processOf(call) !== "window") return;
      const kind = toWindow ? "window message" : call.name === "invoke" ? "command" : "main message";
      wiring.consumes(kind, keyOf(call.arg(0)), call.site);
    },
  },
};
