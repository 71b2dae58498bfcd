import { normalize } from "@/db/shop/search/normalize";
import type { Kind } from "../types";

// Erring towards private costs the owner a renamed column; the other way publishes their margins.
const CHINESE_AND_JAPANESE = [
  "成本|本钱|进价|进货|进项|入货|拿货|采购|购入|购进|买入|入库价|底价|低价限制|最低[售成限]|出厂价|工厂价|厂价|批发|批价",
  "代理价|代发价|经销价|分销|渠道价|结算|毛利|净利|利润|盈利|加价率|佣金|提成|返点|返利|扣点",
  "供应|供货|供方|厂商(电话|联系|报价)|厂家(电话|联系|报价)|货源|来货|上家|上游|档口|代工|1688",
  "内部|对内|不公开|不对外|勿公开|保密|机密|私密|私有|私人|仅限?员工|仅?自己看|备注|备忘|批注|附注|注释|笔记$|库位|仓位|货位",
  "其[它他]售?价|(价格|售价)[\\d一二三四五]|预设售?价|等级价|[一二三四五]级售?价|协议价|员工价|大客户价",
  "(创建|修改|更新|录入|建档|审核|操作|经办|经手|负责|制单|维护)[人者员]|业务员",
  "原価|仕入|卸値|卸価|[備备]考|社内|メモ|원가|매입|공급|도매|메모|비고|내부",
];
const WORDS = [
  "(unit|item|avg|landed)?costs?(price|ing|peritem)?|cogs?|margins?|mark ?up|profits?|commissions?|wholesal\\w*",
  "purchas\\w*|procure\\w*|sourcing|(?<!(light|power|water|heat) )source|(buy|buying|dealer|trade|factory|floor|supply|import|in|net) ?price|fob|exw",
  "suppl(ier|y)\\w*|vendors?\\w*|distributors?|internal\\w*(?! (memory|storage|diameter|dimensions?|size))",
  "private|confidential|secret|staff|admin|(?<!(top|middle|base|heart|tasting) )notes?|remarks?|memos?|comments?",
  "(creat|modifi|updat|approv)ed ?by|(create|update) ?(by|user)|price ?\\d",
  "chengben\\w*|jinjia|jinhuo\\w*|gongyingshang|beizhu",
  "\\w*kosten|einkauf\\w*|ek|einstand\\w*|lieferant\\w*|intern[eao]?s?|notiz\\w*|bemerkung\\w*|inkoop\\w*|leverancier",
  "couts?|achat|revient|fournisseurs?|marge|remarques?|cost[eo]s?|compra|proveedor\\w*|notas?|custos?|fornecedor\\w*|fornitor[ei]",
];
const OTHER_SCRIPTS =
  "себестоим|закуп|поставщик|примечан|внутренн|ต้นทุน|giá vốn|giá nhập|nhà cung cấp|ghi chú";

const BY_CHARACTERS = new RegExp([...CHINESE_AND_JAPANESE, OTHER_SCRIPTS].join("|"));
const BY_WORDS = new RegExp(`(?<![a-z])(${WORDS.join("|")})(?![a-z])`);
const PERSONAL = /联系(人|电话|方式)|收货人|收件人|收货地址|手机号|身份证/;
/** A stock system's own records, which only for an order are facts that a shopper may ask for. */
const BOOKKEEPING =
  /(创建|修改|更新|录入|建档|审核)(时间|日期)|库存(上限|下限|预警|金额)|(安全|预警|最[低高])库存/;
/** Ordinary specifications that happen to hold one of the words. */
const SPECIFICATIONS =
  /内部(尺寸|容量|容积|存储|材质|结构|空间|直径|[长宽高深]度?)|电源供应|供货(周期|状态)/g;

/** Whether a column holds costs, suppliers, internal notes or, outside an order, someone's details. */
export function isPrivateColumn(header: string, kind: Kind = "products"): boolean {
  const text = normalize(header.replace(/([a-z])([A-Z])/g, "$1 $2")).replace(/[_.\-\s]+/g, " ");
  const joined = text.replace(/(?<=\p{Script=Han}) /gu, "").replace(SPECIFICATIONS, "");
  if (kind !== "orders" && (PERSONAL.test(joined) || BOOKKEEPING.test(joined))) return true;
  return BY_CHARACTERS.test(joined) || BY_WORDS.test(text.normalize("NFD").replace(/\p{M}/gu, ""));
}
