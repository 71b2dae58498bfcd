// Whatever was uploaded is decoded and encoded again, so what is stored holds pixels and nothing else.
import PQueue from "p-queue";
import { PHOTO_PROBLEMS, PHOTO_SIDE } from "@/lib/protocol/photos";

export type PhotoCleaner = (bytes: Buffer) => Promise<{ jpeg: Buffer } | { problem: string } | "busy">;

const MOST_PIXELS = 50_000_000;
const MOST_WAITING = 20;

async function loadSharp() {
  const { default: sharp } = await import("sharp");
  sharp.cache(false);
  // No other decoder ever sees a shopper's bytes.
  sharp.block({ operation: ["VipsForeignLoad"] });
  sharp.unblock({
    operation: ["VipsForeignLoadJpegBuffer", "VipsForeignLoadPngBuffer", "VipsForeignLoadWebpBuffer"],
  });
  return sharp;
}

function problemOf({ message }: Error): string {
  if (/pixel limit/.test(message)) return `图片的像素太多了，不能超过 ${MOST_PIXELS / 10_000} 万。`;
  return /unsupported image format|is empty/.test(message) ? PHOTO_PROBLEMS.type : PHOTO_PROBLEMS.broken;
}

/** One photo at a time, which bounds the memory. The library is loaded for the first. */
export function createPhotoCleaner(): PhotoCleaner {
  const queue = new PQueue({ concurrency: 1 });
  let loading: ReturnType<typeof loadSharp> | undefined;
  return async (bytes) => {
    if (queue.size >= MOST_WAITING) return "busy";
    loading ??= loadSharp();
    const sharp = await loading;
    return queue.add(async () => {
      try {
        const jpeg = await sharp(bytes, { limitInputPixels: MOST_PIXELS, failOn: "error", autoOrient: true })
          .timeout({ seconds: 10 })
          .resize(PHOTO_SIDE, PHOTO_SIDE, { fit: "inside", withoutEnlargement: true })
          .flatten({ background: "#fff" })
          .jpeg({ quality: 80 })
          .toBuffer();
        return { jpeg };
      } catch (error) {
        return { problem: problemOf(error as Error) };
      }
    });
  };
}
