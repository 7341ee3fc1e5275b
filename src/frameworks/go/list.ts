// The frameworks of Go.

import type { FrameworkEntry } from "../entry.ts";

export const GO: readonly FrameworkEntry[] = [{
  id: "go-http",
  languages: ["go"],
  sign: /"net\/http"|github\.com\/(?:gin-gonic\/gin|go-chi\/chi|labstack\/echo|gorilla\/mux|gofiber\/fiber)\b/,
  load: () => import("./http.ts"),
}];
