import { Argument, Command, Option } from "commander";
import { KINDS } from "@/lib/importing/types";
import { SPLITS, SYSTEMS } from "@/lib/owner/evaluation/types";

const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

// Each command loads its code only when it runs, so that the others start quickly.
const program = new Command("daogou").description("Daogou 导购：可自行部署的中文购物助手");

program
  .command("serve")
  .description("启动服务")
  .option("--dev", "开发模式：页面改动即时生效")
  .action(async (options) => (await import("./commands/serve")).serve(options));

program
  .command("import")
  .description(
    "导入 CSV、TSV、XLSX 或 JSON 文件；店铺政策也可以是 Markdown，知识还可以是 PDF、Word、网页或文本",
  )
  .addArgument(new Argument("<kind>", "数据的种类").choices(KINDS))
  .argument("<file>", "要导入的文件；知识也可以是网址")
  .option("--json", "以 JSON 输出结果")
  .option("--dry-run", "只检查，不写入")
  .option("--skip-invalid", "跳过有问题的行，导入其余的")
  .option("--whole-catalog", "文件是完整的商品目录：不在其中的商品会下架")
  .option("--replace-attributes", "文件里有这些商品的全部属性：不在其中的属性会去掉")
  .option("--accept-mapping", "表头不是标准列名时，采用建议的对应关系")
  .option("--map <列名=标准列名>", "修改一列的对应关系，可写多次", repeatable)
  .option("--title <标题>", "知识文档的标题；不填则用文件名或网页标题")
  .option("--sku <商品编码>", "知识文档只适用于这件商品，可写多次", repeatable)
  .option("--category <分类>", "知识文档只适用于这个分类，可写多次", repeatable)
  .option("--allow-private", "允许读取本机或内网的网址")
  .action(async (kind, file, flags) => (await import("./commands/import")).importCommand(kind, file, flags));

program
  .command("export")
  .description("把一种数据以标准 CSV 写到标准输出")
  .addArgument(new Argument("<kind>", "数据的种类").choices(KINDS))
  .action(async (kind) => (await import("./commands/export")).exportCommand(kind));

program
  .command("sync")
  .description("立即同步数据来源：定时文件、WooCommerce 或 Shopify")
  .argument("[name]", "来源的名称；不填则同步所有没有暂停的")
  .option("--json", "以 JSON 输出结果")
  .option("--full", "全部重新读取，而不是只读有变化的")
  .option("--dry-run", "只检查，不写入")
  .option("--allow-delisting", "同意下架超过五分之一的商品")
  .action(async (name, flags) => (await import("./commands/sync")).sync(name, flags));

program
  .command("doctor")
  .description("检查模型、技能和工具，并给出解决办法")
  .option("--json", "以 JSON 输出")
  .action(async (options) => (await import("./commands/doctor")).doctor(options));

program
  .command("eval")
  .description("用内置的或您自己写的购物对话评测模型，或运行已保存的检查")
  .argument("[folder]", "放着您自己的对话和商品文件的文件夹；不填则用内置的对话")
  .option("--model <name>", "config.yaml 里的模型名；不填则用默认模型")
  .addOption(
    new Option("--system <system>", "plain 是作对照的普通工具循环，basic 是基础模式").choices(SYSTEMS),
  )
  .addOption(new Option("--split <split>", "只运行调试集或保留集").choices(SPLITS))
  .option("--only <names...>", "只运行这些主题、店铺或对话，如 fit orders-01")
  .option("--repeat <k>", "每段对话运行 k 次，并给出 pass^k", "1")
  .option("--parallel <n>", "同时进行 n 段对话，适合云端模型", "1")
  .addOption(new Option("--saved", "在您自己的店铺上运行已保存的检查").conflicts(["split", "only"]))
  .option("--reveal", "也列出保留集里每段对话的结果")
  .option("--fresh", "不接着上次中断的评测，从头开始")
  .option("--json", "以 JSON 输出")
  .action(async (folder, flags) => (await import("./commands/eval")).evalCommand(folder, flags));

program
  .command("reset-password")
  .description("为后台账号生成新密码")
  .argument("[username]", "登录名；不填则重置店主的密码")
  .action(async (username) => (await import("./commands/reset-password")).resetPassword(username));

program
  .command("backup")
  .description("把数据、配置和密钥备份成一个文件，服务运行时也可以")
  .argument("[target]", "文件或文件夹；不填则存到数据目录的 backups 里")
  .action(async (target) => (await import("./commands/backup")).backup(target));

program
  .command("restore")
  .description("检查一个备份并用它恢复；请先停止服务")
  .argument("<file>", "备份文件")
  .action(async (file) => (await import("./commands/backup")).restore(file));

program
  .command("shopper")
  .description("导出或删除一位顾客的全部数据")
  .addArgument(new Argument("<action>").choices(["export", "erase"]))
  .option("--customer <id>", "顾客编号")
  .option("--conversation <id>", "这位顾客任意一个对话的编号")
  .action(async (action, options) => (await import("./commands/shopper")).shopper(action, options));

program
  .command("keys")
  .description("管理同步接口和 MCP 的密钥")
  .addArgument(new Argument("<action>").choices(["create", "list", "revoke"]))
  .argument("[name]", "create：密钥的用途；revoke：密钥的编号")
  .action(async (action, name) => (await import("./commands/keys")).keys(action, name));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
