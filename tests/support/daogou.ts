import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { packageRoot } from "./home";
import { databaseEnvOf } from "./postgres";

/** DAOGOU_TEST_BIN in `env` runs an installed copy in place of this checkout. */
export function launch(home: string, args: string[], env: Record<string, string>) {
  const child = spawn(
    process.execPath,
    [env.DAOGOU_TEST_BIN ?? join(packageRoot, "bin/daogou.mjs"), ...args],
    {
      // A home with the default encoder must not reach for a hub.
      env: {
        ...process.env,
        DAOGOU_HOME: home,
        PORT: "0",
        HF_ENDPOINT: "file:///no-hub",
        DAOGOU_DRAIN_SECONDS: "0",
        ...databaseEnvOf(home),
        ...env,
      },
    },
  );
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  return { child, output, closed: once(child, "close") };
}

/** Runs one command of the built product to its end. */
export async function runDaogou(home: string, args: string[], env: Record<string, string> = {}) {
  const { output, closed } = launch(home, args, env);
  const [code] = await closed;
  return { code: code as number, ...output };
}

/** Serves the built product on a free port. With DAOGOU_TEST_DEV set, pages compile on demand instead. */
export async function startDaogou(home: string, env: Record<string, string> = {}) {
  const { child, output, closed } = launch(
    home,
    ["serve", ...(process.env.DAOGOU_TEST_DEV ? ["--dev"] : [])],
    env,
  );
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on("data", () => {
      const address = /店铺：(http:\/\/[^/\s]+)/.exec(output.stdout)?.[1];
      if (address) resolve(address);
    });
    closed.then(() => reject(new Error(`daogou serve ended early:\n${output.stdout}${output.stderr}`)));
  });
  return {
    url,
    output,
    pid: child.pid as number,
    async stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      await closed;
    },
  };
}
