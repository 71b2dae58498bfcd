import { Command } from "commander";

// Each command loads its code only when it runs, so that the others start quickly.
const program = new Command("daogou").description("Daogou 导购：可自行部署的中文购物助手");

program
  .command("serve")
  .description("启动服务")
  .option("--dev", "开发模式：页面改动即时生效")
  .action(async (options) => (await import("./commands/serve")).serve(options));

try {
  await program.parseAsync();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
