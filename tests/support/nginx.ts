import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { freePort } from "./ports";

export const nginxPath = ["nginx", "/usr/sbin/nginx"].find((path) => spawnSync(path, ["-v"]).status === 0);

/** A real nginx whose only proxy setting is `proxy_pass`; gzip is on, as distributions ship it. Several targets take turns. */
export async function startNginx(...targets: string[]) {
  const servers = targets.map((target) => `server ${new URL(target).host} max_fails=0;`);
  const [target, upstream] = targets[1]
    ? ["http://replicas", `upstream replicas { ${servers.join(" ")} }`]
    : [targets[0], ""];
  const folder = mkdtempSync(join(tmpdir(), "daogou-nginx-"));
  chmodSync(folder, 0o755);
  const port = await freePort();
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; error_log stderr ${targets[1] ? "crit" : "error"}; events {}
http { access_log off; gzip on; ${temporary.join(" ")} ${upstream}
  server { listen 127.0.0.1:${port}; location / { proxy_pass ${target}; } } }`,
  );
  const child = spawn(nginxPath, ["-p", folder, "-c", "nginx.conf"], {
    stdio: ["ignore", "ignore", "inherit"],
  });
  const closed = once(child, "close");
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/api/health`).catch(() => null))) {
    if (child.exitCode !== null) throw new Error("nginx did not start");
    await setTimeout(50);
  }
  return {
    url,
    async stop() {
      child.kill();
      await closed;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
