import type { Draft, RecordKind } from "./types";

interface KindWording {
  name: string;
  tab: string;
  about: string;
  searchBy: string;
  deleting: string;
  hints: Record<string, string>;
  /** Groups of columns after the first group, which takes the rest. */
  sections?: Record<string, string[]>;
  rows?: { title: string; about: string; add: string };
}

export const KIND_WORDING: Record<RecordKind, KindWording> = {
  products: {
    name: "商品",
    tab: "商品",
    about: "价格和库存可以直接在列表里改，助手的下一条回答就会用上。",
    searchBy: "名称、编码或分类",
    deleting: "它的适配关系也会一起删除。只是暂时不卖的话，改成“下架”就好。",
    hints: {
      商品编码: "每个规格一个，添加后不能改",
      价格: "单位是元",
      库存: "留空表示不限",
      上架状态: "下架后，助手不再推荐",
      促销价: "留空表示没有促销",
      促销开始: "留空表示立即开始",
      促销结束: "留空表示一直有效",
      款式编码: "填得相同的商品，会合成一张卡片的几个规格",
      规格: "如“黑色”“大号”",
      通用: "选“是”，没有单独写适配关系的机型都算适配",
      提供接口: "能让别的配件装上来的接口，一行一个；同一种有多个时写成“名称×2”",
      需要接口: "它要装在什么接口上，一行一个，有其一即可",
      图片: "图片的网址",
      链接: "商品页的网址",
      平台商品ID: "加入购物车时交给您网站的编号",
    },
    sections: {
      促销: ["促销价", "促销开始", "促销结束"],
      同款与规格: ["款式编码", "规格"],
      适配与搭配: ["通用", "提供接口", "需要接口"],
      图片与链接: ["图片", "链接", "平台商品ID"],
    },
    rows: { title: "属性", about: "颜色、材质、重量等。顾客能看到，也能按它们搜索。", add: "添加属性" },
  },
  devices: {
    name: "机型",
    tab: "机型",
    about: "顾客手里的设备。商品要配某个型号才能用时，先在这里登记型号。",
    searchBy: "机型、品牌或别名",
    deleting: "它的适配关系也会一起删除。",
    hints: { 机型: "添加后不能改，其他叫法请写进别名", 别名: "顾客的其他叫法，一行一个" },
  },
  fit: {
    name: "适配关系",
    tab: "适配",
    about: "哪件商品能用在哪个机型上。助手只按这里的记录回答，不会猜。",
    searchBy: "商品名称、编码或机型",
    deleting: "",
    hints: { 机型: "从已登记的机型里选", 说明: "顾客会看到。选“有条件”时，请写清条件" },
  },
  policies: {
    name: "店铺政策",
    tab: "政策",
    about: "发货、运费、退换、发票等问题的标准答案。",
    searchBy: "问题或答案里的字",
    deleting: "",
    hints: { 问题: "照顾客的问法写，如“多久发货？”" },
  },
  knowledge: {
    name: "知识",
    tab: "知识",
    about: "说明书、保修条款、常见问题等，可以只适用于某些商品、某个分类或某段时间。店铺政策也在其中。",
    searchBy: "标题、内容、编码或分类",
    deleting: "",
    hints: {
      标题: "顾客会看到，作为回答的来源",
      内容: "长文会按小标题和段落分开查找；小标题单独一行，前面加 #",
      商品编码: "一行一个。和分类都不填，就适用于全店",
      分类: "一行一个，和商品的分类写法一致",
      开始: "留空表示立即生效",
      结束: "留空表示一直有效",
    },
    sections: { 适用范围: ["商品编码", "分类", "开始", "结束"] },
  },
  promotions: {
    name: "优惠活动",
    tab: "优惠",
    about: "助手用它们算到手价。这里只是告诉助手，真正的优惠仍要在您的店铺后台设置，两边请保持一致。",
    searchBy: "名称、券码、编码或分类",
    deleting: "",
    hints: {
      名称: "顾客会看到，如“全场满300减30”",
      门槛: "活动商品合计满多少元；留空表示没有门槛",
      优惠: "减多少元；折扣填几折，如 8.5；赠品和包邮留空",
      可叠加: "选“是”的活动可以一起用；选“否”的只能单独用",
      券码: "会告诉每一位顾客，专属券请不要填在这里",
      说明: "顾客会看到，如赠品是什么、在哪里领券",
      商品编码: "一行一个。和分类都不填，就适用于全店",
      分类: "一行一个，和商品的分类写法一致",
      开始: "留空表示立即开始",
      结束: "留空表示一直有效",
    },
    sections: { 适用范围: ["商品编码", "分类", "开始", "结束"] },
  },
  orders: {
    name: "订单",
    tab: "订单",
    about: "顾客查询时看到的订单。在这里修改，不会改动电商平台上的订单。",
    searchBy: "单号、收货人、手机号或商品",
    deleting: "删除后，顾客就查不到它了。",
    hints: {
      顾客编号: "顾客在您网站上的编号，登录后能直接看到这笔订单",
      手机号: "顾客凭订单号和手机号后四位查询",
      实付金额: "单位是元",
      物流轨迹: "一行一条，如“2026-01-02 10:00 已揽收”",
    },
    sections: {
      收货信息: ["收货人", "手机号", "收货地址"],
      物流: ["物流公司", "物流单号", "发货时间", "预计送达", "签收时间", "物流轨迹"],
    },
    rows: { title: "商品明细", about: "只填商品编码时，名称会从商品列表里补上。", add: "添加一件商品" },
  },
  synonyms: {
    name: "同义词",
    tab: "同义词",
    about: "顾客的说法和商品名称不一样时，让搜索也能找到。",
    searchBy: "顾客的说法或店里的叫法",
    deleting: "",
    hints: { 店里的叫法: "商品名称或分类里用的词" },
  },
};

/** The importer speaks of columns and imports; a form has fields, and saves. */
export function inFormWords(message: string): string {
  return message
    .replaceAll("」列：", "」：")
    .replaceAll("请先导入", "请先添加")
    .replaceAll("两列是否", "是否")
    .replaceAll("导入。", "保存。");
}

const LONGEST_LOGGED = 30;

/** For the audit log, which outlives erasure and so gets none of an order's values but its state. */
export function describeChanges(kind: RecordKind, headers: string[], before: Draft, after: Draft): string {
  return headers
    .map((header) => {
      const texts = [before, after].map((draft) => draft[header] || "空");
      const secret = kind === "orders" && header !== "订单状态";
      return secret || texts.some(({ length }) => length > LONGEST_LOGGED)
        ? header
        : `${header} ${texts.join(" → ")}`;
    })
    .join("；");
}
