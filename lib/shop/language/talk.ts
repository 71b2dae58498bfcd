// The words of a conversation that say nothing about a product. All of them match normalized text.

const anyOf = (phrases: string): string =>
  phrases
    .trim()
    .split(/\s+/)
    .sort((a, b) => b.length - a.length)
    .join("|");

/** Ways of asking for something to buy. */
const ASKING = anyOf(`
  有没有卖?的? 有木有 有无(?![人线痕糖缝袖框]) 卖不卖 有卖的?(?=[吗么]|$) 还有没有 想要买? 想买 要买 想找 想看看? 想配 想入手? 求推荐 推荐 介绍 找找 找一?下 搜索 搜一?下
  多少钱 什么价格?位? 啥价格? 怎么卖 有什么 有啥 有哪些 哪一?[个款种些] 购买 入手 需要 来一?[个款点些]
`);

export const SHOPPING_CUE = new RegExp(
  `${ASKING}|^(?:你们|店里|请问|还)*有[^,]{1,12}[吗么嘛没]|[买要找配卖]一?[个只件款台条双套根张瓶盒点些]|我要|看看|\\b(?:need|want|looking for|do you (?:have|sell)|show me|recommend|buy)\\b`,
);

export const FILLER = new RegExp(
  `${ASKING}|${anyOf(`
    你好 您好 哈喽 在吗 在么 在不在 请问 问一?下 咨询一?下 麻烦您?你? 谢谢您?你? 多谢 感谢 好的 好吧 嗯+ 老板(?=[\\s,我你有在]) 掌柜 亲亲?(?=[\\s,我你有在])
    你们家? 您家 你家 咱们?家 店里 这里 这边 本店 我们 帮我 帮忙 给我 替我 我想 我要 打算 准备 一下 看看 看下 看一看
    这个 那个 这款 那款 这种 那种 这些 那些 一个 一款 一些 一点儿? 几款 几个 其他的? 其它的? 别的 还有 另外 顺便 然后 但是 不过 就是 还是 或者 以及 的话
    可不可以 能不能 是不是 是否 可以用 可以装 可以 能用 能装 能够 适合 合适 适用于? 适配(?!器) 兼容(?=[a-z\\d\\s吗]) 搭配 用来 用于 用的 用得上 装得上
    怎么样 怎么 怎样 如何 什么 哪里 比较好? 最好是?要? 好一?点 好用 不错 性价比高?的? 便宜一?[点些]? 实惠一?[点些]? 划算 靠谱
    不要太贵的? 别太贵 [配买找]一?个 有货 没货 库存 东西 商品 产品 价格 价钱 价位 预算 现在 最近 已经 刚买了?的? 新买了?的? 换成了? 就行了? 就好了? 就可以 即可 都行 都有 没有 知道
  `)}|\\b(?:${anyOf(`
    i i'm im me my we you your the an? is are do does have has any some for with to of and or that this it can could would like
    need want looking find show get buy sell recommend please hi hello thanks thank ok okay what which how much good fits? compatible
  `)})\\b(?=\\s+[a-z]{2}|\\s+a\\s|\\s*$|\\s*[,.?!]|\\s\\s)`,
  "g",
);

/** Function words that are dropped from the edges of a phrase, where they stand as words of their own. */
export const LEADING =
  /^(?:[我你您想要买找看有配给帮来再还也就都那这请能用是把和跟与或对了卖的个些]+|[一两几][个只件款台条双根张块])$/;
export const TRAILING = /^[吗呢啊吧呀哦啦了么嘛哈呗的有卖用是都还也要我你您配没好]+$/;

/** Orders, delivery, invoices, complaints and other talk about the service rather than the goods. */
export const SERVICE_TALK = new RegExp(
  anyOf(`
    订单 单号 下单 快递 物流 配送 派送 送货 送达 送到 发货 发出 到货 收货 收到 签收 取件 自提 包裹 出库 站点 运费 邮费 包邮 地址 寄[回到出件过给] [没未能不]到 几天 多久 什么时候 啥时候
    退[货款换钱回了掉差] [能想要以]退 换货 换新 返修 维修 保修 质保 售后 保价 价保 差价 降价 取消 拒收 补发 漏发 少发 发错 申请 审核 到[账帐] 赔 投诉 差评 评价
    增值税 发票 开票 专票 普票 抬头 税号 付款 支付 分期 白条(?![鸡鸭鱼肉纹]) 花呗 提现 服务单 秒杀 优惠 折扣 打折 活动 赠品 积分 会员 账[户号] 帐[户号] 密码 登录 短信 备注 客服 人工 商家 联系 电话(?![机手线卡声]) 号码 手机号 营业 上班 下班
    坏了 破损 质量 正品吗 真的吗 问题 故障 不能用 用不了 没法 无法 不了 之前买 上次买 买[的了过错] 处理 解决 怎么办 为什么 为啥 怎么回事 怎么[用弄还没]
  `),
);

/** Everyday words that many titles happen to hold, and that name no product when said alone. */
export const SMALL_TALK = new RegExp(
  // The lookahead takes each word once and for all, so that 不要不要… cannot be cut in exponentially many ways.
  `^(?:(?=(${anyOf(`
    好 行 对 是 没 不 哦 噢 额 恩 啊 哈 嘿 呵 亲 喂 呃 唉 哎 嗨 在 等 吧 了 的 很 太 真 挺 就 都 也 还 又 那 这 谢 啦 人 你 我 他 她 说 问 看 发 改 换 查 给 要 有 能 会 到 去 来 用 买 多 少 大 小 快 慢 贵 新
    ok 再见 拜拜 稍等 明白 了解 清楚 辛苦 抱歉 意思 早上 上午 中午 下午 晚上 晚安 早安 方便 老板 日期 急 喽 木有 美女 帅哥 结果 通过 今天 明天 昨天 后天 今晚 周末 时间 时候 天气 马上 尽快 立即 加急 着急 一直 一样 一起 一般 正常 确定 确认
    全部 所有 两个 自己 个人 公司 单位 朋友 客户 顾客 名字 姓名 机器人 真人 笑话 聊天 开心 快乐 喜欢 满意 希望 觉得 应该 可能 肯定 当然 真的 非常 特别 随便 算了 没事 不用 不要 不是 不行 不能 不会 这样 那样
    使用 操作 安装 设置 修改 更改 更换 查询 显示 提交 选择 完成 成功 通知 回复 信息 消息 图片 照片 截图 链接 页面 系统 官方 自营 厂家 店铺 京东 淘宝 天猫 微信 直接 重新 继续 支持 提供 服务 包装 数量 型号 规格 颜色 尺寸 尺码 大小 区别 功能 效果 原因 情况 方式 金额
  `)}|[\\d\\s]|\\b[a-z]\\b))\\1)*$`,
);

/** A wish that names an occasion or a person and no kind of product. */
export const VAGUE_NEED =
  /送给?(?:长辈|父母|爸妈|爸爸|妈妈|老人|领导|客户|老师|朋友|同事|闺蜜|[男女]朋?友|[男女]生|老[婆公]|孩子|小孩|人|礼)|礼物|礼品|新手|入门/g;
