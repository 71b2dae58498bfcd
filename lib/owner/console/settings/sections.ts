// The settings that are plain values of config.yaml. A field's name is its path there.
import type { Toolset } from "@/lib/config/schema";
import type { Option, Section } from "./fields";

const HALF_HOURS = Array.from({ length: 49 }, (_, step): Option => {
  const time = `${`${step >> 1}`.padStart(2, "0")}:${step % 2 ? "30" : "00"}`;
  return [time, time];
});

export const TOOLSET_LABELS: Record<Toolset, string> = {
  products: "查找和对比商品",
  fit: "判断能否适配",
  kits: "搭配整套方案",
  policies: "回答店铺政策",
  orders: "查询订单",
  after_sales: "提交售后申请",
  handoff: "主动转人工",
  memory: "记住顾客的偏好",
  skills: "使用技能",
};

export const SECTIONS = {
  shop: {
    title: "店铺和导购风格",
    fields: [
      { name: "shop.name", label: "店名", kind: "text" },
      {
        name: "shop.timeZone",
        label: "时区",
        kind: "choice",
        options: [
          ["Asia/Shanghai", "北京时间"],
          ...Intl.supportedValuesOf("timeZone")
            .filter((zone) => zone !== "Asia/Shanghai")
            .map((zone): Option => [zone, zone]),
        ],
      },
      {
        name: "shop.persona",
        label: "导购的语气和侧重",
        kind: "long",
        placeholder: "例如：语气亲切，回答简短；顾客没说预算时，先推荐性价比高的。",
        hint: "最多 600 字，接入模型后生效。价格、库存和政策以店铺数据为准，不用写在这里。",
      },
      {
        name: "shop.bannedWords",
        label: "禁用词",
        kind: "lines",
        keepEmpty: true,
        hint: "一行一个。回答里出现这些词时，那段对话会被标记出来，供您查看。",
      },
    ],
  },
  service: {
    title: "人工客服",
    description: "不在上班时间，或者没人接待时，顾客会看到这里的联系方式。",
    fields: [
      { name: "shop.contact", label: "联系方式", kind: "text", placeholder: "例如：微信 shop123" },
      { name: "handoff.waitMinutes", label: "等几分钟没人接待，就告诉顾客", kind: "number", unit: "分钟" },
      {
        name: "handoff.safetyNotice",
        label: "安全提示",
        kind: "long",
        hint: "顾客说有人受伤，或者漏电、起火、冒烟、漏气时，导购只回复这段话，并紧急通知您。",
      },
      {
        name: "shop.hours.start",
        label: "上班时间",
        kind: "choice",
        options: [["", "全天在线"], ...HALF_HOURS.slice(0, -1)],
      },
      {
        name: "shop.hours.end",
        label: "下班时间",
        kind: "choice",
        options: [["", "全天在线"], ...HALF_HOURS],
      },
      {
        name: "shop.hours.days",
        label: "哪几天上班",
        kind: "many",
        options: [..."一二三四五六日"].map((day, index): Option => [index + 1, `周${day}`]),
      },
    ],
  },
  afterSales: {
    title: "售后规则",
    description: "顾客能不能提交退换货和价保申请，按这里的规则判断。",
    fields: [
      {
        name: "shop.returnWindowDays",
        label: "退换货期限（天）",
        kind: "number",
        unit: "天",
        hint: "从签收次日算起。留空则不写进政策，申请按 7 天受理。",
      },
      {
        name: "shop.priceProtectionDays",
        label: "价保期限（天）",
        kind: "number",
        unit: "天",
        hint: "从下单次日算起。不提供价保就填 0；留空则不作承诺，退不退由您逐笔决定。",
      },
      {
        name: "shop.returnExcludedCategories",
        label: "不支持无理由退货的分类",
        kind: "lines",
        hint: "一行一个，要和商品的分类名一致。",
      },
      {
        name: "shop.returnAddress",
        label: "退货地址",
        kind: "long",
        placeholder: "收件人、电话和地址",
        hint: "您同意退货后，顾客才会看到。",
      },
    ],
  },
  addresses: {
    title: "网址",
    fields: [
      {
        name: "shop.origins",
        label: "允许使用导购的网站",
        kind: "lines",
        address: true,
        placeholder: "https://shop.example.com",
        hint: "一行一个。带 www 和不带 www 算两个网站；没有列出的网站用不了导购。",
      },
      {
        name: "shop.publicUrl",
        label: "导购服务的公开网址",
        kind: "text",
        address: true,
        placeholder: "https://ai.example.com",
        hint: "顾客从外网访问本服务的网址，用在嵌入代码和通知的链接里。",
      },
    ],
  },
  widget: {
    title: "外观和开场白",
    fields: [
      { name: "widget.title", label: "窗口标题", kind: "text", placeholder: "留空时用“店名 + 导购”" },
      { name: "widget.color", label: "主题色", kind: "color" },
      { name: "widget.greeting", label: "欢迎语", kind: "long", placeholder: "留空时用默认的欢迎语" },
      {
        name: "widget.starters",
        label: "推荐问题",
        kind: "lines",
        hint: "一行一个，最多 6 个。留空时根据店里的商品自动生成。",
      },
      {
        name: "widget.position",
        label: "按钮位置",
        kind: "choice",
        options: [
          ["right", "右下角"],
          ["left", "左下角"],
        ],
      },
      { name: "widget.offsetX", label: "离侧边（像素）", kind: "number", unit: "像素" },
      { name: "widget.offsetY", label: "离底边（像素）", kind: "number", unit: "像素" },
    ],
  },
  notices: {
    title: "告知和备案",
    fields: [
      { name: "widget.privacyNotice", label: "隐私提示", kind: "long" },
      {
        name: "widget.modelName",
        label: "公示的模型名称",
        kind: "text",
        hint: "需要公示时填写，会显示在窗口里。",
      },
      { name: "widget.filingNumber", label: "模型备案号", kind: "text" },
      {
        name: "widget.checkoutUrl",
        label: "购物车或结算页的网址",
        kind: "text",
        hint: "顾客在对话里加购后，会看到“去结算”按钮。可以只填 /cart 这样的路径。",
      },
    ],
  },
  thinking: {
    title: "思考过程",
    fields: [
      {
        name: "thinking",
        label: "模型思考时，顾客看到什么",
        kind: "choice",
        options: [
          ["indicator", "只显示“正在思考”"],
          ["show", "可以展开看思考内容"],
          ["off", "不思考，回答更快"],
        ],
      },
    ],
  },
  toolsets: {
    title: "导购能做的事",
    description: "用不上的可以关掉：要做的事越少，小模型越不容易出错。",
    fields: [
      { name: "toolsets", label: "开启的工具集", kind: "many", options: Object.entries(TOOLSET_LABELS) },
    ],
  },
  limits: {
    title: "用量限制",
    description: "防止有人刷消息，也给模型的花费封顶。",
    fields: [
      { name: "limits.messagesPerMinute", label: "每位顾客每分钟的消息数", kind: "number", unit: "次" },
      { name: "limits.requestsPerMinute", label: "每个 IP 每分钟的请求数", kind: "number", unit: "次" },
      {
        name: "limits.tokensPerDay",
        label: "每天的 token 额度",
        kind: "number",
        unit: "token",
        hint: "token 是模型的计费单位。用完后当天改用基础模式；一个 IP 最多用一半。",
      },
      {
        name: "limits.photoMegabytesPerDay",
        label: "每天最多收多少图片（MB）",
        kind: "number",
        hint: "所有顾客合计，一张约 0.3 MB。填 0 表示不收图片。",
      },
      {
        name: "trustProxy",
        label: "本服务前面有 nginx 等反向代理",
        kind: "toggle",
        hint: "开启后按代理转告的 IP 计数。没有代理时不要开，否则限制可以被绕过。",
      },
    ],
  },
  retention: {
    title: "数据保留",
    fields: [
      {
        name: "retentionDays",
        label: "对话保留天数",
        kind: "number",
        unit: "天",
        placeholder: "留空表示一直保留",
        hint: "超过这么多天没有新消息的对话会被自动删除，不能恢复。",
      },
      { name: "shop.staleOrderHours", label: "订单数据几小时没更新就提醒", kind: "number", unit: "小时" },
    ],
  },
} satisfies Record<string, Section>;

export type SectionId = keyof typeof SECTIONS;
