import type { Browser, BrowserContextOptions, Page } from "@playwright/test";

type Server = { url: string; output: { stdout: string } };

export const OWNER = { name: "店长", username: "owner", password: "owner-password" };
export const STAFF = { name: "小王", username: "wang", password: "staff-password" };

/** Submits a console page's form as a browser without scripts would. The form is the one that has every field. */
export async function submitForm(
  url: string,
  fields: Record<string, string>,
  headers: Record<string, string> = {},
) {
  const html = await (await fetch(url, { headers })).text();
  const form = html
    .split("<form")
    .find((part) => Object.keys(fields).every((name) => part.includes(`name="${name}"`)));
  if (!form) throw new Error(`No form with ${Object.keys(fields)} at ${url}`);
  const body = new FormData();
  for (const [, name, value = ""] of form.matchAll(/type="hidden" name="([^"]+)"(?: value="([^"]*)")?/g)) {
    body.set(name, value);
  }
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const response = await fetch(url, { method: "POST", body, headers, redirect: "manual" });
  await response.arrayBuffer();
  return response;
}

/** The session that a response began, as a Cookie header; empty if it began none. */
export const cookieOf = (response: Response) => response.headers.get("set-cookie")?.split(";")[0] ?? "";

export async function signIn({ url }: Server, { username, password } = OWNER) {
  return cookieOf(await submitForm(`${url}/admin/login`, { username, password }));
}

export const setupLink = ({ url, output }: Server) =>
  url + /\/admin\/setup\?token=[\w-]+/.exec(output.stdout)?.[0];

/** Creates the owner through the link printed at start, and gives their Cookie header. */
export async function createOwner(server: Server) {
  return cookieOf(await submitForm(setupLink(server), OWNER));
}

export async function createStaff(server: Server, ownerCookie: string, staff = STAFF) {
  await submitForm(`${server.url}/admin/accounts`, staff, { cookie: ownerCookie });
  return signIn(server, staff);
}

/** A browser of its own that holds the given session. Addresses may be relative to the server. */
export async function openConsole(
  browser: Browser,
  { url }: Server,
  cookie: string,
  options: BrowserContextOptions = {},
): Promise<Page> {
  const context = await browser.newContext({ baseURL: url, ...options });
  const [name, value] = cookie.split("=");
  await context.addCookies([{ name, value, domain: new URL(url).hostname, path: "/admin" }]);
  return context.newPage();
}
