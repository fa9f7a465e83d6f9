import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { importCycles } from "./check-imports.js";

/** @param {Record<string, string>} files */
function cyclesIn(files) {
  const folder = mkdtempSync(join(tmpdir(), "milepost-imports-"));
  try {
    for (const [name, source] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), source);
    }
    return importCycles(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

test("a cycle is found through a re-export and an inline path", () => {
  const cycles = cyclesIn({
    "lib.rs": "mod a; mod b; pub use self::a::{A as Renamed};",
    "a.rs": "pub struct A; fn f() { crate::b::g(); }",
    "b/mod.rs": "use crate::Renamed; pub fn g() {}",
  });
  assert.equal(cycles.length, 1);
  assert.match(cycles[0], /a\.rs uses g from .*\n.*mod\.rs uses A from/);
});

test("a child may use its parent's item unless the parent uses the child", () => {
  for (const child of ["use super::Shared;", "use super::*;"]) {
    const parent = "mod a; pub use a::f; pub struct Shared;";
    const files = { "lib.rs": parent, "a.rs": `${child} pub fn f(_: Shared) {}` };
    assert.deepEqual(cyclesIn(files), []);
    assert.equal(cyclesIn({ ...files, "lib.rs": `${parent} fn g() { f(Shared) }` }).length, 1);
  }
});

test("tests, comments and strings import nothing", () => {
  const cycles = cyclesIn({
    "lib.rs": "mod a; mod b;",
    "a.rs": "use crate::b::B; pub struct A(B);",
    "b.rs": `/// See [crate::a::A].
      pub struct B;
      const TEXT: (char, &str) = ('"', "crate::a::A");
      #[cfg(test)] mod tests { use crate::a::A; }`,
  });
  assert.deepEqual(cycles, []);
});
