"use server";
import type { ReactNode } from "react";
import { requireAccount } from "@/lib/console/access";
import { runDoctor } from "@/lib/doctor/run-doctor";
import { getRuntime } from "@/lib/runtime/runtime";
import { Report } from "./report";

export async function probeModels(): Promise<ReactNode> {
  await requireAccount("owner");
  return <Report report={await runDoctor(getRuntime())} probed />;
}
