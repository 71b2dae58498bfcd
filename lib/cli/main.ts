import { Command } from "commander";

// Each command loads its code only when it runs, so that the others start quickly.
const program = new Command("daogou").description("Daogou 导购：可自行部署的中文购物助手");

program
  .command("serve")
  .description("启动服务")
  .option("--dev", "开发模式：页面改动即时生效")
  .action(async (options) => (await import("./commands/serve")).serve(options));

program
  .command("reset-password")
  .description("为后台账号生成新密码")
  .argument("[username]", "登录名；不填则重置店主的密码")
  .action(async (username) => (await import("./commands/reset-password")).resetPassword(username));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
