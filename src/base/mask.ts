/** The text that replaces a credential in an answer. */
export const MASK = "[REDACTED]";
