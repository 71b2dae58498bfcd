import { z } from "zod";
import { saveUpload } from "@/lib/importing/console/uploads";
import { fetchPage } from "@/lib/importing/documents/fetch-page";
import { rejectionFrom } from "@/lib/importing/problems";
import { withScheme } from "@/lib/owner/console/with-scheme";
import { accountRoute } from "@/lib/server/console-access";
import { errorResponse } from "@/lib/server/http/error-response";
import { getRuntime } from "@/lib/server/runtime/runtime";

const bodySchema = z.object({
  address: z.string().max(2000).transform(withScheme),
  allowPrivate: z.boolean(),
});

/** The page is kept as an upload, so that what goes live is what the preview showed. */
export const POST = accountRoute("owner", async (request) => {
  const { data } = bodySchema.safeParse(await request.json().catch(() => null));
  if (!data) return errorResponse(400, "invalid_request", "请填写不超过 2000 个字符的网址。");
  try {
    const { name, bytes } = await fetchPage(data.address, data);
    return Response.json({ name, upload: await saveUpload(getRuntime(), [bytes]) });
  } catch (error) {
    return errorResponse(400, "invalid_request", rejectionFrom(error).reason);
  }
});
