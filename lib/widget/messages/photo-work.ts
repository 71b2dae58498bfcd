// Loaded on demand: scaling a photo down before it is sent, and drawing one.
import { MOST_PHOTO_BYTES, PHOTO_PROBLEMS, PHOTO_SIDE, PHOTO_TYPES } from "@/lib/protocol/photos";

/** Safari before 15 has no `createImageBitmap`. The other way needs `blob:` in a host's CSP. */
async function decode(blob: Blob): Promise<ImageBitmap | HTMLImageElement> {
  if (typeof createImageBitmap === "function") return createImageBitmap(blob);
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

export async function draw(blob: Blob, canvas: HTMLCanvasElement): Promise<void> {
  const image = await decode(blob);
  const scale = Math.min(1, PHOTO_SIDE / Math.max(image.width, image.height));
  canvas.width = Math.max(1, Math.round(image.width * scale));
  canvas.height = Math.max(1, Math.round(image.height * scale));
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "#fff";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
}

/** The photo as a JPEG small enough to send, or why it cannot be sent. */
export async function scaleDown(file: Blob): Promise<Blob | string> {
  if (!PHOTO_TYPES.includes(file.type)) return PHOTO_PROBLEMS.type;
  if (file.size > MOST_PHOTO_BYTES) return PHOTO_PROBLEMS.size;
  const canvas = document.createElement("canvas");
  try {
    await draw(file, canvas);
  } catch {
    return PHOTO_PROBLEMS.broken;
  }
  return new Promise((resolve) =>
    canvas.toBlob((blob) => resolve(blob ?? PHOTO_PROBLEMS.broken), "image/jpeg", 0.85),
  );
}
