import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { verifyIdentity } from "@/lib/chat/identity";
import { openTestRuntime } from "../../support/runtime";

const env = { DAOGOU_IDENTITY_SECRET: "the-secret-of-this-test" };
const { runtime, close } = openTestRuntime({}, { env });
afterAll(close);

const blocks = readFileSync(new URL("../../../docs/embedding.md", import.meta.url), "utf8").split(/```\w*/);
const example = (name) => blocks.find((block) => block.includes(`function ${name}(`)).trim();

function signWith(command, args, input) {
  const { stdout } = spawnSync(command, args, { input, env: { ...process.env, ...env }, encoding: "utf8" });
  return verifyIdentity(runtime, runtime.config.current(), stdout.trim());
}

it("accepts what the manual's Node example signs", async () => {
  const program = `${example("daogouIdentity")}\nconsole.log(daogouIdentity("顾客/42"));`;
  expect(await signWith(process.execPath, ["--input-type=module"], program)).toMatchObject({
    customerId: "顾客/42",
  });
});

it.skipIf(spawnSync("php", ["-v"]).error)("accepts what the manual's PHP example signs", async () => {
  const program = `${example("daogou_identity")}\necho daogou_identity('顾客/42');`;
  expect(await signWith("php", [], program)).toMatchObject({ customerId: "顾客/42" });
});
