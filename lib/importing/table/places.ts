// Where a table is joined from several sheets, a row's number also carries its sheet's.
const SHEET_SPAN = 10_000_000;

/** `sheet` counts from 1. */
export const placeOnSheet = (sheet: number, row: number): number => sheet * SHEET_SPAN + row;

/** The number that a spreadsheet shows. */
export const rowAt = (place: number): number => place % SHEET_SPAN;

/** Empty where the table has one sheet. */
export const sheetAt = (place: number): string =>
  place < SHEET_SPAN ? "" : `第 ${Math.floor(place / SHEET_SPAN)} 个工作表`;

export const describePlace = (place: number): string => `${sheetAt(place)}第 ${rowAt(place)} 行`;
