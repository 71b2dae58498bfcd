import { findPhoto } from "@/db/chat/photos";
import { accountRoute } from "@/lib/server/console-access";
import { errorResponse } from "@/lib/server/http/error-response";
import { photoResponse } from "@/lib/server/http/photos";
import { getRuntime } from "@/lib/server/runtime/runtime";

export const GET = accountRoute(
  "staff",
  async (_request, _account, { params }: { params: Promise<{ id: string }> }) => {
    const photo = await findPhoto(getRuntime().db, (await params).id);
    return photo ? photoResponse(photo.jpeg) : errorResponse(404, "not_found", "这张图片已被删除。");
  },
);
