const MEGABYTE = 1024 * 1024;

export const MAX_FILE_BYTES = 100 * MEGABYTE;
export const MAX_ROWS = 500_000;
export const MAX_UNPACKED_BYTES = 300 * MEGABYTE;
/** Rows times columns of one worksheet: the reader fills in every empty cell. */
export const MAX_SHEET_CELLS = 40_000_000;
/** A header is looked for among this many rows at the top. */
export const HEADER_SEARCH_ROWS = 30;

export const TOO_LARGE = "文件超过 100 MB 的上限，请拆成几个文件分别导入。";
export const TOO_MANY_ROWS = "文件超过 500,000 行的上限，请拆成几个文件分别导入。";
export const UNPACKS_TOO_LARGE = "这个 XLSX 解压后超过 300 MB 的上限，请另存为 CSV，或拆成几个文件。";
