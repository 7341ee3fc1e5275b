// Definitions and scopes while a file is still being walked.

import type { Kind, Parameter, Span } from "../base/model.ts";
import type { Expr } from "./expr.ts";
import type { Node } from "./tree.ts";

/**
 * A value to work out after the walk, when every binding is known: a node to evaluate, or a function. 0 is none.
 * Never build an Expr during the walk itself.
 */
export type Lazy = Node | (() => Expr);

export interface ParameterSpec extends Parameter {
  /** The value that its declared type gives it. */
  type?: Lazy;
}

/** What a language says to define something. */
export interface DefinitionSpec {
  kind: Kind;
  /** The node of its name, which is then no reference, or the name itself. */
  name: Node | string;
  /** The node that it covers: the one being visited, or one inside it. What lies in it belongs to the definition. */
  node: Node;
  /** A wider node for its text, such as the export statement around it. */
  outer?: Node;
  /** Its text, where no node matches it. */
  span?: Span;
  /** Beside a `span`: where its name is, where its signature ends, and where the comment above it starts. */
  offsets?: { name: number; body: number; doc?: number };
  /** Where its signature ends. */
  body?: Node;
  /** Its doc, when that is not the comments above it. */
  doc?: Node;
  flags?: number;
  /** The definition that holds it, when that is not the one around it. */
  parent?: DefinitionBuilder;
  /** For a method written outside its type, and for an extension: that type's name and what names it. */
  owner?: { name: string; type: Lazy };
  /** Tells it from others of its name in the file: parameter types, or a trait. */
  tag?: string;
  /** What a variable holds, a function returns, or an alias stands for. */
  type?: Lazy;
  bases?: Lazy[];
  /** The names of its type parameters. */
  generics?: string[];
  parameters?: ParameterSpec[];
  /** The scopes around it do not know it by its name, as with a method of an anonymous object. */
  unbound?: boolean;
}

/** A definition that handlers may still add to. */
export interface DefinitionBuilder {
  /** Its position in the file. It is final only after the walk. */
  index: number;
  readonly spec: DefinitionSpec;
  readonly name: string;
  readonly kind: Kind;
  readonly parent: DefinitionBuilder | undefined;
  /** The scope inside it. */
  readonly scope: Scope;
  flags: number;
  type: Lazy;
  /** What it is assigned, or what it returns, for when it declares no type. */
  readonly values: Lazy[];
  readonly bases: Lazy[];
  parameters: ParameterSpec[];
  cx: number;
  ccx: number;
  nest: number;
}

/** A value that a variable is given somewhere. */
export interface Assignment {
  /** The assignment or declaration. */
  readonly node: Node;
  readonly value: Lazy;
  /** Its expression, once worked out; -1 while that is under way. */
  expr?: number;
}

/** A name that a scope gives a meaning. */
export interface Binding {
  readonly name: string;
  /** Where it is declared. */
  readonly node: Node;
  /** The offset from which it can be seen. */
  readonly from: number;
  /** A definition, in place of a variable. */
  readonly def?: DefinitionBuilder;
  /** It stands for something defined elsewhere, so that using it is using that. */
  readonly imported?: boolean;
  /** A declared type, which no assignment changes. */
  readonly declared?: Assignment;
  readonly assignments: Assignment[];
  /** The types that a test gives it within a node. */
  narrowings?: Assignment[];
  /** An earlier binding of the name in the same scope. */
  readonly shadowed?: Binding;
}

export class Scope {
  readonly outer: Scope | undefined;
  /** A container's names are looked up by the resolver; the others' in this file. */
  readonly kind: "container" | "function" | "block";
  readonly node: Node;
  /** The innermost definition. */
  def!: DefinitionBuilder;
  bindings: Map<string, Binding> | undefined;
  /** Whether any binding is not a definition. */
  hasVariables = false;
  /** For a closure: what it returns. */
  results: Lazy[] | undefined;

  constructor(outer: Scope | undefined, kind: Scope["kind"], node: Node) {
    this.outer = outer;
    this.kind = kind;
    this.node = node;
    if (outer) this.def = outer.def;
  }

  /** The nearest scope that is not a block. */
  get home(): Scope {
    return this.kind === "block" ? this.outer!.home : this;
  }

  add(binding: Omit<Binding, "shadowed">): Binding {
    const { name, node, from, def, imported, declared, assignments } = binding;
    const bindings = this.bindings ??= new Map();
    const added = {
      name,
      node,
      from,
      def,
      imported,
      declared,
      assignments,
      narrowings: undefined,
      shadowed: bindings.get(name),
    };
    bindings.set(name, added);
    if (!def) this.hasVariables = true;
    return added;
  }

  /** The latest binding of a name that can be seen at an offset. */
  own(name: string, offset: number): Binding | undefined {
    let binding = this.bindings?.get(name);
    while (binding && binding.from > offset) binding = binding.shadowed;
    return binding;
  }
}

/** Bits of an alias. */
export enum AliasFlag {
  /** Code inside the scope can use it. */
  Inside = 1,
  /** Code that imports the scope can use it. */
  Exported = 2,
  /** Only templates can use it: it is something that the file passes or offers to them. */
  Template = 4,
}

/** The name of an alias that brings in every member of its value. */
export const WILDCARD = "*";

/** The name of an alias that is the module's own value, as `module.exports = f` gives it. */
export const MODULE_VALUE = "=";
