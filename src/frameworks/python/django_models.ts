// Django's managers, query sets and relations, and what else a model or a setting is reached through.

import { FileFlag, Flag } from "../../base/model.ts";
import { Namespace } from "../../facts/expr.ts";
import type { Def } from "../../facts/unit.ts";
import { defineOperations } from "../../languages/operations.ts";
import { either, external, NOTHING, OPAQUE, optionsOf, type Resolver, type Value } from "../../languages/rules.ts";
import type { Framework } from "../framework.ts";
import { instanceTypes } from "../helpers.ts";
import { gives, type LibraryCall, type Signature, textOf } from "../signatures.ts";
import {
  attribute,
  byConvention,
  classesUnder,
  classGiven,
  classNamed,
  classWithBase,
  fieldCall,
  fieldsOf,
  fileUnder,
  instanceOf,
  isA,
} from "./classes.ts";

const RELATION = "\\w*(?:ForeignKey|OneToOneField|ManyToManyField)|ParentalKey";
const IS_RELATION = new RegExp(`(?:^|\\.)(?:${RELATION})$`);
const MANAGER = "(?:Base)?(?:User|Tree|Polymorphic)?Manager|\\w*QuerySet";
const USER_BASES = "Abstract(?:Base)?User";
const MODEL = `\\w*Model|${USER_BASES}|User|Group`;
const VIEW = "\\w*View|\\w*ViewSet|\\w*Mixin";

/** The project's own user model, or else Django's. */
function userModel(r: Resolver): Value {
  const own = classWithBase(r, "user model", new RegExp(`^${USER_BASES}$`));
  return own.is === "unknown" ? external("User") : own;
}

const operations = defineOperations("django", {
  /** `request.user`, in a project that has models. */
  user: (r, _: []) => classesUnder(r, "model").length > 0 ? userModel(r) : NOTHING,
});

/** The model that a relation's field points to. */
function targetOf(r: Resolver, field: Def, [to]: readonly Value[]): Value {
  if (textOf(to) === "self") return instanceOf(field.outer!);
  const named = to?.is === "external" ? textOf(to) ?? to.name : "";
  return /^(?:AUTH_USER_MODEL|auth\.User)$/.test(named) ? userModel(r) : classGiven(r, field, to ?? NOTHING);
}

/** A related manager is of the class of the model's default one. */
function managerOf(r: Resolver, model: Value): Value {
  const own = attribute(r, model, "objects");
  return own.is === "unknown" ? external("QuerySet", [model]) : own;
}

function reverseName(model: string, kind: string, related: string | undefined): string {
  return related || model.toLowerCase() + (kind.includes("OneToOne") ? "" : "_set");
}

/** What a model gains under a name from the relations that point to it. */
function reverseRelation(r: Resolver, owner: Value, name: string): Value | undefined {
  for (const { field, value } of fieldsOf(r, classesUnder(r, `reverse ${name}`))) {
    if (value.is !== "external" || !IS_RELATION.test(value.name)) continue;
    const model = field.outer!;
    if (reverseName(model.name, value.name, textOf(value.args[1])) !== name) continue;
    if (!isA(r, owner, targetOf(r, field, value.args))) continue;
    return value.name.includes("OneToOne") ? instanceOf(model) : managerOf(r, instanceOf(model));
  }
  return undefined;
}

/** The model of a query set. Inside a manager's own class, it is the one model that has that manager. */
function modelOf(r: Resolver, set: Value | undefined): Value {
  if (set?.is !== "instance") return set?.is === "external" && set.args[0] || NOTHING;
  if (set.args[0]) return set.args[0];
  const users = fieldsOf(r, classesUnder(r, `manager ${set.type.name}`))
    .filter(({ value }) => instanceTypes(value).includes(set.type)).map(({ field }) => field.outer!);
  return new Set(users).size === 1 ? instanceOf(users[0]) : NOTHING;
}

const model: Signature = ({ receiver }, r) => modelOf(r, receiver);

function querySet({ name, receiver }: LibraryCall, r: Resolver): Value {
  const args = [modelOf(r, receiver)];
  if (receiver?.is !== "instance") return external("QuerySet", args);
  const own = name === "get_queryset" || receiver.super
    ? undefined
    : r.member(receiver, "get_queryset", Namespace.Call);
  const [type = receiver.type] = own?.is === "defs" ? instanceTypes(r.call(own)) : [];
  return { is: "instance", type, args };
}

/** The model that a shortcut is given: by itself, or as a manager or a query set. */
function modelGiven({ arg }: LibraryCall, r: Resolver): Value {
  const given = arg(0, "klass");
  return either(optionsOf(given).map((one) => one.is === "defs" ? r.instance(one) : modelOf(r, one)));
}

/** The model of a generic view. */
function viewModel(r: Resolver, view: Value | undefined): Value {
  const named = r.instance(attribute(r, view, "model"));
  if (named.is === "instance") return named;
  const own = view && r.member({ ...view, super: false } as Value, "get_queryset", Namespace.Call);
  const held = modelOf(r, attribute(r, view, "queryset"));
  return held.is === "unknown" && own?.is === "defs" ? modelOf(r, r.call(own)) : held;
}

/** The definitions of a setting. Those for tests count only when there is no other. */
function setting(r: Resolver, name: string): Value | undefined {
  const all = r.project.named(name, 24).filter(({ kind, outer, unit }) =>
    kind === "var" && outer!.index === 0 && /settings/.test(unit.path)
  );
  const real = all.filter(({ unit }) => !(unit.file.flags & FileFlag.Test));
  return byConvention(real.length > 0 ? real : all);
}

export const framework: Framework = {
  declare: {
    assignment(x, node) {
      const field = fieldCall(x, node);
      if (field && IS_RELATION.test(field.callee)) {
        const related = field.option("related_name").slice(1, -1);
        fileUnder(x, `reverse ${reverseName(field.holder, field.callee, related)}`);
        if (field.callee.startsWith("models.")) fileUnder(x, "model");
      }
      for (const [name] of field?.callee.matchAll(/\b[A-Z]\w*(?:Manager\b|QuerySet\b|(?=\.as_manager))/g) ?? []) {
        fileUnder(x, `manager ${name}`);
      }
    },
    class_definition(x, node) {
      if (!/\bAbstract(?:Base)?User\b/.test(x.tree.text(x.tree.child(node, "superclasses")))) return;
      fileUnder(x, "user model");
      fileUnder(x, "model");
    },
    // A view's `request` seldom has a type. All its other members stay unknown.
    parameters(x, node) {
      const { tree, exprs } = x;
      const request = tree.children(node).find((parameter) => tree.text(parameter) === "request");
      if (!request || x.scope.def.flags & (Flag.TestCase | Flag.Fixture)) return;
      const value = () => exprs.record([["user", exprs.custom(operations.user, [])]]);
      const body = tree.child(tree.parent(node), "body");
      x.later(() => x.bindingOf("request", body)?.assignments.unshift({ node: 0, value }));
    },
  },
  signatures: {
    functions: {
      [RELATION]: ({ name, arg }) => external(name, [arg(0, "to"), arg("related_name")]),
      "a?get_object_or_404": modelGiven,
      Manager: ({ callee }) => callee.of?.name === "models" ? external("Manager") : undefined,
      "a?get_list_or_404": (call, r) => external("list", [modelGiven(call, r)]),
      get_user_model(_, r) {
        const user = userModel(r);
        return byConvention(instanceTypes(user)) ?? user;
      },
      // A migration is given copies of the models, without their methods.
      get_model({ args }, r) {
        const named = classNamed(r, r.unit.module, args.map(textOf).join("."));
        return r.unit.path.includes("migrations/") ? undefined : byConvention(instanceTypes(named));
      },
      from_queryset: ({ receiver, args }) =>
        either([...args, byConvention(instanceTypes(receiver ?? NOTHING)) ?? NOTHING]),
      Paginator: ({ arg }, r) => external("Paginator", [modelOf(r, arg(0, "object_list"))]),
    },
    methods: {
      [MANAGER]: {
        [
          "all|none|filter|exclude|annotate|alias|order_by|reverse|distinct|union|intersection|difference|extra|defer|only|" +
          "using|db_manager|select_related|prefetch_related|select_for_update|get_queryset"
        ]: querySet,
        "a?(?:get|create|first|last|earliest|latest|create_user|create_superuser)|get_by_natural_key|model": model,
        "a?(?:get|update)_or_create": (call, r) => external("tuple", [model(call, r)!, external("bool")]),
        "a?(?:iterator|bulk_create)|raw": (call, r) => external("list", [model(call, r)!]),
        "a?in_bulk": (call, r) => external("dict", [NOTHING, model(call, r)!]),
        values: () => OPAQUE,
        as_manager: gives.receiver,
      },
      Paginator: { "page|get_page": ({ held }) => external("list", held) },
      "ModelForm|\\w*ModelSerializer": { save: ({ receiver }, r) => r.instance(attribute(r, receiver, "Meta.model")) },
      [VIEW]: {
        get_object: ({ receiver }, r) => viewModel(r, receiver),
        get_queryset: ({ receiver }, r) => managerOf(r, viewModel(r, receiver)),
        get_form: ({ receiver }, r) => r.instance(attribute(r, receiver, "form_class")),
        get_serializer: ({ receiver }, r) => r.instance(attribute(r, receiver, "serializer_class")),
      },
    },
    members: {
      [MODEL]({ name, owner }, r) {
        if (name === "_default_manager") return managerOf(r, owner);
        return name === "objects" ? external("QuerySet", [owner]) : reverseRelation(r, owner, name);
      },
      "(?:Http|WSGI|ASGI)Request|Request": ({ name }, r) => name === "user" ? userModel(r) : undefined,
      [VIEW]: ({ name, owner }, r) =>
        name === "request" ? external("HttpRequest") : name === "object" ? viewModel(r, owner) : undefined,
      "ModelForm|\\w*ModelSerializer": ({ name, owner }, r) =>
        name === "instance" ? r.instance(attribute(r, owner, "Meta.model")) : undefined,
      settings: ({ name, owner }, r) =>
        owner.is === "external" && owner.of?.name === "django.conf" ? setting(r, name) : undefined,
    },
    reads: {
      [RELATION]({ def, value }, r) {
        if (value.is !== "external" || value.args.length === 0 || def.kind !== "field") return undefined;
        const target = targetOf(r, def, value.args);
        return value.name.includes("ManyToMany") ? managerOf(r, target) : target;
      },
      // A manager serves the model that it is read from, which may inherit it.
      [MANAGER]({ def, value, receiver }) {
        if (def.kind !== "field" || value.args.length > 0 || def.name === "queryset") return undefined;
        return { ...value, args: [receiver?.is === "instance" ? instanceOf(receiver.type) : instanceOf(def.outer!)] };
      },
    },
  },
};
