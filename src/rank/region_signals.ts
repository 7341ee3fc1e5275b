// The evidence that a task will change a region of a file.

/** Every input to a region's score. */
export const REGION_SIGNALS = [
  "words", // the weight of the task's words in it, against the file's best region
  "distinct", // the same, with each word divided among the file's regions that have it
  "exclusive", // the weight of its words that the rest of the file lacks, unscaled
  "rareWord", // the rarest of the title's words in it, alone
  "line", // the share of the title in its best line
  "covered", // and in all its lines
  "matching", // the share of its lines that have a word of the title
  "identifier", // it has a name that the task writes as code
  "phrase", // two of the title's words in a row
  "quoted", // four of the text's
  "before", // `distinct` of the region before it
  "after",
  "around", // and the best of the two beyond each of those
  "symbol", // how well its definition matches, against the file's best
  "bestSymbol",
  "symbolWords", // the best `distinct` in its definition
  "symbolRare", // and the best `rareWord`
  "name", // the share of the title in its definition's name
  "outerName", // and in the name of the one around that
  "usesBest", // it spells the name of one of the file's best definitions
  "usesLeader", // or of the best definitions of other leading files, or such a file's name
  "likeBest", // it shares uncommon terms with the file's matching regions
  "likeLeader", // or with those of other files
  "callsBest", // it refers to one of the file's best definitions
  "calledByBest",
  "linked", // it is one end of a reference to or from another leading file
  "inLinked", // its definition is
  "nearBest", // how close it is to the best definition
  "length", // its lines
  "symbolLength",
  "complexity", // of its definition
  "opens", // it is the start of its definition
  "closes",
  "whole",
  "inFunction",
  "inType",
  "inVariable",
  "imports", // the share of its lines that import something
  "amongImports", // the same, of the regions beside it
  "comments",
  "branches", // the share that test a condition
  "strings",
  "entries", // that end with a comma
  "bare", // that have no word
  "width", // the words in a line
  "depth", // its indentation
  "test",
  "position", // how far down the file it is
  "first",
  "last",
  "plain", // the file defines nothing
  "regions", // how many the file has
  "file", // the log of the file's chance
  "adds", // the task asks for something new
  "long", // it has more than a title
] as const;
export type RegionSignal = typeof REGION_SIGNALS[number];
