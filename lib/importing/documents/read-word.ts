import mammoth from "mammoth";
import { unpackOfficeFile } from "../files/unpack-office-file";
import { InputProblem } from "../problems";
import { readHtml } from "./read-html";

export async function readWord(bytes: Uint8Array): Promise<string> {
  try {
    // The reader has no bound of its own on what a file unpacks to.
    unpackOfficeFile(bytes);
    const { value } = await mammoth.convertToHtml(
      { buffer: Buffer.from(bytes) },
      {
        styleMap: ["p[style-name='Title'] => h1:fresh"],
        convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
      },
    );
    // Many writers make a heading by setting a short line in bold.
    return readHtml(value.replace(/(?<!<t[dh]>)<p><strong>([^<。，]{2,30})<\/strong><\/p>/g, "<h6>$1</h6>"))
      .text;
  } catch (error) {
    throw error instanceof InputProblem ? error : new InputProblem("这个 Word 文档已损坏，无法读取。");
  }
}
