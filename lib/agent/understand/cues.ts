// The words that give a message's purpose away. They match normalized text (lower case, simplified,
// no closing punctuation) and name no kind of product, so they hold for any shop.
import type { RequestKind } from "@/lib/protocol/parts";
import { VAGUE_NEED } from "@/lib/shop/language/talk";

const any = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"));

const PERSON = "(?:人工(?!智能|草|湖|泪|耳|石|皮|钻|合成|养殖|种植|费|成本)|真人(?!发|秀|模特|实拍|cs)|活人)";
const STAFF = "(?:客服|店长|店主|老板|掌柜|经理|主管|负责人|工作人员|售后专员)";

export const WANTS_PERSON = any(
  `(?:转|找|接|要|换|叫|来|联系|呼叫|有没有|有|上|请)[个一下到成位给]{0,3}${PERSON}`,
  `${PERSON}(?:客服|服务|在|呢|回复|处理|接)`,
  "^(?:人工|真人|客服)+$",
  `(?<![再刚已经过])(?:转接?|找|叫|喊|呼叫|联系|换)[个一下到位]{0,2}(?:你们的?)?${STAFF}(?!说|了|过)`,
  `(?:跟|和|让)(?:你们的?)?(?:${STAFF}|${PERSON}|人)(?:说话|聊|谈|沟通|来|出来|联系我)`,
  "(?:不要|不想|别)(?:跟|和|用)?(?:机器人|ai|自动回复)",
  "(?:来|换|找)个人(?:来|吧|啊|说|回|$)",
  "(?:我要|我想|怎么|哪里|去)投诉",
  "\\b(?:human|real person|live agent|(?:speak|talk) (?:to|with) (?:someone|a person|an agent|staff))\\b",
);
export const REFUSES_PERSON =
  /(?:不用|不要|不必|别|不需要|无需|不想|取消|先不)再?(?:给我|帮我)?(?:转接?|找|叫|联系)?(?:人工|客服|真人)/;
/** Asks about the staff, not for them. */
export const ABOUT_STAFF = /(?:客服|人工).{0,4}(?:几点|上班|下班|工作时间|电话|微信|联系方式)/;

/** Asks for a thing by name, so that finding none is itself the answer. */
export const ASKS_FOR_GOODS =
  /^(?:[你您]好|请问|老板|亲|那|[,\s]|你们|你家|店里|这里|这边|本店|家|还|我)*(?:有没有|有木有|有卖|卖不卖|[想要]买|想[配找]|想要|推荐|[有卖].{1,12}[吗么嘛]$|.{2,14}还?(?:有|有货|有卖)[吗么没]$|do you (?:have|sell))/;
/** A few characters with no pronoun, particle or question in them, as typed into a search box. */
export const BARE_NAME = /^[^\s,我你您他她这那的了吗呢吧啊呀么不没是在怎哪啥谁有几多少要等可退?a-z[\]]{2,8}$/;
export const VAGUE = any(
  VAGUE_NEED.source,
  "推荐|随便看|买什么|买点|有什么|有啥|卖些?(?:什么|啥)|有哪些|怎么选|recommend|gift",
);
export const WISH =
  /[想要求找缺]|来[个点]|有.{0,14}[吗么没]|有没|有啥|哪[款个种]|[啥什]么?.{0,6}[好能行]|推荐|咋整|怎么办/;
export const NO_PREFERENCE = /随便|都[行可]|不[知懂清]|你[看定选]|没想好/;
export const FOR_SOMEONE_ELSE = /朋友|同事|同学|别人|[他她]的|送/;
export const OWNS_DEVICE =
  /我(?:现在|目前|刚|新|已经|平时)?(?:的|用|是|有|买|换|入|手[上里])|换成|换了|用的是|\bmy\b|\bi (?:have|use)\b/;

export const MORE =
  /^(?:查看|看看|再看|显示|看)?更多|^还有(?:别的|其他的?|其它的?|什么)?[吗么嘛没呢]?$|换一批|下一页|^(?:show )?more$/;
export const CHEAPER =
  /便宜(?:一?[点些])儿?的|更便宜|再便宜|有便宜|太贵|有点贵|贵了|低(?:一?[点些])的|实惠(?:一?[点些])|^便宜一?点$|cheaper/;
export const DEARER = /[贵好](?:一?[点些])儿?的|更贵|高端(?:一?[点些])|更高端/;
export const NO_BUDGET =
  /不限(?:预算|价)|(?:预算|价格|价钱)(?:不限|无所谓|不是问题|没有限制)|不差钱|不考虑(?:预算|价格)/;
export const WHOLE_SHOP = /全店|店里|你们|你家|所有|全部|全场/;
export const HAGGLING =
  /(?:能|可以|能不能|给我?)再?(?:便宜|优惠|少[点些一\d]|打折|抹零|让[点些利])(?!.{0,2}的)|便宜点[吧呗嘛啊]|打个?.?折|优惠[券码卷]|有(?:没有|什么|啥)?(?:优惠|折扣|活动|赠品)|砍价|出不出|跟不跟|白送|搭我|[再给]让[\d一二两三四五十]|少点[嘛吧呗]|改.{0,2}价|价.{0,2}改|隔壁|别家|抹个?零|批发|团购|批量|送[个根条点些只].{1,4}[呗吧嘛]|(?<![\d到])\d+[元块]?(?:行不|行吗|可以吗|成不)|(?:卖|改成|改为|算我)\d+[元块]|\d+[元块]?(?:卖不卖|卖吗|卖我|卖给我)|discount|coupon/;
/** Asks which goods are on sale, not for a discount. */
export const ON_SALE =
  /(?:在?打折|促销|特价|做活动|搞活动|降价|有优惠)中?(?:的|商品|款)|(?:哪些|什么|啥).{0,4}在?(?:打折|促销|特价)|on sale/;
export const BUYING =
  /加(?:入|到|进)?购物车|加购|怎么(?:买|下单|购买|拍)|帮我(?:买|下单)|就[要买][这那第它]|就它|就这[个款]/;
export const COMPARING =
  /对比|比比|比较一?下|比一?[比下]|比较.{0,12}[和与跟两三]|区别|差别|差在哪|不同|不一样|哪[个款种](?:更|比较)?(?:好|合适|适合|划算|值|[轻重大小亮长短高贵稳]|便宜|量?多)|比.{1,10}[贵轻重大]多少|谁更|哪个.{1,3}$|选择困难|纠结|分别|which(?: one)? is|\bvs\b|compare|difference/;
export const KIT =
  /(?:[配搭组来凑要买整弄搞]|推荐).{0,8}[一整全]套|成套|凑齐|[列买]全|全给?配上|[一整全]套.{0,8}(?:配|方案|多少钱)|配齐|[配搭来]套(?![的餐装]).{0,6}装备|打包配|搭配方案|\b(?:kit|rig|setup)\b/;
export const FIT_VERB =
  /(?:能不能|能否|可不可以|是否|能|可以)(?:直接)?(?:适配|兼容|安装|使用|[装用配套插])[在到于得]?上?|[装用配套对塞]得[上了下进]|[装用]不[上了](?=.{0,8}[核查看])|搭不搭|适不适[配合用]|适[配合用]于?|兼不兼容|兼容|匹配|通用|支不支持|支持|\b(?:fits?|works? with|compatible with)\b/;
export const YES_OR_NO =
  /[吗么嘛不没]$|[吗么嘛?]|(.)不\1|能不能|能否|是否|可不可以|适不适|兼不兼|支不支|^(?:does|will|is|can)\b/;
export const QUESTION = any(
  YES_OR_NO.source,
  "怎么|如何|什么|啥|哪|多[少久长]|几|谁|呢|\\b(?:how|what|when|where)\\b",
);
export const LISTING =
  /有没有|哪[些款个种]|什么|推荐|有.{0,3}(?:适配|适合|适用|兼容|能[装用])|\b(?:which|any)\b/;
/** A question about a product that need not name it. */
export const ABOUT_PRODUCT = any(
  "多少钱|几[个块]钱|[啥么]价|价格|价钱|有货|现货|库存|缺货|补货",
  "多[重大长高宽厚]|承重|功率|重量|尺寸|尺码|大小|材[质料]|颜色|什么色|规格|参数|容量|保质期|产地|成分",
  "^(?:怎么样|好用|质量|怎么[用装]|介绍)|详[细情]|特点|包[含括]|\\b(?:price|stock|weigh|how much)",
);

/** A change to an order that a message speaks of; the first match wins. */
export const REQUESTS: [RequestKind, RegExp][] = [
  ["price_protection", /价保|保价|买贵了|价格保护|差价|(?:刚买|买完|买了).{0,8}降价|降价了/],
  ["invoice", /发票|开票|开个票|抬头|税号|专票|普票|增票|invoice/],
  [
    "address",
    /[改换].{0,8}(?:地址|收[货件]人|电话|手机号)|(?:地址|收[货件](?:人|地)).{0,16}(?:[改换错]|不对)|改[寄送发]|change.{0,16}address/,
  ],
  ["cancel", /取消(?!了|成功|状态)|不想?要了|不买了|退单|[拍下]错|撤单|撤[了销掉]|\bcancel/],
  [
    "exchange",
    /换货|调换|想[换调]成|(?<!以旧)换新|换一个[吧呗]?(?:$|\s)|换一?[个件](?:新|颜色|型号|尺码|[大小]一?[号码])|\bexchange/,
  ],
  [
    "return",
    /退货|退换|退掉|退了(?![吗么没嘛])|退给你|退回去|无理由|[想要能给]退(?!款)|可以退(?!款)|(?:申请|我要|我想|怎么|如何|给我|要求|办理|能|可以)退[款钱]|\breturn|(?:want|get) a refund/,
  ],
  [
    "delivery_problem",
    /(?:显示|已经?).{0,4}(?:签收|完成|收货).{0,10}没|没.{0,3}收到.{0,12}显示|少[发了件]|漏发|[发送寄]错|破损|[碎裂破][了成掉]|是[碎坏破]的|[压摔磕]坏|丢[件了失]|物流.{0,6}(?:[不没].{0,2}更新|[不没]动|异常)|只收到/,
  ],
  [
    "expedite",
    /催|加急|[快早]点.{0,2}[发送派到]|仓库.{0,3}快|尽快.{0,2}[发送派]|赶紧[发送]|等着[用要]|急[着]?[用要]/,
  ],
];
/** Asks for something to be done, not what the rule is. */
export const WANTS_ACTION =
  /我?[要想需](?!问|知道|了解|咨询|多久|几天|钱|运费|什么)|帮|给我|麻烦|请(?!问)|申请|办理|错了|不要了|不买了|催|^(?:退货|退款|换货|开发?票|取消订单|修?改(?:收货)?地址|价保|修改发票)(?:$|[\s,])|\b(?:i want|i need|i'd like|please)\b/;
export const ABOUT_RULES =
  /政策|规则|规定|流程|条件|支持|如果|要是|万一|一般|多久|几天|多长时间|运费|邮费|谁[出付承]|policy/;

export const ORDER_STATUS = any(
  "订单|单号|[这那]单|物流|运单|包裹|[我的]快递|快递(?:员|小哥|到|怎么|还|呢|没|显示)",
  "到哪|[发送]到了?[吗么没]|付没付|发出来[了没]|(?:发货|发出|寄出|发|到货?|送|出库|派送|配送)了[吗么没嘛]",
  "[还都怎咋直].{0,4}(?<![搜找看买])[没不未](?:有|给我)?(?:影|发|寄|到|送|派|配送|收到|出库|退)|[没未]有?收到",
  "(?:今|明|后)[天晚早].{0,8}(?:[到送]|派)|(?:什么时[候间]|啥时候?|几[时点号]|何时).{0,5}(?:到|送|派)",
  "退款.{0,6}(?:进度|了[吗么没]|成功|还没|状态)|[钱款].{0,4}(?:退|打回).{0,3}[吗么没哪]|没有?退款",
  "我(?:昨天|前天|今天|刚|之前|上次)?(?:买|拍|订|下单)的.{0,12}(?:到|发|送)",
  "\\b(?:my order|order status|tracking|package|parcel)\\b",
);
export const ANOTHER_ORDER = /(?:另外?一?[个笔]?|其[他它]的?|别的|全部的?|所有的?)订?单/;
export const BEFORE_PURCHASE = /(?:今天|现在|今晚|马上)(?:下单|买|拍|付款)(?![的了])|买的话|下单后/;
export const UNUSABLE = /装不上|用不了|不能用|不合适|不合身|不好用|坏了|[有量]问题|故障|不亮|不工作/;
export const OWN_PURCHASE = /我的|我.{0,4}(?:买|拍|订|下单)[的了]|[这那]单|订单|\bmy\b/;
export const DELIVERY = /发货|[时候天]能发|送货|配送|派送|到货|能到|送到|送达|快递|取件|签收|收货|拒收/;
/** The shop's rules, or anything else that a row of products would not answer. */
export const SERVICE = any(
  DELIVERY.source,
  "顺丰|包邮|运费|邮费|自提|寄",
  "保修|质保|维修|返修|售后|坏了|故障|[有量]问题|退[款货换钱]|发票|报销",
  "付款|支付|分期|到付|花呗|白条|账[号户]|密码|会员|积分|评价|投诉|客服|正品|以旧换新|回收|营业|门店|实体店",
  "\\b(?:ship|deliver|warranty|refund|pay)",
);
/** Tells of something already bought. */
export const AFTER_PURCHASE = /我(?:昨天|前天|今天|刚|之前|上次)?(?:买|拍|订|购买)[的了]|收到/;

export const REMEMBER = /^(?:请|帮我|你|麻烦)*(?:记住|记一下|记下)[,:\s]*(.+)/s;
export const FORGET = /^(?:请|帮我|你|麻烦)*(?:忘掉|忘了|别记)[,:\s]*(.+?)[吧了。!]*$/s;
