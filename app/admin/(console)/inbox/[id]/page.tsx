import { Fragment, type ReactNode } from "react";
import { Disclosure, PageHeader } from "@/app/admin/_ui/page-parts";
import { listOpenHandoffs } from "@/db/console/inbox";
import { listSavedReplies } from "@/db/console/saved-replies";
import { briefFor } from "@/lib/owner/console/handoff-brief";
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
import { handBackConversation, takeOverConversation } from "../actions";
import { ReplyBox } from "./reply-box";

export const metadata = { title: "接待顾客" };

export default async function ServePage({ params }: PageProps<{ id: string }>): Promise<ReactNode> {
  const shop = shopOf(getRuntime());
  const { db, settings } = shop;
  const { summary, messages, masked, subject, account } = await loadReview("/admin/inbox", (await params).id);
  const { id } = summary;
  const handoff = (await listOpenHandoffs(db)).find(({ conversationId }) => conversationId === id);
  const brief = await briefFor(
    shop,
    id,
    messages.map(({ message }) => message),
    handoff?.reason,
  );
  const holder = handoff?.state === "active" ? handoff.staffName : null;
  const status = holder
    ? `${holder} 接待中，助手不会插话。`
    : handoff
      ? "顾客在等人工。"
      : "现在由助手回答，回复即接管。";
  const description = (
    <>
      {status}
      <TextLink href={conversationPath(id)} className="text-accent underline">
        查看回答过程
      </TextLink>
    </>
  );
  return (
    <div className="mx-auto flex h-[calc(100dvh-8.5rem)] min-h-[38rem] max-w-3xl flex-col gap-3 max-md:-mb-10 md:h-[calc(100dvh-4rem)]">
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
      {brief[0] && (
        <section aria-label="情况摘要" className="rounded-xl border border-stone-200 bg-white px-3 py-1">
          <Disclosure summary="情况摘要" open={!holder}>
            <dl className="grid max-h-36 grid-cols-[auto_1fr] gap-x-3 gap-y-1 overflow-y-auto pb-2">
              {brief.map(({ label, lines }) => (
                <Fragment key={label}>
                  <dt className="text-stone-500">{label}</dt>
                  <dd className="whitespace-pre-wrap">{lines.join("\n")}</dd>
                </Fragment>
              ))}
            </dl>
          </Disclosure>
        </section>
      )}
      {/* A reversed column starts at its end and stays there as messages arrive, unless scrolled up. */}
      <div className="relative flex min-h-0 flex-1 flex-col-reverse overflow-y-auto rounded-xl border border-stone-200 bg-stone-100">
        <div role="log" aria-label="对话内容" className="mb-auto space-y-4 p-3 md:p-5">
          {messages.map((entry) => (
            <Said key={entry.message.id} entry={entry} timeZone={settings.timeZone} />
          ))}
        </div>
      </div>
      <ReplyBox id={id} replies={await listSavedReplies(db)} />
    </div>
  );
}
