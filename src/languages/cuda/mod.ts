// CUDA: its grammar reads a kernel's launch as a call, with the launch's sizes apart from the arguments.

import { language as cpp } from "../cpp/mod.ts";
import type { Language } from "../language.ts";

export const language: Language = cpp;
