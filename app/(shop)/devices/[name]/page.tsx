import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { listDevices, listFit } from "@/db/shop/fit";
import { listShelfCategories } from "@/db/shop/storefront";
import { linkTo, type PageProps } from "@/lib/owner/console/paging";
import { Chips } from "../../_ui/chips";
import { devicePath, textParam, unescapeSegment } from "../../_ui/paths";
import { readStorefront } from "../../_ui/read-storefront";
import { PageTitle, Section } from "../../_ui/section";
import { Shelf } from "../../_ui/shelf";
import { DeviceKit } from "./device-kit";

type Props = PageProps<{ name: string }>;

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  return { title: (await params).name };
}

export default async function DevicePage({ params, searchParams }: Props): Promise<ReactNode> {
  const { shop, contents, deviceNoun } = await readStorefront();
  const name = unescapeSegment((await params).name);
  const device = (await listDevices(shop.db)).find((known) => known.name === name);
  if (!device) notFound();
  const query = await searchParams;
  const path = devicePath(name);
  const category = textParam(query.category);
  const categories = (await listShelfCategories(shop.db, name)).map((found) => found.name);
  const served = (await listFit(shop.db, { device: name })).some(({ verdict }) => verdict !== "no");
  const aliases = device.aliases.filter((alias) => !name.includes(alias));

  return (
    <>
      <PageTitle note={aliases.length > 0 ? `也叫 ${aliases.join("、")}` : undefined}>{name}</PageTitle>
      {!served && (
        <p className="panel text-stone-700">本店还没有为这款{deviceNoun}核对过的商品，这里只列出通用的。</p>
      )}
      {served && contents.mounts && !query.page && <DeviceKit shop={shop} device={name} params={query} />}
      <Section title="能用的商品">
        {categories.length > 1 && (
          <Chips
            label="筛选分类"
            options={[undefined, ...categories].map((option) => ({
              text: option ?? "全部",
              href: linkTo(path, { ...query, category: option, page: query.page && "1" }),
              current: option === category,
            }))}
          />
        )}
        <Shelf shop={shop} filter={{ device: name, category }} path={path} params={query} />
      </Section>
    </>
  );
}
