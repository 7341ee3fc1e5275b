/**
 * What a verb returns: plain data, which under the wire's names is also its JSON.
 *
 * XML follows from its shape. A scalar is an attribute (`true`
 * is "1", `undefined` is left out), an object is a child element named by its key, a list of objects is one such
 * element each, a list of scalars is a comma-separated attribute, and the key `text` is the element's content.
 */
export interface Answer<Data extends object = object> {
  /** The name of the outermost element. */
  tag: string;
  data: Data;
  /** The exit status, when it is not 0. */
  exit?: number;
  /** Remarks for stderr, such as a tip. */
  notices?: string[];
  /** A finished document (SARIF, HTML, a recipe) that a front prints in place of the data. */
  document?: string;
  /** The document's CRLF line ends are content, as in a patch. */
  keepsLineEnds?: boolean;
}

/** Another verb's answer inside a result, under the key `answer`. It is printed as an element named by its `tag`. */
export interface NestedAnswer extends Pick<Answer, "tag" | "data"> {
  /** The verb's name in the library. */
  verb: string;
}
