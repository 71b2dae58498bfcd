/** Sent to the console alone, so every route that needs a login lives under /admin. */
export const SESSION_COOKIE = { name: "daogou_session", path: "/admin" };
