// The injectors of Angular and NestJS, which describe their providers alike.

import type { Argument, Framework, Wiring } from "../framework.ts";
import { gives, type Signature } from "../signatures.ts";
import { codeOf, keyOf, oneOrMany } from "./values.ts";

/** The methods that either framework calls on an object that it makes. */
const LIFECYCLE = new RegExp(
  "^(?:ng(?:On(?:Init|Changes|Destroy)|DoCheck|DoBootstrap|After(?:Content|View)(?:Init|Checked))|" +
    "onModule(?:Init|Destroy)|(?:on|before)Application(?:Bootstrap|Shutdown))$",
);

/** An instance of a class, or of a token's type argument, as in `new InjectionToken<Config>("config")`. */
const injected: Signature = (call, r) => {
  const token = call.args[0] && r.typeOf(call.args[0]);
  return token?.is === "external" && token.name === "InjectionToken" ? token.args[0] : gives.instance(call, r);
};

/** `{ provide: token, useClass }` and its kin. */
function provide(providers: Argument, wiring: Wiring): void {
  for (const provider of oneOrMany(providers)) {
    const token = keyOf(provider.entry("provide"));
    if (token === undefined) continue;
    const made = ["useClass", "useExisting", "useFactory", "useValue"].flatMap((way) => codeOf(provider.entry(way)));
    wiring.provides("token", token, made);
  }
}

export const framework: Framework = {
  signatures: {
    functions: { inject: injected },
    methods: { "TestBed|\\w*Injector|ModuleRef|TestingModule|I?Nest\\w*Application\\w*": { "get|resolve": injected } },
    typeTaking: "get|resolve",
  },
  annotations: {
    "Component|Directive|Pipe|Injectable|NgModule|Module|Controller"(annotation, type, wiring) {
      wiring.entry(wiring.unit.allChildren(type.index).filter(({ name }) => LIFECYCLE.test(name)));
      provide(annotation.arg(0).entry("providers"), wiring);
    },
    Inject: (annotation, _, wiring) => wiring.consumes("token", keyOf(annotation.arg(0)), annotation.site, "read"),
  },
  variables: {
    "appConfig|\\w*(?:[pP]roviders?|PROVIDERS?)"(value, _, wiring) {
      provide(value.entry("providers").given ? value.entry("providers") : value, wiring);
    },
  },
  calls: {
    inject: (call, wiring) => wiring.consumes("token", keyOf(call.arg(0)), call.site, "read"),
    bootstrapApplication: (call, wiring) => provide(call.arg(1).entry("providers"), wiring),
  },
};
