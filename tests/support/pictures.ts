import sharp from "sharp";

/** A plain picture. `shape` chooses its format and metadata. */
export const picture = (width = 40, height = 30, shape = (image: sharp.Sharp) => image.png()) =>
  shape(sharp({ create: { width, height, channels: 3, background: "#3b82c4" } })).toBuffer();
