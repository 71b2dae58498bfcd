import type { LanguageModelV3FunctionTool } from "@ai-sdk/provider";
import { z } from "zod";
import { type ShopContents, shopContents } from "@/db/shop/shop-meta";
import type { ConfigSnapshot } from "@/lib/config/types";
import type { ModelUse } from "@/lib/models/resolve-model";
import type { ModelProfile } from "@/lib/models/types";
import type { Shop } from "@/lib/shop/shop";
import { outlineOf, systemPromptFor } from "./context/system-prompt";
import type { Skill } from "./skills/parse-skill";
import { commandOf, resolveSkills, type SkillStatus } from "./skills/resolve-skills";
import { ALL_TOOLS } from "./tools/all-tools";
import { loadSkillTool } from "./tools/load-skill";
import type { Tool } from "./tools/tool";
import type { Environment, Turn } from "./types";

/** Below this window a model gets only the core tools, no skills and a short memory. */
export const SMALL_WINDOW = 8000;

const MISSING: Partial<Record<keyof ShopContents, string>> = {
  products: "商品",
  devices: "机型",
  fit: "适配",
  mounts: "商品接口",
  policies: "店铺说明",
  orders: "订单",
};

/** What a model is given. It is the same for every shopper, so the model server's prefix cache holds. */
export interface Briefing {
  systemPrompt: string;
  tools: LanguageModelV3FunctionTool[];
  hiddenTools: { name: string; reason: string }[];
  skills: SkillStatus[];
  exposedSkills: Skill[];
  commands: { name: string; description: string }[];
  small: boolean;
}

/** Why a tool cannot work in this shop, whatever the model. */
export function whyUnusable(
  tool: Pick<Tool, "toolset" | "needs">,
  snapshot: ConfigSnapshot,
  contents: ShopContents,
): string | undefined {
  if (!snapshot.config.toolsets.includes(tool.toolset)) return `工具集 ${tool.toolset} 未启用`;
  const missing = tool.needs?.find((kind) => !contents[kind]);
  return missing && `店里还没有${MISSING[missing]}数据`;
}

async function declare(tool: Tool, shop: Shop): Promise<LanguageModelV3FunctionTool> {
  const { name, description, input } = { ...tool, ...(await tool.declared?.(shop)) };
  // Bounds are enforced on the call; in the schema they cost tokens, and Ollama drops them.
  const unneeded = new Set([
    "$schema",
    "minLength",
    "maxLength",
    "minimum",
    "maximum",
    "minItems",
    "maxItems",
  ]);
  const schema = JSON.stringify(z.toJSONSchema(input, { io: "input" }), (key, value) =>
    unneeded.has(key) || value === "" ? undefined : value,
  );
  return { type: "function", name, description, inputSchema: JSON.parse(schema) };
}

/** The one answer to "what is on offer?", for the prompt, the slash menu and the doctor. */
export async function resolveBriefing(
  shop: Shop,
  snapshot: ConfigSnapshot,
  environment: Environment,
  contextWindow?: number,
): Promise<Briefing> {
  const small = contextWindow !== undefined && contextWindow < SMALL_WINDOW;
  const contents = await shopContents(shop.db);
  return shop.db.learned(
    `briefing:${snapshot.version}:${environment}:${small}:${contents.orders}`,
    async () => {
      const reasons = new Map(
        ALL_TOOLS.map((tool) => [
          tool,
          whyUnusable(tool, snapshot, contents) ?? (small && !tool.core ? "模型的窗口小于 8K" : undefined),
        ]),
      );
      const namesOf = (hidden: boolean): string[] =>
        ALL_TOOLS.filter((tool) => !!reasons.get(tool) === hidden).map(({ name }) => name);
      const { exposed, statuses } = resolveSkills({
        snapshot,
        environment,
        offeredTools: namesOf(false),
        hiddenTools: namesOf(true),
        barred: reasons.get(loadSkillTool),
      });
      if (exposed.length === 0) reasons.set(loadSkillTool, reasons.get(loadSkillTool) ?? "没有可用的技能");

      const tools = await Promise.all(
        ALL_TOOLS.filter((tool) => !reasons.get(tool)).map((tool) => declare(tool, shop)),
      );
      return {
        systemPrompt: systemPromptFor(
          snapshot.config.shop,
          await outlineOf(shop, namesOf(false), small),
          exposed,
        ),
        tools,
        hiddenTools: [...reasons].flatMap(([{ name }, reason]) => (reason ? { name, reason } : [])),
        skills: statuses,
        exposedSkills: exposed,
        commands: [
          { name: "new", description: "开始新对话" },
          ...exposed.flatMap((skill) => {
            const name = commandOf(skill);
            return name ? { name, description: skill.description } : [];
          }),
        ],
        small,
      };
    },
  );
}

/** The models that may answer a turn, in order. None means basic mode. */
export function modelsFor({ models, snapshot, model }: Pick<Turn, "models" | "snapshot" | "model">): {
  use: ModelUse;
  profiles: ModelProfile[];
} {
  const use = model ? { name: model } : "chat";
  return { use, profiles: model === null ? [] : models.profiles(snapshot, use) };
}
