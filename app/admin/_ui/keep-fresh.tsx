"use client";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";

/** Reloads the page's data every few seconds for as long as it is shown. */
export function KeepFresh(): ReactNode {
  const router = useRouter();
  useEffect(() => {
    const timer = setInterval(() => router.refresh(), 3000);
    return () => clearInterval(timer);
  }, [router]);
  return null;
}
