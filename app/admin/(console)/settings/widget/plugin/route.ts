import { wordpressPlugin } from "@/lib/owner/console/embeds";
import { accountRoute } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";

export const GET = accountRoute("owner", async ({ headers }) => {
  const { packageRoot, config } = getRuntime();
  const scheme = headers.get("x-forwarded-proto") === "https" ? "https" : "http";
  const { origin } = new URL(config.current().config.shop.publicUrl ?? `${scheme}://${headers.get("host")}`);
  return new Response(Buffer.from(wordpressPlugin(packageRoot, origin)), {
    headers: {
      "Content-Type": "application/zip",
      "Content-Disposition": 'attachment; filename="daogou.zip"',
    },
  });
});
