import { Unzip, UnzipInflate, unzipSync } from "fflate";
import { InputProblem, MAX_UNPACKED_BYTES, UNPACKS_TOO_LARGE } from "../problems";

/** Deflate expands at most about a thousandfold, so one slice overshoots the bound by little. */
const SLICE_BYTES = 16 * 1024;

const isXml = (path: string): boolean => /\.(xml|rels)$/.test(path);

/** An XLSX or DOCX file's XML parts. Declared sizes refuse a large one at once; counting catches one that lies. */
export function unpackOfficeFile(bytes: Uint8Array): Map<string, Buffer> {
  let declared = 0;
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (isXml(name)) declared += originalSize;
      return false;
    },
  });
  if (declared > MAX_UNPACKED_BYTES) throw new InputProblem(UNPACKS_TOO_LARGE);

  const parts = new Map<string, Buffer>();
  let unpacked = 0;
  const archive = new Unzip((file) => {
    if (!isXml(file.name)) return;
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, last) => {
      if (error) throw error;
      unpacked += chunk.length;
      chunks.push(chunk);
      if (last) parts.set(file.name, Buffer.concat(chunks.splice(0)));
    };
    file.start();
  });
  archive.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    archive.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    if (unpacked > MAX_UNPACKED_BYTES) throw new InputProblem(UNPACKS_TOO_LARGE);
  }
  return parts;
}
