import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { runDaogou, startDaogou } from "../support/daogou";
import { makeHome, packageRoot } from "../support/home";
import {
  cookieOf,
  createOwner,
  createStaff,
  OWNER,
  STAFF,
  setupLink,
  signIn,
  submitForm,
} from "../support/owner";

// Whatever is not named here is the owner's alone, so a page or action added later is covered as it is.
const OPEN = /^\/admin\/(login|setup)$/;
const STAFF_AREAS =
  /^\/admin(\/(conversations|inbox|attachments|requests(?!\/kinds)|fixes|password|forbidden)(\/.*)?)?$/;
const OPEN_ACTIONS = ["createOwner", "signIn", "signOut"];

const addressOf = (file: string) =>
  file.replace(/^app|\/[^/]+$|\/\([^)]+\)/g, "").replace(/\[+[^\]]+\]+/g, "any");

const sources = (readdirSync(join(packageRoot, "app/admin"), { recursive: true }) as string[]).map(
  (file) => `app/admin/${file.replaceAll("\\", "/")}`,
);
const pages = sources.filter((file) => file.endsWith("/page.tsx")).map(addressOf);
const routes = sources.filter((file) => /\/route\.tsx?$/.test(file)).map(addressOf);

type Built = { filename: string; exportedName: string; workers: object };
const manifest = JSON.parse(
  readFileSync(join(packageRoot, ".next/server/server-reference-manifest.json"), "utf8"),
);
const actions = Object.entries<Built>(manifest.node).flatMap(([id, { filename, exportedName, workers }]) => {
  const page = Object.keys(workers).find((worker) => worker.startsWith("app/admin/"));
  return page ? [{ id, name: exportedName, area: addressOf(filename), page: addressOf(page) }] : [];
});

const SHOP_SITE = "https://shop.example.com";
const home = makeHome({ shop: { origins: [SHOP_SITE] } });
let server: Awaited<ReturnType<typeof startDaogou>>;
let owner: string;
let staff: string;

beforeAll(async () => {
  server = await startDaogou(home.path);
  owner = await createOwner(server);
  staff = await createStaff(server, owner);
});
afterAll(async () => {
  await server.stop();
  home.remove();
});

const request = (path: string, cookie: string, init: RequestInit = {}) =>
  fetch(server.url + path, { redirect: "manual", ...init, headers: { cookie, ...init.headers } });

async function verdict(pending: Promise<Response>) {
  const response = await pending;
  await response.arrayBuffer();
  const sentTo = response.headers.get("x-action-redirect") ?? response.headers.get("location") ?? "";
  if (sentTo.startsWith("/admin/login") || response.status === 401) return "login";
  return sentTo.startsWith("/admin/forbidden") || response.status === 403 ? "forbidden" : "admitted";
}

const expectedFor = (area: string) => ["login", STAFF_AREAS.test(area) ? "admitted" : "forbidden"];

describe("logged out and as staff", () => {
  test("the walk finds pages, routes and actions", () => {
    expect(pages).toEqual(expect.arrayContaining(["/admin", "/admin/accounts", "/admin/conversations/any"]));
    expect(routes).toContain("/admin/conversations/export");
    expect(actions).toContainEqual(expect.objectContaining({ name: "addStaff", area: "/admin/accounts" }));
    expect(
      actions
        .filter(({ area }) => area === "/admin")
        .map(({ name }) => name)
        .sort(),
    ).toEqual(OPEN_ACTIONS);
  });

  test.each(pages.filter((page) => !OPEN.test(page)))("page %s", async (page) => {
    const seen = await Promise.all(["", staff].map((cookie) => verdict(request(page, cookie))));
    expect(seen).toEqual(expectedFor(page));
    const { status, headers } = await request(page, owner);
    expect(status).toBeLessThan(500);
    expect(headers.get("content-security-policy")).toContain("frame-ancestors 'none'");
  });

  test.each(routes)("route %s", async (route) => {
    const allowed = (await request(route, "", { method: "OPTIONS" })).headers.get("allow") ?? "";
    const methods = allowed.split(", ").filter((method) => method !== "OPTIONS");
    expect(methods.length).toBeGreaterThan(0);
    for (const method of methods) {
      const seen = await Promise.all(
        ["", staff].map((cookie) => verdict(request(route, cookie, { method }))),
      );
      expect(seen).toEqual(expectedFor(route));
      expect(await verdict(request(route, owner, { method, headers: { origin: SHOP_SITE } }))).toBe(
        "forbidden",
      );
    }
  });

  test.each(actions.filter(({ area }) => area !== "/admin"))("action $name", async ({ id, area, page }) => {
    const call = { method: "POST", body: "[]", headers: { "next-action": id, origin: server.url } };
    const seen = await Promise.all(["", staff].map((cookie) => verdict(request(page, cookie, call))));
    expect(seen).toEqual(expectedFor(area));
  });
});

describe("signing in", () => {
  const login = (headers: Record<string, string>, more = {}) =>
    submitForm(
      `${server.url}/admin/login?next=/admin`,
      { username: STAFF.username, password: STAFF.password, ...more },
      headers,
    );

  test("the set-up link works once, and better-auth's own routes are not served", async () => {
    expect(await (await fetch(setupLink(server))).text()).toContain("链接已失效");
    expect((await request("/api/auth/sign-up/email", "", { method: "POST" })).status).toBe(404);
  });

  test("the cookie is Secure behind an https proxy, and only there", async () => {
    const plain = (await login({ origin: server.url })).headers.get("set-cookie");
    expect(plain).toMatch(/HttpOnly/i);
    expect(plain).not.toMatch(/; Secure/i);
    const proxied = await login({
      origin: "https://chat.example.com",
      "x-forwarded-host": "chat.example.com",
      "x-forwarded-proto": "https",
    });
    expect(proxied.headers.get("set-cookie")).toMatch(/; Secure/i);
    expect(proxied.headers.get("location")).toBe("/admin");
  });

  test("a proxy that rewrites Host does not break the forms", async () => {
    const response = await login({ origin: "https://chat.example.com", "sec-fetch-site": "same-origin" });
    expect(await verdict(request("/admin", cookieOf(response)))).toBe("admitted");
  });

  test("a site that may embed the widget cannot submit the console's forms", async () => {
    expect(cookieOf(await login({ origin: SHOP_SITE }))).toBe("");
  });

  test("it leads back to a console page, and never elsewhere", async () => {
    const leadsTo = async (next: string) => (await login({}, { next })).headers.get("location");
    expect(await leadsTo("/admin/conversations/a.b%3Ac")).toBe("/admin/conversations/a.b%3Ac");
    for (const next of ["//example.com", "/admin/..//example.com"])
      expect(await leadsTo(next)).toBe("/admin");
  });

  test("reset-password replaces a lost password while the server runs", async () => {
    const { stdout } = await runDaogou(home.path, ["reset-password"]);
    expect(await verdict(request("/admin", owner))).toBe("login");
    expect(await signIn(server)).toBe("");
    const cookie = await signIn(server, { ...OWNER, password: /新密码：(\S+)/.exec(stdout)?.[1] ?? "" });
    expect(await (await request("/admin/audit", cookie)).text()).toContain("命令行");
    const unknown = await runDaogou(home.path, ["reset-password", "nobody"]);
    expect(unknown).toMatchObject({ code: 1, stderr: expect.stringContaining("owner、wang") });
  });
});
