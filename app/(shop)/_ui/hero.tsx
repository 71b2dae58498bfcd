import type { ReactNode } from "react";
import { AskButton } from "../_browser/assistant";
import { Link } from "./link";
import { Promises } from "./promises";
import type { Storefront } from "./read-storefront";

export function Hero({ shop, contents, demo, deviceNoun }: Storefront): ReactNode {
  return (
    <section className="grid items-center overflow-hidden rounded-3xl bg-linear-to-br from-[#f6efe6] to-[#e9dccb] md:grid-cols-[6fr_5fr]">
      <div className="p-6 md:p-14 md:pr-0">
        <h1 className="text-[28px] leading-snug font-bold break-keep lg:text-5xl lg:leading-tight">
          {demo?.headline ?? `欢迎光临${shop.settings.name}`}
        </h1>
        <p className="mt-3 text-stone-700 md:mt-5 md:text-lg">
          {demo?.tagline ?? "说说您想买什么，导购帮您挑。"}
        </p>
        <div className="mt-6 flex flex-wrap gap-3 md:mt-8">
          <Link href={contents.devices ? "/devices" : "/products"} className="button-primary">
            {contents.devices ? `按我的${deviceNoun}选` : "逛逛全部商品"}
          </Link>
          <AskButton>问问导购</AskButton>
        </div>
        {demo && <Promises promises={demo.promises} className="mt-6 md:mt-10" />}
      </div>
      {demo && (
        <img
          src={demo.heroImage}
          alt=""
          width={400}
          height={400}
          className="mx-auto -mt-4 w-52 md:mt-0 md:w-[27rem] md:max-w-full"
        />
      )}
    </section>
  );
}
