// How Lua finds modules and globals.

import { Flag } from "../../base/model.ts";
import { ancestors, dirname, join } from "../../base/path.ts";
import { fileModule } from "../common/resolved.ts";
import { words } from "../common/text.ts";
import { found, type Project, type Rules } from "../rules.ts";
import type { Unit } from "../../facts/unit.ts";

const STANDARD =
  /^(?:string|table|math|io|os|coroutine|debug|package|utf8|print|pairs|ipairs|type|assert|error|require|select|unpack|tostring|tonumber|pcall)$/;

function findModule(project: Project, folder: string, name: string): Unit | undefined {
  const path = name.replaceAll(".", "/");
  const homes = ancestors(folder).flatMap((up) => ["", "lua", "src", "lib"].map((source) => join(up, source, path)));
  return homes.values().map((home) => project.unitAt(`${home}.lua`) ?? project.unitAt(`${home}/init.lua`)).find(
    Boolean,
  );
}

/** The resolver's hooks. */
export const rules: Rules = {
  outOfLineMembers: true,
  commonMembers: words("find match gmatch gsub sub format len lower upper rep byte read write close lines flush seek"),
  module({ project }, scope, name) {
    const unit = findModule(project, dirname(scope.unit.path), name);
    return fileModule(unit);
  },
  global({ project }, _, name) {
    if (STANDARD.test(name)) return undefined;
    const globals = project.cached(
      `lua global ${name}`,
      () => project.inPackage("", name).filter((def) => def.flags & Flag.Public),
    );
    return globals.length <= 2 ? found(globals, "name") : undefined;
  },
};
