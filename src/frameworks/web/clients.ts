// Requests by HTTP clients and test clients. Nearly all spell them in one of a few ways, and a URL makes an edge only
// when it fits one of the repository's routes, so these rules go by spelling and need not know each library.

import { FileFlag } from "../../base/model.ts";
import { OR } from "../../facts/literals/model.ts";
import { type Argument, type Call, type Framework, HOLE, NAMED, type Wiring } from "../framework.ts";

export const METHODS = "get|post|put|patch|delete|head|options";

const METHOD = new RegExp(`^(?:${METHODS})$`, "i");
/** get(url), Get(url), GET(url), getJson(url), GetAsync(url), postForEntity(url), httpGet(url) */
const BY_METHOD = `(?:${METHODS}|del|${METHODS.toUpperCase()}|(?:http|api)?(?:Get|Post|Put|Patch|Delete|Head))` +
  "(?:Json|JSON|Form|As|(?:String|FromJson|AsJson)?Async|For(?:Object|Entity))?";
/** fetch(url, { method }), request(method, url), request({ method, url }) */
const BY_OPTIONS =
  "\\$?fetch|fetch(?:Json|Text|Blob)|use(?:Lazy)?Fetch|useSWR|EventSource|_*request|Request|axios|ky|" +
  "ajax|inject\\w*|(?:api|make|send|http)(?:Fetch|Request)|open|call|json";
const [IS_BY_METHOD, IS_BY_OPTIONS] = [BY_METHOD, BY_OPTIONS].map((names) => new RegExp(`^(?:${names})$`));

/** A path, a whole URL, a route's name, or a path behind a base that is not known. */
const URL = new RegExp(`^(?:/|api/|https?://|${NAMED}|${HOLE}+[^\\s${HOLE}]*/)`);
/** A path with no slash before it, which counts only where the caller is named like a client. */
const RELATIVE = new RegExp(`^(?:[\\w-]+/|${HOLE}\\w)\\S*$`);
const CLIENT = /(?:http|api|axios|fetch)(?:Client)?$/i;
/** The options in which a client is made with the start of its URLs. */
const BASES = ["baseURL", "baseUrl", "base_url", "base_uri", "prefixUrl"];
/** Receivers that have a `get` and a `delete` of their own, and those with which tests mock a server. */
const NO_CLIENT = /(?:^|\.)(?:\w*Map|Set|dict|Hash|\w*[cC]ache|\w*[sS]torage|headers|environ|Route|\w*[mM]ock|nock)$/;
/** How many of a project's wrappers a URL is followed through. */
const MOST_WRAPPERS = 4;

interface Request {
  readonly method: string | undefined;
  readonly url: string;
}

/** The base that the receiver was made with, as by `axios.create({ baseURL })`. */
function baseOf({ receiver }: Call): string | undefined {
  const made = receiver.call;
  const base = made && BASES.flatMap((name) => [made.arg(name), made.arg(0).entry(name)]).find(({ given }) => given);
  return base ? base.text ?? HOLE : undefined;
}

/** The request of a call, unless what it is given is no URL. */
function requestTo(call: Call, method: string | undefined, url: Argument): Request | undefined {
  if (method !== undefined && !METHOD.test(method)) return undefined;
  const base = baseOf(call);
  // A wrapper of the repository's own may add a base. A bare `get` is one, wherever it comes from.
  const wrapped = () => call.callees.length > 0 || (!call.receiver.given && IS_BY_METHOD.test(call.name));
  const isUrl = (text: string) =>
    base !== undefined || URL.test(text) || (RELATIVE.test(text) && CLIENT.test(call.receiver.written || call.name));
  const { texts, text } = url;
  const urls = (texts.length > 0 || text === undefined ? texts : [text]).filter(isUrl).map((text) =>
    // A generated client fills in the parameters of a template.
    (text.startsWith("http") ? "" : base !== undefined ? `${base}/` : wrapped() ? HOLE : "") +
    text.replace(/\{\w+\}/g, HOLE)
  );
  return urls.length > 0 ? { method, url: urls.join(OR) } : undefined;
}

/** Reports a request, unless its first argument is no URL. */
export function request(call: Call, wiring: Wiring, method: string | undefined, url: Argument): void {
  const found = requestTo(call, method, url);
  if (found) wiring.request(call.site, found.method, found.url);
}

/** The method in a map of options. It is a GET when the map is known and names none. */
function methodIn(options: Argument): string | undefined {
  const maps = [options, ...options.call?.args ?? []];
  const method = maps.flatMap((map) => [map.entry("method"), map.entry("type")]).find(({ given }) => given);
  if (method) return METHOD.test(method.word) ? method.word : undefined;
  return !options.given || (options.entries.length > 0 && options.items.length === 0) ? "get" : undefined;
}

/** The request that a call's name and arguments spell. */
function spelled(call: Call): Request | undefined {
  const [first, second] = call.args;
  if (IS_BY_METHOD.test(call.name)) {
    if (NO_CLIENT.test(call.receiver.written || (call.receiver.call?.name ?? ""))) return undefined;
    const method = new RegExp(METHODS, "i").exec(call.name)?.[0] ?? "delete";
    return requestTo(call, method, first?.entry("url").given ? first.entry("url") : call.arg(0, "url", "path"));
  }
  if (!IS_BY_OPTIONS.test(call.name)) return undefined;
  if (METHOD.test(first?.word ?? "")) return requestTo(call, first.word, second ?? call.arg("url"));
  const options = [call.options, ...call.args].find((given) => given.entry("url").given);
  if (options) return requestTo(call, methodIn(options), options.entry("url"));
  return first && !/^(?:open|call|json)$/.test(call.name) ? requestTo(call, methodIn(call.arg(1)), first) : undefined;
}

/** The request that a function of the project's makes with a path that a call gives it. */
function throughWrapper(call: Call, path: string, wiring: Wiring, depth = 0): Request | undefined {
  for (const inner of depth < MOST_WRAPPERS ? wiring.callsWithin(call) : []) {
    const found = requestOf(inner, path, wiring, depth + 1);
    if (!found?.url.includes(path)) continue;
    const optionsLeftOut = call.args.length === 1 && inner.arg(1).isParameter;
    return { method: found.method ?? (optionsLeftOut ? "get" : undefined), url: found.url };
  }
  return undefined;
}

function requestOf(call: Call, path: string | undefined, wiring: Wiring, depth = 0): Request | undefined {
  const own = spelled(call);
  const inner = path ? throughWrapper(call, path, wiring, depth) : undefined;
  // A wrapper tends to build its options in steps, so its name or its caller's options say more of the method.
  const given = call.args.map((arg) => arg.entry("method").word).find((word) => METHOD.test(word));
  return inner ? { method: own?.method ?? given ?? inner.method, url: inner.url } : own;
}

function onCall(call: Call, wiring: Wiring): void {
  if (wiring.declaresRoute(call)) return;
  const path = call.args.slice(0, 2).map(({ texts, text }) => texts[0] ?? text).find((text) => /^\/./.test(text ?? ""));
  const found = requestOf(call, path, wiring);
  // Only a test's client takes the reserved example hosts for its own application.
  const elsewhere = /^https?:\/\/(?:www\.)?example\./.test(found?.url ?? "") &&
    !(wiring.unit.file.flags & FileFlag.Test);
  if (found && !elsewhere) wiring.request(call.site, found.method, found.url);
}

export const framework: Framework = {
  routers: "create|Client|AsyncClient|nock",
  calls: { [`${BY_METHOD}|${BY_OPTIONS}`]: onCall },
  pathCalls(call, wiring) {
    const { name, receiver: { written } } = call;
    const url = call.arg(0).text;
    if (!(url ?? call.arg(0).texts[0])?.startsWith("/")) return;
    // A browser that a test drives, and a page that sends the user to another.
    if (/^(?:goto|visit)$/.test(name) && written) wiring.request(call.site, "get", url);
    else if (/^(?:goto|navigateTo)$/.test(name) || /^\$?router\.(?:push|replace)$/.test(`${written}.${name}`)) {
      wiring.link(call.site, url);
    } else onCall(call, wiring);
  },
};
