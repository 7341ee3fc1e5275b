/** The version of ripwire. A test keeps it equal to the one in deno.json. */
export const VERSION = "0.1.0";

/** The name of the package, on JSR and on npm. */
export const PACKAGE = "@ripwire/cli";
