// What browser and server agree on about photos.
export const PHOTO_TYPES = ["image/jpeg", "image/png", "image/webp"];
export const MOST_PHOTOS = 3;
export const MOST_PHOTO_BYTES = 10 * 1024 * 1024;
/** Pixels on the longer side, once scaled down. */
export const PHOTO_SIDE = 1600;
/** Stands for a message's words where it has only photos. */
export const PHOTO_ONLY = "[图片]";

export const PHOTO_PROBLEMS = {
  type: "只能发送 JPG、PNG 或 WebP 格式的图片。",
  size: "图片不能超过 10 MB。",
  broken: "这张图片打不开，可能已经损坏，请换一张。",
  count: `一次最多发送 ${MOST_PHOTOS} 张图片。`,
};

export const photoUrl = (conversationId: string, id: string): string =>
  `/api/chat/${conversationId}/attachments/${id}`;

/** Undefined for any address but a photo's. */
export const photoIdIn = (url: string): string | undefined => /\/attachments\/([\w-]{22})$/.exec(url)?.[1];
