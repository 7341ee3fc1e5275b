// What runs around a Laravel action: middleware by class, alias or group, the controller's own, and form requests.

import { ancestors, dirname, join } from "../../base/path.ts";
import type { Def, Unit } from "../../facts/unit.ts";
import type { Argument, Call, Wiring } from "../framework.ts";
import { withAncestors } from "../helpers.ts";
import { parameterTypes } from "../messages.ts";
import { chainOf } from "./chains.ts";
import { classesIn, methodsOf, settingOf } from "./classes.ts";

export const REGISTRATIONS =
  "alias|aliasMiddleware|append|prepend|use|web|api|(?:append|prepend)ToGroup|withMiddleware";
export const KERNEL_FIELDS = "middleware|middlewareGroups|middlewareAliases|routeMiddleware";
/** The name under which the middleware of every request is kept. */
export const EVERY_REQUEST = "*";

const REQUEST_HOOKS = ["prepareForValidation", "authorize", "rules", "withValidator", "after", "passedValidation"];

/** The folder of the application that the file belongs to. */
export function applicationRoot({ unit, resolver: { project } }: Wiring): string {
  return ancestors(dirname(unit.path)).find((folder) => project.unitAt(join(folder, "composer.json"))) ?? "";
}

/** The aliases and groups of `withMiddleware` in bootstrap/app.php. */
function* configured(unit: Unit, wiring: Wiring): Generator<[string, Argument]> {
  for (const call of wiring.calls(unit).filter(({ parent }) => parent?.name === "withMiddleware")) {
    const { name } = call;
    if (name === "alias") yield* named(call.arg(0));
    else if (/^(?:append|prepend|use)$/.test(name)) yield [EVERY_REQUEST, call.arg(0)];
    else if (/[gG]roup$/.test(name)) yield [call.arg(0).text ?? "", call.arg(1)];
    else if (/^(?:web|api)$/.test(name)) {
      yield [name, call.arg(0, "append")];
      yield [name, call.arg(1, "prepend")];
    }
  }
}

function named({ entries }: Argument): [string, Argument][] {
  return entries.map(([key, value]) => [key.text ?? "", value]);
}

function registrations(wiring: Wiring): [string, Argument][] {
  const { project } = wiring.resolver;
  const root = applicationRoot(wiring);
  const kernels = project.named("Kernel", 32).filter(({ unit }) => unit.path.startsWith(root && `${root}/`));
  const bootstrap = project.unitAt(join(root, "bootstrap/app.php"));
  const ofKernel = (kernel: Def) =>
    KERNEL_FIELDS.split("|").flatMap((field) =>
      settingOf(kernel, field, wiring).flatMap((value): [string, Argument][] =>
        field === "middleware" ? [[EVERY_REQUEST, value]] : named(value)
      )
    );
  return [...kernels.flatMap(ofKernel), ...bootstrap ? configured(bootstrap, wiring) : []];
}

/** The methods that an alias or a group stands for. */
export function middlewareNamed(name: string, wiring: Wiring): Def[] {
  const { resolver, unit } = wiring;
  return resolver.memo(unit, `middleware ${name}`, () =>
    resolver.memo(unit, "middleware", () => registrations(wiring))!
      .filter(([key]) => key === name).flatMap(([, value]) => middlewareIn(value, wiring))) ?? [];
}

/** The methods that a list of classes, aliases such as `can:edit` and groups stands for. */
export function middlewareIn(list: Argument, wiring: Wiring): Def[] {
  return list.items.flatMap((item) => {
    const alias = item.text?.replace(/:.*/s, "");
    if (alias && !alias.includes("\\")) return middlewareNamed(alias, wiring);
    // A class that only sets fields of a library's middleware has no method of its own.
    return classesIn(item, wiring).flatMap((type) => {
      const methods = ["handle", "terminate"].flatMap((name) => methodsOf(type, [name], wiring));
      return methods.length > 0 ? methods : [type];
    });
  });
}

/** The texts of the arguments of the chain's calls of a name, or of an option of that name. */
export function listed(chain: readonly Call[], name: string, option?: Argument): string[] | undefined {
  const lists = [
    ...chain.filter((call) => call.name === name).flatMap(({ args }) => args),
    ...option?.given ? [option] : [],
  ];
  return lists.length > 0 ? lists.flatMap(({ items }) => items).map(({ text }) => text ?? "") : undefined;
}

/** What a controller asks for itself, with `$this->middleware(…)` or in a static `middleware()`. */
function controllerMiddleware(type: Def, action: string, wiring: Wiring): Def[] {
  const applies = (call: Call) => {
    const chain = chainOf(call, wiring);
    const option = (name: string) => call.arg(name).given ? call.arg(name) : call.arg(1).entry(name);
    return listed(chain, "only", option("only"))?.includes(action) !== false &&
      !listed(chain, "except", option("except"))?.includes(action);
  };
  const calls = wiring.resolver.memo(
    type,
    "middleware calls",
    () =>
      withAncestors([type], wiring).flatMap((holder) =>
        wiring.calls(holder.unit).filter(({ name, site }) => name === "middleware" && site.from.outer === holder)
      ),
  )!;
  const returned = settingOf(type, "middleware", wiring).flatMap(({ items }) => items);
  return [
    ...calls.filter(applies).map((call) => call.arg(0)),
    ...returned.flatMap((item) => item.call?.name !== "Middleware" ? item : applies(item.call) ? item.call.arg(0) : []),
  ].flatMap((list) => middlewareIn(list, wiring));
}

/** What the framework runs to call an action of a controller. */
export function aroundAction(type: Def, action: Def, wiring: Wiring): Def[] {
  const requests = action.parameters.flatMap((_, position) => parameterTypes(action, position, wiring))
    .filter((request) => wiring.ancestors(request).includes("FormRequest"));
  return [
    ...methodsOf(type, ["__construct"], wiring),
    ...controllerMiddleware(type, action.name, wiring),
    ...requests.flatMap((request) => REQUEST_HOOKS.flatMap((name) => methodsOf(request, [name], wiring))),
  ];
}
