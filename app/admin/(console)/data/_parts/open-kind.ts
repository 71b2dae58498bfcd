import { notFound } from "next/navigation";
import type { Account } from "@/db/schema/chat/records";
import type { PageProps } from "@/lib/owner/console/paging";
import { RECORD_KINDS, type RecordKind } from "@/lib/owner/console/records/types";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { type Shop, shopOf } from "@/lib/shop/shop";

export type KindPageProps = PageProps<{ kind: string }>;

/** Checks that the owner is signed in, then reads which kind of record the page is about. */
export async function openKind(
  props: KindPageProps,
): Promise<{ account: Account; shop: Shop; kind: RecordKind; params: Record<string, string> }> {
  const account = await requireAccount("owner");
  const { kind: named } = await props.params;
  const kind = RECORD_KINDS.find((known) => known === named) ?? notFound();
  const given = Object.entries(await props.searchParams).filter(([, value]) => value);
  const params = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
  return { account, shop: shopOf(getRuntime()), kind, params };
}
