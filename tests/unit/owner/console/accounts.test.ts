import { afterEach, beforeEach, expect, test } from "vitest";
import { deleteStaffAccount, listAccounts } from "@/db/console/accounts";
import { attemptSignIn, createAccount, setPassword } from "@/lib/owner/console/accounts";
import { isSetupToken, ownerSetupPath } from "@/lib/owner/console/owner-setup";
import { SESSION_COOKIE } from "@/lib/owner/console/session-cookie";
import { OWNER, STAFF } from "../../../support/owner";
import { openTestRuntime } from "../../../support/runtime";

let rig: ReturnType<typeof openTestRuntime>;
let now: number;
beforeEach(() => {
  now = Date.now();
  rig = openTestRuntime({}, { now: () => now });
});
afterEach(() => rig.close());

const attempt = (username: string, password: string, address = "192.0.2.1") =>
  attemptSignIn(rig.runtime, { username, password, address });
const LOCKED = { refusal: expect.stringContaining("次数过多") };

test("the set-up link makes one owner, even when it is used twice at once", async () => {
  const token = (await ownerSetupPath(rig.runtime))?.split("=")[1];
  expect(await isSetupToken(rig.runtime, token)).toBe(true);
  for (const wrong of ["", "guess", undefined]) expect(await isSetupToken(rig.runtime, wrong)).toBe(false);
  const made = await Promise.all([OWNER, STAFF].map((one) => createAccount(rig.runtime, "owner", one)));
  expect(made.sort()).toEqual([false, true]);
  expect(await ownerSetupPath(rig.runtime)).toBeNull();
  expect(await isSetupToken(rig.runtime, token)).toBe(false);
});

test("five wrong passwords lock an account for a quarter of an hour, from any address", async () => {
  await createAccount(rig.runtime, "owner", OWNER);
  const guesses = await Promise.all([1, 2, 3, 4, 5, 6].map((n) => attempt("owner", "wrong", `192.0.2.${n}`)));
  const { refusal } = await attempt("nobody", "wrong");
  expect(guesses.filter((guess) => guess.refusal !== refusal)).toEqual([LOCKED]);
  expect(await attempt("owner", OWNER.password, "192.0.2.9")).toEqual(LOCKED);
  now += 15 * 60_000;
  expect(await attempt("owner", OWNER.password)).toHaveProperty("cookie");
});

test("twenty failures lock an address, and no other", async () => {
  await createAccount(rig.runtime, "owner", OWNER);
  for (let n = 0; n < 20; n++) await attempt(`name${n}`, "");
  expect(await attempt("owner", OWNER.password)).toEqual(LOCKED);
  expect(await attempt("owner", OWNER.password, "192.0.2.2")).toHaveProperty("cookie");
});

test("a new password, or removing the account, ends its sessions", async () => {
  await createAccount(rig.runtime, "staff", { ...STAFF, username: "小王" });
  const [staff] = await listAccounts(rig.db);
  const session = async (password: string) => {
    const { cookie } = (await attempt("小王", password)) as { cookie: { value: string } };
    const headers = new Headers({ cookie: `${SESSION_COOKIE.name}=${encodeURIComponent(cookie.value)}` });
    return async () => (await rig.runtime.auth()).accountOf(headers);
  };
  const first = await session(STAFF.password);
  expect(await first()).toEqual(staff);
  await setPassword(rig.runtime, staff, "another-password");
  expect(await first()).toBeNull();
  const second = await session("another-password");
  await deleteStaffAccount(rig.db, staff.id);
  expect(await second()).toBeNull();
});
