import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { listDevices } from "@/db/shop/fit";
import { AskButton } from "../_browser/assistant";
import { Link } from "../_ui/link";
import { devicePath } from "../_ui/paths";
import { readStorefront } from "../_ui/read-storefront";
import { PageTitle } from "../_ui/section";

export async function generateMetadata(): Promise<Metadata> {
  return { title: `按${(await readStorefront()).deviceNoun}选购` };
}

export default async function DevicesPage(): Promise<ReactNode> {
  const { shop, deviceNoun } = await readStorefront();
  const devices = await listDevices(shop.db);
  if (devices.length === 0) notFound();
  const brands = [...new Set(devices.map(({ brand }) => brand))];
  return (
    <>
      <PageTitle note="选好型号，就只看能用的商品。">您用的是哪款{deviceNoun}？</PageTitle>
      <div className="panel divide-y divide-stone-100 py-0 md:py-2">
        {brands.map((brand) => (
          <section key={brand ?? ""} className="grid gap-3 py-5 md:grid-cols-[8rem_1fr] md:py-6">
            <h2 className="text-lg font-bold md:pt-2">{brand ?? "其他"}</h2>
            <ul className="grid grid-cols-3 gap-2 md:grid-cols-5 lg:grid-cols-7">
              {devices
                .filter((device) => device.brand === brand)
                .map(({ name }) => (
                  <li key={name}>
                    <Link
                      href={devicePath(name)}
                      aria-label={name}
                      className="chip flex h-full min-h-12 justify-center rounded-xl px-1 text-center font-medium"
                    >
                      {(brand && name.startsWith(brand) && name.slice(brand.length).trim()) || name}
                    </Link>
                  </li>
                ))}
            </ul>
          </section>
        ))}
      </div>
      <div className="mt-6 text-center">
        <AskButton>没有我的型号，问问导购</AskButton>
      </div>
    </>
  );
}
