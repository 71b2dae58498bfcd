import { describeProblem } from "@/lib/config/parse-config";
import type { ConfigProblem } from "@/lib/config/types";
import { SUGGESTED_MODEL } from "@/lib/models/ollama/discover";

/** What `daogou serve` prints for the owner. */
export const WORDING = {
  missingBuild: "还没有构建好页面，无法启动。请在程序所在的文件夹里运行 npm start（或 npm run build）。",
  homeInUse: (home: string): string =>
    `已经有一个导购在使用 ${home}。请先停止它；要另开一家店，请用环境变量 DAOGOU_HOME 换一个文件夹。`,
  badPort: (given: string): string => `PORT 应为 0 到 65535 之间的整数，现在是“${given}”。`,
  cannotListen(code: string | undefined, host: string, port: number): string {
    const choosePort = `请用环境变量 PORT 换一个端口，例如 PORT=${port === 3001 ? 3002 : 3001}。`;
    if (code === "EADDRINUSE")
      return `端口 ${port} 已被占用，可能已经有一个导购在运行。如果不是，${choosePort}`;
    if (code === "EACCES") return `没有权限使用端口 ${port}。${choosePort}`;
    return `无法在 ${host} 上提供服务（${code}）。请检查环境变量 HOST：只给本机用填 127.0.0.1，给其他设备用填 0.0.0.0。`;
  },

  demoLoaded: "已载入演示店铺（品牌、商品和订单均为虚构）。",
  filesUnused:
    "注意：PostgreSQL 里原本是空的，数据目录里的 shop.db 和 chat.db 没有被使用。搬过去的办法见 docs/deploying.md。",
  badNotice: (given: string): string => `DAOGOU_DRAIN_SECONDS 应为 0 到 20 之间的数，现在是“${given}”。`,
  addresses: (origin: string, setupPath: string | null): string =>
    [
      `店铺：${origin}/`,
      `后台：${origin}/admin`,
      ...(setupPath ? [`首次使用，请打开这个一次性链接创建店主账号：${origin}${setupPath}`] : []),
    ].join("\n"),

  models: ([first, ...fallbacks]: string[]): string =>
    `模型：${first}${fallbacks.length > 0 ? `；备用：${fallbacks.join("、")}` : ""}`,
  noModel: (why: string, missingKeys: string[], home: string): string =>
    [
      `模型：${why}，现在以基础模式运行（能查商品、订单和店铺政策，但不会自由对话）。`,
      ...missingKeys.map((name) => `  缺少密钥：请在 .env 里写上 ${name}=您的密钥`),
      `  用本机模型：安装 Ollama 后运行 ollama pull ${SUGGESTED_MODEL}`,
      "  用云端模型：在后台的设置里选择服务商并粘贴 API 密钥，或写进 config.yaml 和 .env",
      `  这两个文件在 ${home}，改动后无需重启。`,
    ].join("\n"),
  noneFound: "没有找到可用的模型",
  noneConfigured: "config.yaml 里写着 models: {}（删掉这一行就会自动查找本机的 Ollama）",

  problems: (problems: ConfigProblem[]): string =>
    [
      "配置有误，改好之前这些文件的改动不会生效：",
      ...problems.map((problem) => `  ${describeProblem(problem)}`),
    ].join("\n"),
  problemsMended: "配置已改好，现已生效。",

  stopping: (replies: number): string =>
    replies > 0 ? `正在停止：等 ${replies} 条回复写完（再按一次 Ctrl+C 可立即停止）…` : "正在停止…",
};
