import type { ReactNode } from "react";
import { PageHeader } from "@/app/admin/_ui/page-parts";
import { listOpenHandoffs } from "@/db/console/inbox";
import { conversationPath } from "@/lib/owner/console/links";
import type { PageProps } from "@/lib/owner/console/paging";
import { readPulse } from "@/lib/owner/console/pulse";
import { getRuntime } from "@/lib/server/runtime/runtime";
import { shopOf } from "@/lib/shop/shop";
import { ActionForm } from "../../../_ui/action-form";
import { Button, TextLink } from "../../../_ui/button";
import { RefreshWithPulse } from "../../_shell/pulse";
import { loadReview } from "../../_transcript/load-review";
import { RevealButton } from "../../_transcript/reveal-button";
import { Said } from "../../_transcript/said";
import { handBackConversation, replyToShopper, takeOverConversation } from "../actions";
import { ReplyBox } from "./reply-box";

export const metadata = { title: "接待顾客" };

export default async function ServePage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const { db, settings } = shopOf(getRuntime());
  const { summary, messages, masked, subject, account } = await loadReview("/admin/inbox", (await params).id);
  const { id } = summary;
  const handoff = (await listOpenHandoffs(db)).find(({ conversationId }) => conversationId === id);
  const holder = handoff?.state === "active" ? handoff.staffName : null;
  const status = holder
    ? `${holder} 接待中，助手不会插话。`
    : handoff
      ? "顾客在等人工。"
      : "现在由助手回答，回复即接管。";
  const description = (
    <>
      {status}
      <TextLink href={conversationPath(id)}>查看回答过程</TextLink>
    </>
  );
  return (
    <div className="mx-auto flex h-[calc(100dvh-8.5rem)] min-h-96 max-w-3xl flex-col gap-3 max-md:-mb-10 md:h-[calc(100dvh-4rem)]">
      <RefreshWithPulse version={(await readPulse(db)).version} />
      <PageHeader title="接待顾客" description={description}>
        {masked && <RevealButton subject={subject} conversationId={id} />}
        {holder !== account.name && (
          <ActionForm action={takeOverConversation} values={{ id }} className="">
            <Button variant="primary">接管</Button>
          </ActionForm>
        )}
        {handoff && (
          <ActionForm action={handBackConversation} values={{ id }} className="">
            <Button>交还给助手</Button>
          </ActionForm>
        )}
      </PageHeader>
      {/* A reversed column starts at its end and stays there as messages arrive, unless scrolled up. */}
      <div className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto rounded-xl border border-stone-200 bg-stone-100">
        <div role="log" aria-label="对话内容" className="mb-auto space-y-4 p-3 md:p-5">
          {messages.map((entry) => (
            <Said key={entry.message.id} entry={entry} timeZone={settings.timeZone} />
          ))}
        </div>
      </div>
      <ActionForm
        action={replyToShopper}
        values={{ id }}
        sends="text"
        className="flex flex-wrap items-end gap-2"
      >
        <ReplyBox />
        <Button variant="primary">发送</Button>
      </ActionForm>
    </div>
  );
}
