// What is known of a programming language without parsing it. Warm verbs load every profile, so a profile must not
// import its language's syntax or lowering code. Every part is required: an empty one says that there is nothing to know.

import type { Lexicon } from "./common/lexicon.ts";
import type { ProjectFiles, Runner } from "./common/runners.ts";
import type { Switch, SwitchProject } from "./common/switches.ts";
import type { Naming } from "./common/naming.ts";

/** A function as a trace names it. */
export interface TraceSymbol {
  /** The function, behind the types and packages around it. Empty for anonymous code. */
  names: string[];
  /** The labels of its parameters, where they tell it from its namesakes. */
  labels?: string[];
}

/** One kind of line in a stack trace. */
export interface TraceFormat {
  name: string;
  /** Its groups are `path`, `line` and `name`, and `system`, which matches in a frame of a system library. */
  pattern: RegExp;
  /** The innermost frame is printed last. */
  reversed?: boolean;
  /** Takes the function's name from the line above. */
  above?: RegExp;
  /** The folders of the package that the name spells go before the file. */
  packaged?: boolean;
  /** Reads a name that is a linker's symbol. Such a name can be placed without a path. */
  symbol?(written: string): TraceSymbol;
}

/** Test runners, and the conventions that they follow. Patterns must have no flags. */
export interface Testing {
  readonly runners: readonly Runner[];
  /** Names of the files that say what the code under their folder is built with. */
  readonly manifests: readonly string[];
  /** Matches the path of a manifest whose name is not fixed. */
  readonly manifestName?: RegExp;
  /** Match the head of a class that runs when a container starts, and the text of a test that starts one. */
  readonly startup?: { readonly code: RegExp; readonly tests: RegExp };
  /** Matches the whole name of a lock file, or of another file that configures the build. */
  readonly buildFile?: RegExp;
  /** The name of the module that a runner replaces with this file, in the tests that ask for that. */
  mockedBy?(path: string): string | undefined;
  /** Matches the whole name of a file that configures the tests under its folder. */
  readonly config?: RegExp;
  /** Matches the path of a file that is a test by its place alone, since nothing in it marks a case. */
  readonly testPath?: RegExp;
  /** Matches the name of a file of test code, beyond the forms that all languages share. */
  readonly testName?: RegExp;
  /** Matches the whole name, without its ending, of a file whose top level runs before every test in its folder. */
  readonly setupFile?: RegExp;
  /** Whether a definition, or else the top level, runs for every test in its folder. `lead` is its head. */
  isFolderFixture?(path: string, name: string | undefined, lead: string): boolean;
  /** Whether a fixture with this head runs only for the tests that ask for it. */
  isOptInFixture?(lead: string): boolean;
  /** The names by which tests can start the program whose entry point is this file. */
  programs?(path: string, files: ProjectFiles): (string | undefined)[];
  /** Another spelling by which tests refer to a program. */
  programAlias?(name: string): string;
}

/** For a language in which a call must take all of a function's results, or none. Undefined means not known. */
export interface Results {
  /** How many results the head of a function declares. */
  declared(head: string): number | undefined;
  /** How many the call whose name is at `offset` takes. */
  taken(text: string, offset: number): number | "any" | undefined;
}

/** What test selection judges from a line or a name. Patterns must have no flags. */
export interface Statements {
  /** Matches the start of a top-level statement that only imports or exports names. */
  readonly binding?: RegExp;
  /** The keywords of those statements. */
  readonly bindingKeywords?: string;
  /** Matches the start of a top-level statement that does nothing when the file is imported. */
  readonly inert?: RegExp;
  /** Matches the start of a statement that describes the definition after it, so that no edit may part them. */
  readonly signature?: RegExp;
  /** The annotations above a definition only describe it: none is a decorator, which may wrap or register it. */
  readonly inertAnnotations?: boolean;
  /** Methods that the standard library calls on whatever object it is handed. */
  readonly protocolMethods?: string;
  /** Base classes that never call back into a subclass. */
  readonly inertBases?: string;
  /** A call with too few or too many arguments is legal in these languages of the manifest. */
  readonly anyArity?: readonly string[];
  readonly results?: Results;
}

/** How code is switched on and off. Patterns must have no flags. */
export interface Switches {
  /** Matches a function that takes the name of an environment variable. Spellings of `getenv` are known already. */
  readonly getter?: RegExp;
  /** Matches a map that is indexed by the name of an environment variable. */
  readonly map?: RegExp;
  /** Matches any other read, and captures the name. */
  readonly read?: RegExp;
  /** Global. Reads are parameter expansions, and nothing else is. Captures the name and the default. */
  readonly expansion?: RegExp;
  /** Finds the switches of the language's build system. */
  build?(project: SwitchProject): Promise<Switch[]>;
}

/** What `profile.ts` in a language's folder exports. */
export interface Profile {
  readonly lexicon: Lexicon;
  readonly testing: Testing;
  readonly traces: {
    readonly formats: readonly TraceFormat[];
    /** Matches the folder in which the runtime or installed packages are kept. */
    readonly installed?: RegExp;
    /** Matches the prefix of a path that is built into the runtime. */
    readonly builtIn?: RegExp;
  };
  readonly statements: Statements;
  readonly switches: Switches;
  readonly naming: Partial<Naming>;
}
