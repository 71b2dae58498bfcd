import { useEffect, useState } from "react";

/** Daogou's address as others reach it. Behind a proxy, only the browser knows the one that it used. */
export function usePublicOrigin(publicUrl?: string): string {
  const [opened, setOpened] = useState("");
  useEffect(() => setOpened(location.origin), []);
  return publicUrl ? new URL(publicUrl).origin : opened;
}
