import { saveUpload } from "@/lib/importing/console/uploads";
import { MAX_FILE_BYTES, TOO_LARGE } from "@/lib/importing/problems";
import { accountRoute } from "@/lib/server/console-access";
import { errorResponse } from "@/lib/server/http/error-response";
import { getRuntime } from "@/lib/server/runtime/runtime";

export const POST = accountRoute("owner", async (request) => {
  const fits = Number(request.headers.get("content-length")) <= MAX_FILE_BYTES;
  const upload =
    fits && (await saveUpload(getRuntime(), (request.body as AsyncIterable<Uint8Array> | null) ?? []));
  return upload ? Response.json({ upload }) : errorResponse(413, "file_too_large", TOO_LARGE);
});
