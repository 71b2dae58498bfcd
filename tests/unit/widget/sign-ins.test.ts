import { expect, it } from "vitest";
import { withSignIn } from "@/lib/widget/loader/identity";

it("takes an identity as new only if it is later than its customer's last, by iat and then by exp", () => {
  const known = withSignIn({ sub: "甲", iat: 100, exp: 9000 });
  const isNew = (claims) => withSignIn(claims, known) !== undefined;
  expect(isNew({ sub: "甲", iat: 100, exp: 9000 })).toBe(false);
  expect(isNew({ sub: "甲", iat: 99, exp: 99_000 })).toBe(false);
  expect(isNew({ sub: "甲", iat: 101, exp: 200 })).toBe(true);
  expect(isNew({ sub: "乙", iat: 1, exp: 2 })).toBe(true);
});

it("remembers the last twenty customers, once each", () => {
  const known = Array.from({ length: 60 }, (_, at) => ({ sub: `c${at >> 1}`, exp: at })).reduce(
    (list, claims) => withSignIn(claims, list),
    [],
  );
  expect(known).toHaveLength(20);
  expect(withSignIn({ sub: "c10", exp: 21 }, known)).toBeUndefined();
});
