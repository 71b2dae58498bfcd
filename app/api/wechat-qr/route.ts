import { readWechatQr } from "@/lib/owner/console/settings/wechat-qr";
import { errorResponse } from "@/lib/server/http/error-response";
import { publicRoute } from "@/lib/server/http/route";

export const GET = publicRoute(async ({ runtime }) => {
  const jpeg = await readWechatQr(runtime.db);
  if (!jpeg) return errorResponse(404, "not_found", "店家还没有上传微信二维码。");
  return new Response(jpeg, {
    headers: { "content-type": "image/jpeg", "x-content-type-options": "nosniff" },
  });
});
