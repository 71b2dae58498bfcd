/** 张三丰 becomes 张**. */
export function maskName(name: string): string {
  const [first = "", ...rest] = [...name.trim()];
  return rest.length === 0 ? "*" : first + "*".repeat(Math.min(rest.length, 2));
}

/** Keeps three digits at most. The last four open an order, so they are never shown. */
export function maskPhone(phone: string): string {
  const start = /^1\d{0,2}(?=[\d*]{8,10}$)/.exec(phone.replace(/^\+?86|[\s-]/g, ""))?.[0] ?? "";
  return start.padEnd(11, "*");
}

const NAME = "[^\\d\\s省市区县路街巷号]";
const REGION = new RegExp(
  `^(?:${NAME}{2,7}?(?:省|自治区|行政区)\\s*)?(?:${NAME}{2,8}?(?:市|自治州|地区|盟)\\s*){0,2}` +
    `(?:${NAME}{1,5}?(?<![小社园校厂苑一二三四五])[区县旗])?`,
);

/** Keeps the province, city and district, as far as they can be told from the rest. */
export function maskAddress(address: string): string {
  return `${REGION.exec(address.trim())?.[0].trim() ?? ""}****`;
}

// Digits in either width, grouped as people group them.
const DIGIT_RUN = /(?<![A-Za-z\d０-９])[\d０-９](?:[ \u3000\-－]?[\d０-９]){6,}[XxＸｘ]?(?![A-Za-z\d０-９])/g;
const OTHER_NUMBER_LABEL =
  /(订单号?|单号|订单编号|运单号?|税号|识别号|信用代码|商品编码|货号|条码)[是为:：#\s]*$/;
const PERSONAL_LABEL = /(身份证|证件|卡号|银行卡|信用卡|储蓄卡|账号|帐号)[^\d]{0,6}$/;
const PHONE = /^(?:(?:00)?86)?1[3-9]\d{9}$|^0(?:10|2\d|[3-9]\d\d)[2-9]\d{6,7}$/;
const ID_NUMBER = /^[1-8]\d{5}(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])\d{3}[\dX]$/i;

function passesLuhn(digits: string): boolean {
  const values = [...digits].reverse().map((digit, at) => Number(digit) * (at % 2 ? 2 : 1));
  return values.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

function maskOf(digits: string, before: string): string | null {
  if (OTHER_NUMBER_LABEL.test(before)) return null;
  // An order look-up needs the last four, and the model is allowed to pass them on.
  if (PHONE.test(digits)) return `*******${digits.slice(-4)}`;
  const card = /^(?:62\d{14,17}|[45]\d{15}|3[47]\d{13}|35\d{14})$/.test(digits) && passesLuhn(digits);
  const labelled = digits.length >= 15 && PERSONAL_LABEL.test(before);
  return ID_NUMBER.test(digits) || card || labelled ? "*".repeat(digits.length) : null;
}

/** Masks phone, ID and bank card numbers. Numbers in `keep`, or labelled as order or tax numbers, stay. */
export function maskPersonalNumbers(text: string, keep: string[] = []): string {
  const maskRun = (run: string, before: string): string | null => {
    const digits = run.normalize("NFKC").replace(/[\s-]/g, "");
    return keep.includes(digits) || keep.includes(run) ? run : maskOf(digits, before);
  };
  return text.replace(DIGIT_RUN, (run, at: number) => {
    const before = text.slice(Math.max(0, at - 12), at);
    const whole = maskRun(run, before);
    if (whole !== null) return whole;
    // Several numbers with only a space between them: an order number, then a phone.
    return run.replace(
      /(?<![\d０-９])1[3-9]\d[ -]\d{4}[ -]\d{4}(?![\d０-９])|[\d０-９]+[XxＸｘ]?/g,
      (part, offset: number) => maskRun(part, offset === 0 ? before : "") ?? part,
    );
  });
}
