import type { ReactNode } from "react";
import { linkTo, type SearchParams } from "@/lib/owner/console/paging";
import type { Kit } from "@/lib/protocol/parts";
import { buildKit } from "@/lib/shop/kits/build-kit";
import { partsFor } from "@/lib/shop/kits/parts";
import { statedPurposes } from "@/lib/shop/kits/purpose";
import type { Shop } from "@/lib/shop/shop";
import { AddToCart } from "../../_browser/add-to-cart";
import { AskButton } from "../../_browser/assistant";
import { Chips } from "../../_ui/chips";
import { Link } from "../../_ui/link";
import { devicePath, productPath } from "../../_ui/paths";
import { Picture } from "../../_ui/picture";
import { Price } from "../../_ui/price";

const PURPOSES_SHOWN = 8;

function KitView({ kit, purpose }: { kit: Kit; purpose: string }): ReactNode {
  const skus = kit.items.map(({ sku }) => sku);
  return (
    <>
      <ul className="grid gap-4 md:grid-cols-2">
        {kit.items.map((item) => (
          <li key={item.sku}>
            <Link href={productPath(item.sku, kit.device)} className="group flex items-center gap-3">
              <Picture src={item.imageUrl} className="w-20 rounded-xl md:w-28" />
              <div>
                <p className="text-sm font-medium group-hover:text-accent">
                  {item.role === "adapter" && <span className="text-accent">转接件 · </span>}
                  {item.title}
                </p>
                <p className="my-0.5 text-xs text-stone-600">{item.connection}</p>
                <Price offer={{ ...item, finalPriceCents: undefined }} className="text-base" />
              </div>
            </Link>
          </li>
        ))}
      </ul>
      <div className="mt-5 flex flex-wrap justify-between gap-4 border-t border-stone-100 pt-5 *:grow md:flex-nowrap md:*:grow-0">
        <div>
          {skus.length}件合计{" "}
          <Price
            offer={{
              priceCents: kit.totalCents,
              finalPriceCents: kit.deal?.discounts[0] && kit.deal.totalCents,
            }}
            className="text-2xl"
          />
          <p className="mt-1 text-sm text-stone-600">{kit.note}</p>
        </div>
        <div className="md:shrink-0">
          <AddToCart key={skus.join()} skus={skus} kit label="整套加入购物车">
            <AskButton text={`给我的${kit.device}配一套${purpose}`}>找导购调整</AskButton>
          </AddToCart>
        </div>
      </div>
    </>
  );
}

interface DeviceKitProps {
  shop: Shop;
  device: string;
  params: SearchParams;
}

/** The kit that the assistant would build, for each purpose that the catalogue states. */
export async function DeviceKit({ shop, device, params }: DeviceKitProps): Promise<ReactNode> {
  const purposes = statedPurposes(await partsFor(shop, device)).slice(0, PURPOSES_SHOWN);
  const purpose = purposes.find((known) => known === params.purpose) ?? purposes[0];
  if (!purpose) return null;
  const built = await buildKit(shop, { device, purpose });
  return (
    <section aria-label="配一套" className="panel pb-1 md:pb-2">
      <h2 className="mb-3 text-xl font-bold">按用途配一套</h2>
      <Chips
        label="用途"
        options={purposes.map((text) => ({
          text,
          href: linkTo(devicePath(device), { ...params, purpose: text }),
          current: text === purpose,
        }))}
      />
      {"kit" in built ? (
        <KitView kit={built.kit} purpose={purpose} />
      ) : (
        <p className="pb-5 text-stone-600">{built.failure}</p>
      )}
    </section>
  );
}
