// Every bound on lowering and resolving. They keep the work for one file finite, whatever its code does.
// docs/languages.md lists them.

export const CAPS = {
  // Past these, a value keeps what came first and is marked `cut`.
  /** Options of a union. */
  options: 16,
  /** Items of a literal, and values that one variable is given or one function returns. */
  values: 12,
  /** Overloads, or other definitions of one name, whose types and members are followed. */
  overloads: 4,
  /** Targets of one reference. */
  targets: 64,
  /** Overloads that are compared with one call's arguments. Past it, they are first narrowed by a type's name. */
  scored: 256,
  /** Ancestors of a type. */
  ancestors: 64,

  // Past these, a value is unknown.
  /** Nesting of an expression in the source. */
  nesting: 200,
  /** Nesting of evaluation, across files. */
  depth: 160,
  /** Nesting of interface queries. */
  queryLevels: 6,
  /** Nesting of evaluation within one of those. */
  queryDepth: 48,
  /** Steps of evaluation for each expression of a file, beyond `baseSteps`. */
  steps: 400,
  baseSteps: 200_000,
  /** Nesting of type arguments and of function types. */
  typeNesting: 6,
  /** Members of an object literal. */
  members: 48,
  /** Scopes that wildcard imports reach. */
  wildcards: 512,
  /** Files that includes reach. */
  includes: 600,
  /** Definitions of one name in a package, or across a linked program. */
  globals: 256,
  /** Definitions of one name that are searched for a type's parts and extensions. */
  parts: 400,
  /** Definitions of one name that are searched for a match by name. */
  namesakes: 120,
  /** Candidates among which a match by name is split. */
  guesses: 4,
  /** Equally near folders that an import could mean. */
  places: 16,

  // Past these, edges are left out that no line of code names.
  /** Variables, aliases and constructors that one call is followed through. */
  indirections: 3,
  /** Interfaces with a method of one name that a type is compared with. Past it, only those that its file imports. */
  interfaces: 48,
} as const;
