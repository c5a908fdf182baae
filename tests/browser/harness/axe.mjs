// The page as axe sees it.

import assert from "node:assert/strict";
import axe from "axe-core";

export async function audit(page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => window.axe.run());
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html)}`),
    [],
  );
  assert.ok(passes.length > 5);
}
