// The frameworks of C#.

import type { FrameworkEntry } from "../entry.ts";

const languages = ["csharp"];

export const DOTNET: readonly FrameworkEntry[] = [
  { id: "asp.net", languages, sign: /\bMicrosoft\.(?:AspNetCore|NET\.Sdk\.Web)\b/, load: () => import("./asp_net.ts") },
  { id: "mediatr", languages, sign: /\b(?:MediatR|MassTransit)\b/, load: () => import("./mediatr.ts") },
];
