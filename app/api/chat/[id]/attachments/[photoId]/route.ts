import { findPhoto } from "@/db/chat/photos";
import { Refusal } from "@/lib/server/http/error-response";
import { photoResponse } from "@/lib/server/http/photos";
import { preflight, visitorRoute } from "@/lib/server/http/route";

export const GET = visitorRoute(async ({ runtime, params, visitor }) => {
  const photo = await findPhoto(runtime.db, params.photoId ?? "");
  if (photo?.visitorId !== visitor.id) throw new Refusal("not_found", { message: "没有找到这张图片。" });
  return photoResponse(photo.jpeg);
});

export const OPTIONS = preflight;
