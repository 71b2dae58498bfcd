"use server";
import type { ReactNode } from "react";
import { runDoctor } from "@/lib/owner/doctor/run-doctor";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { Report } from "./report";

export async function probeModels(): Promise<ReactNode> {
  await requireAccount("owner");
  return <Report report={await runDoctor(getRuntime())} probed />;
}
