const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 100 * MEGABYTE;
export const MAX_ROWS = 500_000;
export const MAX_UNPACKED_BYTES = 300 * MEGABYTE;
/** In one workbook, counting the empty ones inside its rows. */
export const MAX_CELLS = 40_000_000;
/** A header is looked for among this many rows at the top. */
export const HEADER_SEARCH_ROWS = 30;
export const MAX_DOCUMENT_BYTES = 30 * MEGABYTE;
export const MAX_PDF_PAGES = 300;
export const MAX_KNOWLEDGE_CHARS = 100_000;

export const DOCUMENT_TOO_LARGE = "文档超过 30 MB 的上限，请去掉图片或拆成几份。";
export const TOO_MANY_PAGES = "这个 PDF 超过 300 页的上限，请拆成几份。";
export const tooMuchKnowledge = (length: number): string =>
  `内容有 ${length} 个字，超过 10 万字的上限，请拆成几份。`;
export const TOO_LARGE = "文件超过 100 MB 的上限，请拆成几个文件分别导入。";
export const TOO_MANY_ROWS = "文件超过 500,000 行的上限，请拆成几个文件分别导入。";
export const TOO_MANY_CELLS = "表格超过 4000 万个单元格的上限。请删掉表格以外零散的内容，或另存为 CSV。";
export const UNPACKS_TOO_LARGE = "这个文件解压后超过 300 MB 的上限，请拆成几个文件；表格也可以另存为 CSV。";
