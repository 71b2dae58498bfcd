import { redirect } from "next/navigation";
import { requireAccount } from "@/lib/console/access";
import { recordsPath } from "@/lib/console/records/links";

export default async function DataPage(): Promise<never> {
  await requireAccount("owner");
  redirect(recordsPath("products"));
}
