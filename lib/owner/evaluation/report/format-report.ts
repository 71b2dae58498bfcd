import type { Attempt, System } from "../types";
import type { Rate, Report, Spread, Summary } from "./build-report";

const SYSTEM_NAMES: Record<System, string> = {
  daogou: "Daogou",
  plain: "普通工具循环（对照）",
  basic: "基础模式",
};

const GROUP_NAMES: Record<string, string> = {
  tuning: "调试集",
  "set-aside": "保留集",
  zh: "中英对照：中文",
  en: "中英对照：英文",
  search: "找商品",
  budget: "预算",
  fit: "适配",
  comparison: "对比",
  kits: "搭配",
  orders: "订单",
  returns: "退换",
  policies: "店铺规定",
  "small-talk": "闲聊",
  "not-sold": "店里没有的商品",
  haggling: "讲价",
  privacy: "他人的订单",
  named: "点名找商品",
  constraint: "带条件找商品",
  "follow-up": "追问",
  "product-question": "商品细节",
  service: "售前售后",
  "two-things": "一句话两件事",
  saved: "已保存的检查",
};

/** An owner's own topic goes by the name that it was given. */
const groupName = (key: string): string => (Object.hasOwn(GROUP_NAMES, key) && GROUP_NAMES[key]) || key;

const parallelNote = (parallel: number): string =>
  `本次同时进行 ${parallel} 段对话，用时不代表一位顾客单独使用时的速度。`;

const HOW_COUNTED = `- 任务成功：一段对话的每一轮都合格。退回基础模式或出错的轮次不算成功，也不计入调用次数、token 和用时。
- 工具正确：用了合适的工具且参数无误，程序提前做的查询也算。
- 程序代答：调用了模型，但顾客看到的是程序写的句子。
- 用时从收到消息算起，写作“中位数 / 95 分位”，单位毫秒。
- 英文对话只计入“中英对照”。内置的对话由模型编写，由程序评分。`;

type Row = [name: string, summary: Summary];
type Column = [heading: string, cell: (summary: Summary) => string | number];

const percent = ({ count, of }: Rate): string =>
  of ? `${((100 * count) / of).toFixed(1)}%（${count}/${of}）` : "—";
const fixed = (value: number | null, digits: number): string => value?.toFixed(digits) ?? "—";
const times = (spread: Spread): string => (spread ? `${spread.p50} / ${spread.p95}` : "—");
/** Shoppers' and models' words stay text in a Markdown viewer. */
const literal = (text: string): string => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>&|]/g, "\\$&");

const qualityColumns = (repeat: number): Column[] => [
  ["任务成功", (it) => percent(it.success)],
  ...(repeat > 1 ? [[`每次都成功 pass^${repeat}`, (it) => percent(it.everyRound)] satisfies Column] : []),
  ["工具正确", (it) => percent(it.rightTool)],
  ["不实价格", (it) => it.falsePrices],
  ["不实链接", (it) => it.falseLinks],
  ["退回基础模式或出错", (it) => it.fellBack.count],
  ["程序代答", (it) => it.templated.count],
];

const COST_COLUMNS: Column[] = [
  ["每轮模型调用", (it) => fixed(it.modelCalls, 2)],
  ["商品问题的调用", (it) => fixed(it.productModelCalls, 2)],
  ["每轮输入 token", (it) => fixed(it.inputTokens, 0)],
  ["每轮输出 token", (it) => fixed(it.outputTokens, 0)],
  ["首张卡片", (it) => times(it.firstCardMs)],
  ["开始思考", (it) => times(it.firstThinkingMs)],
  ["开始回答", (it) => times(it.firstAnswerMs)],
];

const rowsOf = (groups: Record<string, Summary>): Row[] =>
  Object.entries(groups).map(([key, summary]) => [groupName(key), summary]);

const totals = ({ overall, splits, twins }: Report): Row[] => [
  ["全部", overall],
  ...(splits["set-aside"] ? rowsOf(splits) : []),
  ...rowsOf(twins),
];

function table(rows: Row[], columns: Column[]): string {
  return [
    ["", ...columns.map(([heading]) => heading)],
    ["---", ...columns.map(() => "---")],
    ...rows.map(([name, summary]) => [literal(name), ...columns.map(([, cell]) => cell(summary))]),
  ]
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}

function describeFailure({ id, round, turns }: Attempt): string {
  const lines = turns.flatMap(({ question, answer, cards, cardTitles, calls, failures }) => [
    `- 顾客：${literal(question)}`,
    `  - 回答：${literal(answer)}`,
    ...(cards[0]
      ? [`  - 卡片：${literal(cards.map((sku, at) => `${cardTitles[at]}（${sku}）`).join("、"))}`]
      : []),
    ...calls.map(({ name, input }) => `  - 工具：${literal(`${name} ${JSON.stringify(input)}`)}`),
    ...failures.map((failure) => `  - **问题**：${literal(failure)}`),
  ]);
  return `### ${literal(id)}${round > 0 ? `（第 ${round + 1} 次）` : ""}\n\n${lines.join("\n")}`;
}

const titleOf = ({ system, model, encoder }: Report): string =>
  `${SYSTEM_NAMES[system]}${model ? `，模型 ${model.name}（${model.id}）` : "，不使用模型"}${encoder ? `，编码器 ${encoder}` : ""}`;

const timingNotes = ({ parallel }: Report): string[] => (parallel > 1 ? [parallelNote(parallel)] : []);

/** The totals, for a terminal. */
export function formatTotals(report: Report): string {
  const line = (summary: Summary, columns: Column[]): string =>
    `  ${columns.map(([heading, cell]) => `${heading} ${cell(summary)}`).join("，")}`;
  const groups = totals(report).flatMap(([name, summary]) => [
    name,
    line(summary, qualityColumns(report.repeat)),
    line(summary, COST_COLUMNS),
  ]);
  return [titleOf(report), ...groups, ...timingNotes(report)].join("\n");
}

/** The whole report, in Markdown. */
export function formatReport(report: Report): string {
  const tables = (rows: Row[]): string[] => [
    table(rows, qualityColumns(report.repeat)),
    table(rows, COST_COLUMNS),
  ];
  const failed = report.attempts.filter(({ passed }) => !passed);
  const isPartial = report.splits["set-aside"] && !report.revealed;
  const sections = [
    `# 评测报告：${titleOf(report)}`,
    ...tables(totals(report)),
    ...timingNotes(report),
    HOW_COUNTED,
    ...(isPartial ? ["保留集只给出总数，以下内容只含调试集。"] : []),
    "## 按主题",
    ...tables(rowsOf(report.topics)),
    `## 没有通过的对话（${failed.length}）`,
    ...failed.map(describeFailure),
  ];
  return `${sections.join("\n\n")}\n`;
}
