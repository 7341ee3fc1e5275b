// Requests by HTTP clients and test clients. Nearly all spell them in one of a few ways, and a URL makes an edge only
// when it fits one of the repository's routes, so these rules go by spelling and need not know each library.

import { type Argument, type Call, type Framework, HOLE, NAMED, type Wiring } from "../framework.ts";

export const METHODS = "get|post|put|patch|delete|head|options";

const METHOD = new RegExp(`^(?:${METHODS})$`, "i");
/** A path, a whole URL, a route's name, or a path behind a base that is not known. */
const URL = new RegExp(`^(?:/|https?://|${NAMED}|${HOLE}+[^\\s${HOLE}]*/)`);
/** The options in which a client is made with the start of its URLs. */
const BASES = ["baseURL", "baseUrl", "base_url", "base_uri", "prefixUrl"];
/** Receivers that have a `get` and a `delete` of their own. */
const CONTAINER = /(?:^|\.)(?:\w*Map|Set|dict|Hash|\w*[cC]ache|\w*[sS]torage|headers|environ|Route)$/;

/** The base that the receiver was made with, as by `axios.create({ baseURL })`. */
function baseOf({ receiver }: Call): string | undefined {
  const made = receiver.call;
  const base = made && BASES.flatMap((name) => [made.arg(name), made.arg(0).entry(name)]).find(({ given }) => given);
  return base ? base.text ?? HOLE : undefined;
}

/** Reports a request, unless its first argument is no URL. */
export function request(call: Call, wiring: Wiring, method: string | undefined, url: Argument): void {
  const { text } = url;
  if (text === undefined || (method !== undefined && !METHOD.test(method))) return;
  const base = baseOf(call);
  if (base === undefined && !URL.test(text)) return;
  // A wrapper of the repository's own may add a base.
  const before = text.startsWith("http") ? "" : base !== undefined ? `${base}/` : call.callees.length > 0 ? HOLE : "";
  wiring.request(call.site, method, before + text);
}

/** The method in a map of options. It is a GET when the map is known and names none. */
function methodIn(options: Argument): string | undefined {
  const method = [options.entry("method"), options.entry("type")].find(({ given }) => given);
  if (method) return METHOD.test(method.word) ? method.word : undefined;
  return !options.given || (options.entries.length > 0 && options.items.length === 0) ? "get" : undefined;
}

export const framework: Framework = {
  routers: "create|Client|AsyncClient",
  calls: {
    // client.get(url), Get(url), getJson(url), GetAsync(url), postForEntity(url)
    [`(?:${METHODS}|Get|Post|Put|Patch|Delete|Head)(?:Json|JSON|Form|(?:String|FromJson|AsJson)?Async|For(?:Object|Entity))?`](
      call,
      wiring,
    ) {
      if (wiring.declaresRoute(call) || CONTAINER.test(call.receiver.written)) return;
      request(call, wiring, /^[A-Z]?[a-z]+/.exec(call.name)![0], call.arg(0, "url", "path"));
    },
    // fetch(url, { method }), request(method, url), request({ method, url })
    "\\$?fetch|useFetch|request|Request|axios|ky|ajax|inject|open|call|json"(
      call,
      wiring,
    ) {
      const [first, second] = call.args;
      const options = [call.options, ...call.args].find((given) => given.entry("url").given);
      const method = first?.word;
      if (METHOD.test(method ?? "")) request(call, wiring, method, second ?? call.arg("url"));
      else if (options) request(call, wiring, methodIn(options), options.entry("url"));
      else if (first && !/^(?:open|call|json)$/.test(call.name)) request(call, wiring, methodIn(call.arg(1)), first);
    },
  },
};
