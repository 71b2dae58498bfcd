import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { Badge, Card } from "@/app/admin/_ui/page-parts";
import { resolveBriefing } from "@/lib/agent/briefing";
import { ALL_TOOLS } from "@/lib/agent/tools/all-tools";
import { TOOLSET_LABELS } from "@/lib/owner/console/settings/sections";
import { requireAccount } from "@/lib/server/console-access";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";
import { ItemRow } from "../_parts/item-row";
import { SectionCard } from "../_parts/section-card";
import { SettingsHeader } from "../_parts/settings-header";
import { switchSkill } from "../actions";

export const metadata = { title: "技能和工具" };

export default async function SkillsPage(): Promise<ReactNode> {
  await requireAccount("owner");
  const runtime = getRuntime();
  const snapshot = runtime.config.current();
  const [model] = runtime.models.profiles(snapshot, "chat");
  const { skills, hiddenTools } = await resolveBriefing(
    shopOf(runtime),
    snapshot,
    "widget",
    model?.contextWindow,
  );
  const unusable = ALL_TOOLS.flatMap(({ name, toolset }) => {
    const reason = hiddenTools.find((hidden) => hidden.name === name)?.reason;
    return reason && snapshot.config.toolsets.includes(toolset)
      ? `${TOOLSET_LABELS[toolset]}（${name}）：${reason}`
      : [];
  });
  return (
    <>
      <SettingsHeader current="技能" />
      <SectionCard id="toolsets">
        {unusable.length > 0 && (
          <>
            <p className="font-medium">已开启，但现在还用不上</p>
            <ul className="list-disc pl-5 leading-6 text-stone-600">
              {unusable.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          </>
        )}
      </SectionCard>
      <Card
        title="技能"
        description="技能是教模型处理某类问题的说明，基础模式用不到。自己写的技能放在数据文件夹的 skills 里。"
        flush
      >
        <ul>
          {skills.map(({ name, description, file, source, loaded, exposed, reason }) => {
            const off = snapshot.config.skills.disabled.includes(name);
            return (
              <ItemRow
                key={source + file}
                title={
                  <>
                    {name}
                    <Badge>{source === "home" ? "自己的" : "内置"}</Badge>
                    <Badge tone={exposed ? "good" : loaded ? "warning" : "bad"}>
                      {exposed ? "生效中" : "未生效"}
                    </Badge>
                  </>
                }
                actions={
                  loaded && (
                    <ActionForm action={switchSkill} values={{ name, on: `${off}` }}>
                      <Button>{off ? "启用" : "停用"}</Button>
                    </ActionForm>
                  )
                }
              >
                <p>{description || file}</p>
                {reason && <p className="text-amber-900">{reason}</p>}
              </ItemRow>
            );
          })}
        </ul>
      </Card>
    </>
  );
}
