import { isNegated } from "../mood";
import { matchesOf, plainText } from "../plain-text";
import type { Check, Clause, Evidence, KnownProduct } from "../types";

const MARKED = /\*\*([^*]{3,40})\*\*|[「“"《【[]([^」”"》】\]]{3,40})[」”"》】\]]/g;
const ITEM_HEAD = /^[^\p{L}\d]*([\p{L}\d][\p{L}\d ./-]{2,30}?)(?=$|[:(¥—,]|-(?![a-z\d])|\d+元)/u;
const INTRODUCED =
  /(?:推荐|看看|试试|考虑|还有|新出的|新款|入手|[配加选买带](?=一[个款只]))(?:您|一[个只]|看看|试试|考虑|入手|一下|一款|这款|我们的|我们家的|店里的|本店的)*([\p{L}\d ./-]{4,24}?)(?=[吧哦呢呀哈啦]?(?:$|[^\p{L}\d ./-])|售价|价格|只要|\d+元)/u;
const EDITION =
  "(?:pro|max|plus|mini|ultra|lite|air|se|[a-z]{0,2}\\d+[a-z]{0,2}|套装|礼盒|[二三]代|.{2}[版款]| )*";
/** Words that make a phrase a remark rather than a name. */
const REMARK =
  /[的是了吗么您我或和与、,?]|如何|关于|点击|这里|查看|详情|购买|链接|为什么|选择?|推荐|建议|注意|需要|适合|适配|搭配|可以|安装|使用|检查|确认|[先再买加换]|一[个款只根块]|[两几三]款|其他|更多/;
const RECOMMENDING =
  /推荐|找到|[几两三四\d这一]款|看看|试试|考虑|在售|店里|本店|我们|首选|可选|选择|方案|清单/;
const PRICED = /^[^\p{L}\d¥]*(?:售价|价格|只要|仅需|现价)?:?(?:¥\d|\d+(?:\.\d+)?元)/u;
const NOT_A_NAME = /价|费|计|共|额|预算|付|款$|元|¥|包邮|库存|差|剩|省/;

/** How much of a name the product's record cannot account for. */
function unexplained(name: string, product: KnownProduct, device: string): number {
  const record = `${product.naming}|${product.codes.join("|")}|${device}`;
  const words = name.match(/[a-z\d]+|\p{Script=Han}+/gu) ?? [];
  const strange = words.flatMap((word) => {
    if (/^[a-z\d]/.test(word)) return record.includes(word) ? [] : [2];
    const inPair = (at: number): boolean =>
      at >= 0 && at + 2 <= word.length && record.includes(word.slice(at, at + 2));
    return [...word].map((character, at) =>
      Number(
        !/[款版型式色]/.test(character) &&
          !inPair(at) &&
          !inPair(at - 1) &&
          !product.names[0]?.includes(character),
      ),
    );
  });
  return strange.reduce((sum, count) => sum + count, 0);
}

function namesIn({ raw, plain, heading }: Clause): string[] {
  const marked = matchesOf(raw, MARKED).map((match) => plainText(match[1] ?? match[2] ?? ""));
  const unmarked = [heading ? ITEM_HEAD.exec(plain)?.[1] : undefined, INTRODUCED.exec(plain)?.[1]];
  return [...marked, ...unmarked.flatMap((name) => name ?? [])].flatMap((name) =>
    name
      .replace(/^\d+[.、]|\(.*\)?/g, "")
      .split(/[:|—]|-(?=¥)/)
      .map((part) => part.replace(/^[^\p{L}\d]+|(?:¥[\d,.]+|[\d,.]+元)?[^\p{L}\d]*$/gu, "")),
  );
}

function isInvented(name: string, clause: Clause, evidence: Evidence): boolean {
  const start = clause.plain.indexOf(name);
  if (name.length < 3 || start < 0 || REMARK.test(name)) return false;
  const span = { start, end: start + name.length };
  const priced = PRICED.test(clause.plain.slice(span.end));
  const isGoods = evidence.heads.some(
    (head) =>
      name.includes(head) &&
      new RegExp(`^${EDITION}$`).test(name.slice(name.lastIndexOf(head) + head.length)),
  );
  // A name that ends in no known noun is still a product's if it has a price, or stands where one would.
  const before = clause.plain.slice(0, start).replace(/[「“"《【]$/, "");
  const besideAProduct = clause.mentions.some(
    (mention) =>
      mention.role === "subject" &&
      mention.products.length === 1 &&
      /^[」”"》】]?[和与及或、][「“"《【]?$/.test(
        mention.end <= start
          ? clause.plain.slice(mention.end, start)
          : clause.plain.slice(span.end, mention.start),
      ),
  );
  const offered =
    (besideAProduct || /(?:推荐|[这一那]款)$/.test(before)) &&
    (clause.raw.includes(`**${name}**`) || before.length < start);
  if (!isGoods && !((priced || offered) && name.length >= (offered ? 4 : 5) && !NOT_A_NAME.test(name)))
    return false;
  if (evidence.heads.includes(name.slice(-2)) && name.length <= 3) return false;
  if (
    !priced &&
    (isNegated(clause.plain, span) ||
      clause.question ||
      (evidence.shopperText.includes(name) && !/有|推荐/.test(clause.plain)))
  )
    return false;
  // 碳纤维三脚架 in a piece of general advice is a kind of thing, not an offer.
  if (
    !priced &&
    !/[a-z]/.test(name) &&
    !RECOMMENDING.test(clause.thread.reply.slice(-200) + clause.plain) &&
    clause.thread.named.length === 0
  )
    return false;
  const device = plainText(evidence.device ?? "");
  return (
    !evidence.ownerText.includes(name) &&
    evidence.products.every((product) => unexplained(name, product, device) >= 2)
  );
}

/** A quoted, bolded, listed or recommended name must be that of a product that a look-up gave. */
export const checkNames: Check = (clause, evidence) =>
  namesIn(clause).some((name) => isInvented(name, clause, evidence))
    ? [{ kind: "product", replacement: "", invented: true }]
    : [];
