// Go, with the interfaces that each type satisfies.

import type { Language } from "../language.ts";
import { bindings } from "./bindings.ts";
import { definitions } from "./definitions.ts";
import { rules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { evaluate } from "./values.ts";
import { literals } from "./literals.ts";

export const language: Language = { syntax, literals, declare: { ...definitions, ...bindings }, evaluate, rules };
