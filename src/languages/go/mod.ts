// Go, with the interfaces that each type satisfies.

import type { Language } from "../language.ts";
import { bindings } from "./bindings.ts";
import { definitions } from "./definitions.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";

export const language: Language = { syntax, declare: { ...definitions, ...bindings }, evaluate, rules };
