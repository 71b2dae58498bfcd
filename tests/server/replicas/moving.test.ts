import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { KINDS } from "@/lib/importing/types";
import { runDaogou, startDaogou } from "../../support/daogou";
import { makeHome, packageRoot } from "../../support/home";
import { ON_FILES, onPostgres } from "../../support/postgres";
import { openShopper } from "../../support/shopper";

const folder = join(packageRoot, "tests/fixtures/releases");

test.runIf(onPostgres).each(readdirSync(folder))(
  "%s moves into PostgreSQL and back, and exports the same data",
  async (name) => {
    const [files, postgres, back] = [makeHome(), makeHome(), makeHome()];
    onTestFinished(() => [files, postgres, back].forEach(({ remove }) => void remove()));
    const run = async (home: typeof files, ...args: string[]) => {
      const { code, stdout, stderr } = await runDaogou(home.path, args, home === postgres ? {} : ON_FILES);
      expect(code, stderr).toBe(0);
      return stdout;
    };
    await Promise.all([files, postgres].map((home) => run(home, "restore", join(folder, name))));
    await run(postgres, "backup", join(postgres.path, "moved.tar.gz"));
    await run(back, "restore", join(postgres.path, "moved.tar.gz"));

    const commands = [
      ...KINDS.map((kind) => ["export", kind]),
      ["shopper", "export", "--conversation", "kept"],
      ["keys", "list"],
    ];
    for (const command of commands) {
      const [expected, ...moved] = await Promise.all(
        [files, postgres, back].map((home) => run(home, ...command)),
      );
      expect(moved, command.join(" ")).toEqual([expected, expected]);
    }
    for (const file of ["config.yaml", ".env", "skills/gifts/SKILL.md"])
      expect(readFileSync(join(back.path, file), "utf8")).toBe(readFileSync(join(files.path, file), "utf8"));
    expect(readdirSync(postgres.path).filter((file) => file.endsWith(".db"))).toEqual([]);

    // New rows are numbered after the old ones.
    postgres.configure({});
    const server = await startDaogou(postgres.path);
    onTestFinished(() => server.stop());
    expect((await (await openShopper(server.url)).ask("有墨盒吗")).data("products").products[0].sku).toBe(
      "INK-1",
    );
  },
  180_000,
);

test.runIf(onPostgres)(
  "the evaluation gives the same answers on both databases",
  async () => {
    const answersOn = async (env: Record<string, string>) => {
      const home = makeHome();
      onTestFinished(home.remove);
      const { stdout } = await runDaogou(
        home.path,
        ["eval", "--system", "basic", "--split", "tuning", "--json"],
        env,
      );
      return JSON.parse(stdout).attempts.map(({ id, passed, turns }) => [
        id,
        passed,
        turns.map(({ answer, cards, calls }) => [answer, cards, calls]),
      ]);
    };
    const [files, postgres] = await Promise.all([answersOn(ON_FILES), answersOn({})]);
    expect(files.length).toBeGreaterThan(100);
    expect(postgres).toEqual(files);
  },
  180_000,
);

test.runIf(onPostgres)("an empty database is not backed up", async () => {
  const home = makeHome();
  onTestFinished(home.remove);
  expect(await runDaogou(home.path, ["backup"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("还没有店铺数据"),
  });
});
