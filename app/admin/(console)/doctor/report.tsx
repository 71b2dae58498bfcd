import { Fragment, type ReactNode } from "react";
import { Badge, Card, Disclosure, Notice } from "@/app/admin/_ui/page-parts";
import { formatCount } from "@/lib/owner/console/wording";
import { describeModel } from "@/lib/owner/doctor/format-report";
import type { DoctorReport } from "@/lib/owner/doctor/types";
import { ItemRow } from "../settings/_parts/item-row";

function Facts({ lines }: { lines: [label: string, text: string][] }): ReactNode {
  return (
    <dl className="grid grid-cols-[fit-content(45%)_1fr] gap-x-4 gap-y-1 leading-6">
      {lines.map(([label, text]) => (
        <Fragment key={label + text}>
          <dt className="text-stone-500">{label}</dt>
          <dd>{text}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

export function Report({ report, probed }: { report: DoctorReport; probed?: boolean }): ReactNode {
  const { mode, findings, models, skills, tools, tokensToday } = report;
  const verdict = probed ? "模型可以回答顾客。" : "模型已经配置好，还没有实测。";
  const tone = probed ? "good" : "neutral";
  return (
    <>
      <Notice tone={report.ok ? (mode === "model" ? tone : "warning") : "bad"}>
        {mode === "model" ? verdict : "没有可用的模型，顾客得到的是基础模式的回答。"}
        {findings.length > 0 ? `发现 ${findings.length} 个问题。` : "没有发现配置问题。"}
      </Notice>
      {findings.length > 0 && (
        <Card title="问题和解决办法" flush>
          <ul>
            {findings.map(({ level, subject, message, remedy }) => (
              <ItemRow
                key={subject + message}
                title={
                  <>
                    <Badge tone={level === "error" ? "bad" : "warning"}>
                      {level === "error" ? "故障" : "提醒"}
                    </Badge>
                    {subject}
                  </>
                }
              >
                <p className="text-stone-900">{message}</p>
                <p>解决办法：{remedy}</p>
              </ItemRow>
            ))}
          </ul>
        </Card>
      )}
      {models.map((model) => (
        <Card key={model.name} title={`模型 ${model.name}`}>
          <Facts lines={describeModel(model)} />
        </Card>
      ))}
      <Card
        title="技能"
        description={`共 ${skills.length} 个，提供给模型 ${skills.filter(({ exposed }) => exposed).length} 个`}
      >
        <Facts lines={skills.map(({ name, reason }) => [name, reason ?? "生效中"])} />
      </Card>
      <Card title="工具" description={`提供给模型 ${tools.count} 个，约 ${tools.tokens} token`}>
        {tools.offered.map(({ name, description, inputSchema, tokens }) => (
          <Disclosure key={name} summary={`${name}（约 ${tokens} token）`}>
            <p className="pl-5 leading-6">{description}</p>
            <p className="pb-2 pl-5 font-mono text-xs text-stone-600">{JSON.stringify(inputSchema)}</p>
          </Disclosure>
        ))}
        <Facts lines={tools.hidden.map(({ name, reason }) => [name, `未提供：${reason}`])} />
      </Card>
      <p className="text-xs text-stone-600">
        今天已用 {formatCount(tokensToday.spent)} / {formatCount(tokensToday.limit)} token · 配置版本{" "}
        {report.configVersion}
        {report.discovery && ` · 在 ${report.discovery} 自动查找 Ollama`}
      </p>
    </>
  );
}
