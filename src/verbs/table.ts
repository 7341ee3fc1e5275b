// The one table of verbs, in a file a group. A row's key is the verb's name in the library.

import { change } from "./table/change.ts";
import { edit } from "./table/edit.ts";
import { frameworks } from "./table/frameworks.ts";
import { indexing } from "./table/indexing.ts";
import { memory } from "./table/memory.ts";
import { navigate } from "./table/navigate.ts";
import { orient } from "./table/orient.ts";
import { quality } from "./table/quality.ts";
import { setup } from "./table/setup.ts";
import { tools } from "./table/tools.ts";
import { views } from "./table/views.ts";

export const verbs = {
  ...orient,
  ...frameworks,
  ...navigate,
  ...change,
  ...memory,
  ...quality,
  ...views,
  ...edit,
  ...setup,
  ...tools,
  ...indexing,
};
