import { accountRoute } from "@/lib/console/access";
import { errorResponse } from "@/lib/http/error-response";
import { saveUpload } from "@/lib/importing/console/uploads";
import { MAX_FILE_BYTES, TOO_LARGE } from "@/lib/importing/limits";
import { getRuntime } from "@/lib/runtime/runtime";

export const POST = accountRoute("owner", async (request) => {
  const { home } = getRuntime();
  const fits = Number(request.headers.get("content-length")) <= MAX_FILE_BYTES;
  const upload = fits && (await saveUpload(home, (request.body as AsyncIterable<Uint8Array> | null) ?? []));
  return upload ? Response.json({ upload }) : errorResponse(413, "file_too_large", TOO_LARGE);
});
