import { MOST_PHOTO_BYTES, PHOTO_PROBLEMS } from "@/lib/protocol/photos";
import type { Runtime } from "../runtime/runtime";
import { Refusal } from "./error-response";
import { readBody } from "./read-input";

/** A request's body as a clean JPEG. The bytes say what it is, not the header. */
export async function readPhoto({ cleanPhoto }: Runtime, request: Request): Promise<Buffer> {
  const result = await cleanPhoto(await readBody(request, MOST_PHOTO_BYTES, PHOTO_PROBLEMS.size));
  if (result === "busy") throw new Refusal("busy");
  if ("problem" in result) throw new Refusal("invalid_photo", { message: result.problem });
  return result.jpeg;
}

export const photoResponse = (jpeg: Buffer): Response =>
  new Response(new Uint8Array(jpeg), {
    headers: { "content-type": "image/jpeg", "x-content-type-options": "nosniff" },
  });
