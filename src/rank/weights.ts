// Written by bench/localize/fit.ts.

import type { Network } from "./network.ts";

export const FILES: Network<string> = { inputs: { margin: [10] }, bias: [0], output: [1] };
export const REGIONS: Network<string> = { inputs: { distinct: [3] }, bias: [0], output: [1] };
export const CONFIDENCE = [1, 1, 0, 0, 0, 0];
