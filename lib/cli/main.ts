import { Argument, Command } from "commander";

// Each command loads its code only when it runs, so that the others start quickly.
const program = new Command("daogou").description("Daogou 导购：可自行部署的中文购物助手");

program
  .command("serve")
  .description("启动服务")
  .option("--dev", "开发模式：页面改动即时生效")
  .action(async (options) => (await import("./commands/serve")).serve(options));

program
  .command("doctor")
  .description("检查模型、技能和工具，并给出解决办法")
  .option("--json", "以 JSON 输出")
  .action(async (options) => (await import("./commands/doctor")).doctor(options));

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
