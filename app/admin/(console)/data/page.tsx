import { redirect } from "next/navigation";
import { recordsPath } from "@/lib/owner/console/records/links";
import { requireAccount } from "@/lib/server/console-access";

export default async function DataPage(): Promise<never> {
  await requireAccount("owner");
  redirect(recordsPath("products"));
}
