const wholeYuan = new Intl.NumberFormat("zh-CN");
const withCents = new Intl.NumberFormat("zh-CN", { minimumFractionDigits: 2 });

/** ¥1,299 or ¥59.90. */
export function formatYuan(cents: number): string {
  return `¥${(cents % 100 === 0 ? wholeYuan : withCents).format(cents / 100)}`;
}
