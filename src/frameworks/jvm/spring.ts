// Spring's beans, events and listeners.

import { Flag } from "../../base/model.ts";
import type { Def } from "../../facts/unit.ts";
import type { Framework, Site, Wiring } from "../framework.ts";
import { definitionId, instanceTypes, withAncestors } from "../helpers.ts";
import { handlersByInterface, handles, parameterTypes, sends } from "../messages.ts";

/** The repository's types that a field holds or a method returns. */
function declaredTypes({ unit, type }: Def, { resolver }: Wiring): Def[] {
  return instanceTypes(resolver.evaluate(unit, type));
}

/** The container fills a field, or the parameters of a constructor or a method, from the beans of their types. */
function injected(def: Def, at: Site, wiring: Wiring): void {
  const types = def.kind === "field"
    ? declaredTypes(def, wiring)
    : def.parameters.flatMap((_, position) => parameterTypes(def, position, wiring));
  for (const type of types) wiring.consumes("bean", definitionId(type), at, "read");
}

export const framework: Framework = {
  annotations: {
    "Component|Service|Repository|(?:Rest)?Controller(?:Advice)?|Configuration|SpringBootApplication"(_, type, wiring) {
      const constructors = wiring.resolver.project.allChildren(type).filter(({ flags }) => flags & Flag.Constructor);
      wiring.entry([type, ...constructors]);
      for (const from of constructors) injected(from, { from, line: from.line, offset: from.span.start }, wiring);
    },
    "Autowired|Inject": (annotation, def, wiring) => injected(def, annotation.site, wiring),
    Bean(annotation, def, wiring) {
      wiring.entry([def]);
      injected(def, annotation.site, wiring);
      for (const type of withAncestors(declaredTypes(def, wiring), wiring)) {
        wiring.provides("bean", definitionId(type), [def]);
      }
    },
    "(?:Transactional)?EventListener|ApplicationModuleListener"(annotation, def, wiring) {
      const listed = annotation.arg(0, "value", "classes").items.flatMap(({ types }) => types);
      handles(listed.length > 0 ? listed : parameterTypes(def, 0, wiring), [def], wiring);
    },
    "KafkaListener|RabbitListener|JmsListener"(annotation, def, wiring) {
      for (const { exactText } of annotation.arg("topics", "queues", "destination").items) {
        if (exactText) wiring.provides("topic", exactText, [def]);
      }
      wiring.entry([def]);
    },
    "Scheduled|PostConstruct|PreDestroy|Around|Before|After\\w*": (_, def, wiring) => wiring.entry([def]),
  },
  file: handlersByInterface({ ApplicationListener: "onApplicationEvent" }),
  calls: {
    "publishEvent|registerEvent": sends,
    "send|convertAndSend"(call, wiring) {
      if (/Template/i.test(call.receiver.library ?? "")) wiring.consumes("topic", call.arg(0).exactText, call.site);
    },
  },
};
