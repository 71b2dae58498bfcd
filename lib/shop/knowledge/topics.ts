import type { Subject } from "../meaning/gist";

/** How a shop's own texts name each topic. The many ways in which shoppers ask are learned from examples instead. */
export const TOPICS = {
  dispatch: /(?:发货|出库|发出|寄出)(?![以之]?后)|[能时天][发寄](?![票什哪])|\bdispatch|when.*\bship/,
  arrival:
    /(?:几天|多久|时候|[今明后]天)(?:才?能|可以|会)?(?:送|收)?到(?![账帐])|送达|到货|时效|\bdeliver|\barrive/,
  carrier: /(?:什么|哪家|指定)(?:快递|物流)|快递公司|顺丰|[中圆申]通|韵达|邮政|配送方式/,
  postage:
    /运费|邮费|包邮|免邮|快递费|配送费|shipping (?:fee|cost)|free shipping|shipping (?:is )?free|pays? .{0,8}shipping/,
  reach: /港澳台|香港|海外|国外|偏远|配送范围|只配送/,
  pickup: /自提|自取/,
  invoice: /发票|开票|[专普]票|抬头|税号|\binvoice/,
  warranty: /保修|质保|包修|三包|维修|返修|送修|售后|\bwarranty|\brepair/,
  return: /退货|退换|无理由|^售后|\breturn/,
  return_postage: /谁[出付]|承担|自理|运费险|垫付/,
  exchange: /换货|退换|调换|\bexchange/,
  refund: /退款|到[账帐]|\brefund/,
  price_protection: /价保|保价|价格保护|降价|差价/,
  payment: /付款(?![的后])|支付|到付|花呗|白条|分期|信用卡|银行卡|\bpay(?!s)/,
  discount: /优惠|折扣|打折|便宜一?[点些]|议价|满减|活动|批量|批发|团购|\bcoupon|\bdiscount/,
  cancel: /取消|撤销|\bcancel/,
  address: /[改换].{0,4}(?:地址|电话|收货人)|(?:地址|电话|收货人).{0,6}[改错换]/,
  damage: /破损|[压摔碎]坏|少件|少发|漏发|丢件|[不没]有?更新|没有?收到/,
  authenticity: /正品|真假|防伪|授权/,
  hours: /营业|上班|工作时间|服务时间/,
  store: /实体店|门店|线下/,
  membership: /会员|积分/,
  gifts: /赠品|赠送|[即附加]赠|礼品/,
  installation_fee: /装.{0,6}(?:费|免)|免费.{0,4}安装|[辅材].{0,4}费/,
  installation: /安装/,
  fault: /故障|报错|错误代?码/,
} satisfies Partial<Record<Subject, RegExp>>;

export type Topic = keyof typeof TOPICS;

export const isTopic = (subject: string): subject is Topic => subject in TOPICS;

export const topicsIn = (text: string): Topic[] =>
  (Object.keys(TOPICS) as Topic[]).filter((topic) => TOPICS[topic].test(text));

/** The topics on which products differ, each with the words that head its main passage. */
export const PRODUCT_TOPICS: Partial<Record<Subject, string>> = {
  warranty: "保修 质保",
  gifts: "赠品",
  installation_fee: "费用",
  installation: "要求",
  fault: "故障",
};

/** Whether it is a topic on which one rule holds for all products. */
export const isOfShop = (subject: string): boolean => isTopic(subject) && !(subject in PRODUCT_TOPICS);

export const hasProductTopic = ({ topics }: { topics: Topic[] }): boolean =>
  topics.some((topic) => topic in PRODUCT_TOPICS);
