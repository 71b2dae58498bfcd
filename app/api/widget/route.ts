import { resolveBriefing } from "@/lib/agent/briefing";
import { starterLabels } from "@/lib/agent/starters";
import { modeOf } from "@/lib/chat/services";
import type { PanelBody } from "@/lib/protocol/messages";
import { readQuery } from "@/lib/server/http/read-input";
import { preflight, publicRoute } from "@/lib/server/http/route";
import { pageSchema } from "@/lib/server/http/schemas";
import { shopOf } from "@/lib/shop/shop";

export const GET = publicRoute(
  async ({ runtime, snapshot, request }) => {
    const shop = shopOf(runtime);
    const { title, greeting, privacyNotice, modelName, filingNumber, checkoutUrl } = snapshot.config.widget;
    const body: PanelBody = {
      title: title ?? `${shop.settings.name}导购`,
      greeting:
        greeting ??
        `您好，我是${shop.settings.name}的智能导购。想找什么商品，或者有什么问题，都可以直接问我。`,
      starters: await starterLabels(shop, snapshot, readQuery(request, pageSchema)),
      commands: (await resolveBriefing(shop, snapshot, "widget")).commands,
      mode: modeOf(runtime, snapshot),
      privacyNotice,
      modelName,
      filingNumber,
      checkoutUrl,
      photos: snapshot.config.limits.photoMegabytesPerDay > 0,
    };
    return Response.json(body);
  },
  { explainsRefusal: true },
);

export const OPTIONS = preflight;
