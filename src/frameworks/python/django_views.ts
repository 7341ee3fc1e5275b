// Which code answers a request to a view of Django or of Django REST framework.

import type { Def } from "../../facts/unit.ts";
import type { Argument, Wiring } from "../framework.ts";
import { annotationOf } from "../helpers.ts";
import { METHODS } from "../web/clients.ts";
import { baseNames, classValue } from "./classes.ts";
import { type Hooks, hooksBelow } from "./hooks.ts";
import { dotted } from "./names.ts";

export interface Handling {
  /** None means any. */
  readonly methods: readonly string[];
  readonly handlers: readonly Def[];
  readonly middleware?: readonly Def[];
}

export const FORM_HOOKS: Hooks = {
  is_valid: "full_clean",
  full_clean: "clean_* clean Meta.model.clean",
  save: "Meta.model.save",
};
const SERIALIZER = {
  is_valid: "run_validation",
  run_validation: "to_internal_value validate",
  to_internal_value: "validate_*",
};

export const SERIALIZER_HOOKS: Hooks = { ...SERIALIZER, save: "create update Meta.model.save" };

export const VIEW_HOOKS: Hooks = {
  ...FORM_HOOKS,
  as_view: "setup dispatch",
  dispatch: "test_func has_permission get_permission_required handle_no_permission",
  get: "get_object get_queryset get_context_data get_form get_redirect_url render_to_response",
  post: "get_object get_form form_class.is_valid form_valid form_invalid",
  delete: "get_object get_success_url",
  get_object: "get_queryset",
  get_form: "get_form_class get_form_kwargs",
  get_form_kwargs: "get_initial get_prefix",
  form_valid: "form_class.save get_success_url get_success_message",
  form_invalid: "get_context_data render_to_response",
  render_to_response: "get_template_names",
};

export const API_HOOKS: Hooks = {
  ...SERIALIZER,
  as_view: "dispatch",
  dispatch: "initial finalize_response",
  initial: "get_authenticators get_permissions get_throttles",
  get_authenticators: "authentication_classes.authenticate",
  get_permissions: "permission_classes.has_permission",
  get_throttles: "throttle_classes.allow_request",
  list: "get_queryset filter_queryset paginate_queryset get_serializer",
  retrieve: "get_object get_serializer",
  create: "get_serializer serializer_class.is_valid perform_create",
  update: "get_object get_serializer serializer_class.is_valid perform_update",
  partial_update: "update",
  destroy: "get_object perform_destroy",
  get_object: "get_queryset filter_queryset permission_classes.has_object_permission",
  get_serializer: "get_serializer_class get_serializer_context",
  filter_queryset: "filter_backends.filter_queryset",
  perform_create: "serializer_class.create serializer_class.Meta.model.save",
  perform_update: "serializer_class.update serializer_class.Meta.model.save",
};

/** The actions of REST framework's generic classes, each with its method and the names of the bases that have it. */
export const ACTIONS: readonly (readonly [action: string, method: string, bases: RegExp])[] = [
  ["list", "get", /^List(?:ModelMixin|\w*APIView)$|ModelViewSet$/],
  ["create", "post", /Create(?:ModelMixin|APIView)$|(?<!ReadOnly)ModelViewSet$/],
  ["retrieve", "get", /^Retrieve(?:ModelMixin|\w*APIView)$|ModelViewSet$/],
  ["update", "put", /Update(?:ModelMixin|\w*APIView)$|(?<!ReadOnly)ModelViewSet$/],
  ["partial_update", "patch", /Update(?:ModelMixin|\w*APIView)$|(?<!ReadOnly)ModelViewSet$/],
  ["destroy", "delete", /Destroy(?:ModelMixin|APIView)$|(?<!ReadOnly)ModelViewSet$/],
];

/** The methods that a library's base answers itself. The first match counts, and `*` is a view that is not known. */
const INHERITED: readonly (readonly [bases: RegExp, methods: string])[] = [
  [/^(?:View|\w*APIView|\w*Mixin)$/, ""],
  [/^(?:Base)?DeleteView$/, "get post delete"],
  [/^(?:Base|Process)?(?:Form|Create|Update|Login|PasswordChange|PasswordReset|PasswordResetConfirm)View$/, "get post"],
  [/^LogoutView$/, "post"],
  [/^(?:Base)?(?:Template|List|Detail|Filter|DateDetail|ArchiveIndex|\w+Archive|Password\w+)View$/, "get"],
  [/View/, "*"],
];

/** What runs when a view class is asked for one of its methods or actions. Without one of its own, that is the class. */
export function classHandling(type: Def, method: string, member: string, hooks: Hooks, wiring: Wiring): Handling {
  const own = wiring.members(type, member).filter(({ kind }) => kind === "method");
  const inherited = own.length > 0 ? [] : hooksBelow(type, member, hooks, wiring);
  return {
    methods: method === "*" ? [] : [method],
    handlers: own.length > 0 ? own : [type],
    middleware: [...hooksBelow(type, "as_view", hooks, wiring), ...inherited],
  };
}

/** The methods that a class's `http_method_names` lets through. */
export function allowedMethods(type: Def, wiring: Wiring): string[] {
  const listed = classValue(type, "http_method_names", wiring);
  const named = listed?.items.flatMap(({ exactText }) => exactText ?? []) ?? [];
  return named.length > 0 ? named : METHODS.split("|");
}

function viewClass(type: Def, actions: Argument, wiring: Wiring): Handling[] {
  if (actions.entries.length > 0) {
    return actions.entries.map(([method, action]) => classHandling(type, method.word, action.word, API_HOOKS, wiring));
  }
  const bases = baseNames(wiring.resolver, type);
  const isApi = bases.some((base) => base.endsWith("APIView"));
  const inherited = bases.flatMap((base) => INHERITED.find(([names]) => names.test(base))?.[1].split(" ") ?? []);
  const allowed = allowedMethods(type, wiring);
  const each = allowed.flatMap((method) => {
    const isOwn = wiring.members(type, method).length > 0;
    const action = ACTIONS.find(([, its, names]) => its === method && bases.some((base) => names.test(base)))?.[0];
    if (!isOwn && !inherited.includes(method) && !(isApi && action)) return [];
    return classHandling(type, method, isOwn || !isApi ? method : action!, isApi ? API_HOOKS : VIEW_HOOKS, wiring);
  });
  const rest = each.length === 0 || (inherited.includes("*") && each.length < allowed.length);
  return rest ? [...each, classHandling(type, "*", "get", VIEW_HOOKS, wiring)] : each;
}

/** How a view is served. Wrappers such as `login_required(view)` are looked through. */
export function handlingOf(view: Argument, wiring: Wiring): Handling[] {
  const { call } = view;
  const [type] = call?.name === "as_view" ? call.receiver.types : [];
  if (type) return viewClass(type, call!.arg(0, "actions"), wiring);
  const named = [...view.definitions.filter(({ kind }) => kind !== "var" || !call), ...dotted(view.exactText, wiring)];
  // An instance can be a view, as a feed is.
  if (named.length === 0 && view.types.length > 0) return [{ methods: [], handlers: view.types }];
  if (named.length === 0 && call?.arg(0).given) return handlingOf(call.arg(0), wiring);
  const api = annotationOf(named[0], /^api_view$/, wiring)?.arg(0, "http_method_names");
  const methods = !api ? [] : api.given ? api.items.flatMap(({ exactText }) => exactText ?? []) : ["get"];
  return [{ methods, handlers: named }];
}
