import { assert } from "../support/assert.ts";
import { Project } from "../support/project.ts";

const FILES = {
  "Sources/Mill/Stone.swift": `struct Stone {
  var grain: Int { return weigh([]) }
  func turn(by turns: Int) { [1].forEach { _ in _ = grain } }
  func turn() {}
}
func weigh(_ sacks: [Int]) -> Int { return sacks[1] }
`,
  "App/Sail.h": "@interface Sail : NSObject\n- (void)reef:(int)n;\n- (void)reef:(int)n fast:(BOOL)fast;\n@end\n",
  "App/Sail.m": `@implementation Sail
- (void)reef:(int)n {}
- (void)reef:(int)n fast:(BOOL)fast {}
@end
void start(void) {}
void hoist(void) {}
`,
  "bin/grind": "#!/bin/bash\nsift() {\n  seive -x\n}\nsift\n",
  "test/helper.bash": "check_flour() {\n  false\n}\n",
  "test/mill.bats": '@test "grinds" {\n  check_flour\n}\n',
};

const TRACES = [
  [
    "swift",
    `Swift/ContiguousArrayBuffer.swift:675: Fatal error: Index out of range
Thread 0 "Mill" crashed:
0 [inlined] [system] 0x0000aaaa1000 Swift runtime failure: Index out of range in Mill at //<compiler-generated>
1      0x0000aaaa1001 specialized weigh(_:) + 120 in Mill at /ci/Sources/Mill/Stone.swift:6:44
2 [ra] 0x0000aaaa1002 Stone.grain.getter + 8 in Mill at /ci/Sources/Mill/Stone.swift:2:27
3 [ra] closure #1 in Stone.turn(by:) + 8 in Mill at /ci/Sources/Mill/Stone.swift:3:50`,
    ["weigh 6", "grain 2", "turn 3"],
  ],
  ["swift", "Mill/Stone.swift:6: Fatal error: no sack", ["weigh 6"]],
  ["swift", "Fatal error: no sack: file /ci/Sources/Mill/Stone.swift, line 6", ["weigh 6"]],
  [
    "apple",
    `0   libobjc.A.dylib  \t0x0000000180002000 objc_exception_throw + 60
1   Wind Mill        \t0x0000000100003000 __18-[Sail reef:fast:]_block_invoke + 40
2   Wind Mill        \t0x0000000100003001 -[Sail(Storm) reef:] + 12
3   Wind Mill        \t0x0000000100003002 $s4Mill5weighySiSaySiGF + 4
4   Wind Mill        \t0x0000000100003003 Stone.turn() + 4
5   Wind Mill        \t0x0000000100003004 hoist + 4 (Sail.m:6)
6   dyld             \t0x0000000100003005 start + 2360`,
    ["reef 3", "reef 2", "weigh 6", "turn 4", "hoist 6"],
  ],
  [
    "lldb",
    "  * frame #0: 0x00003f00 Mill`weigh(sacks=0 values) at Stone.swift:6:44\n    frame #1: 0x00003f01 dyld`start + 4",
    ["weigh 6"],
  ],
  ["bash", "./bin/grind: line 3: seive: command not found", ["sift 3"]],
  ["bash", "./bin/grind: 3: seive: not found", ["sift 3"]],
  [
    "bats",
    `not ok 1 grinds
# (from function \`check_flour' in file test/helper.bash, line 2,
#  in test file test/mill.bats, line 2)
#   \`check_flour' failed`,
    ["check_flour 2", "grinds 2"],
  ],
];

Deno.test("the crashes of Swift and Apple's systems, and the errors of shells, lead to their functions", async () => {
  using project = new Project(FILES);
  for (const [format, trace, frames] of TRACES) {
    const data = await project.ask("from_trace", { trace });
    assert.deepEqual([data.format, data.frame.map(({ n, p }) => `${n} ${p.split(":")[1]}`)], [format, frames]);
  }
});
