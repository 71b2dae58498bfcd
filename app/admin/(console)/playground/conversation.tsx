"use client";
import { type ReactNode, useEffect, useRef, useState, useTransition } from "react";
import { Card, Notice } from "@/app/admin/_ui/page-parts";
import type { Answered } from "@/lib/owner/evaluation/playground";
import { MessageView } from "@/lib/widget/messages/message-view";
import { Button } from "../../_ui/button";
import { TextField } from "../../_ui/fields";
import { tryQuestion } from "./actions";
import { TracedReply } from "./traced-reply";
import { unreachable } from "./unreachable";

interface Props {
  model: string | null;
  sku: string;
  starters: string[];
  onRestart(): void;
}

function Asked({ text }: { text: string }): ReactNode {
  const metadata = { author: "shopper", status: "complete", createdAt: 0 } as const;
  return (
    <div className="lg:w-6/11 lg:pr-3">
      <MessageView message={{ id: "asked", role: "user", metadata, parts: [{ type: "text", text }] }} />
    </div>
  );
}

export function Conversation({ model, sku, starters, onRestart }: Props): ReactNode {
  const [turns, setTurns] = useState<(Answered & { text: string })[]>([]);
  const [draft, setDraft] = useState("");
  const [asked, setAsked] = useState("");
  const [error, setError] = useState("");
  const [pending, startTransition] = useTransition();
  const form = useRef<HTMLFormElement>(null);

  useEffect(() => {
    if (pending || turns[0]) form.current?.scrollIntoView({ block: "nearest" });
  }, [pending, turns]);

  function ask(text: string): void {
    if (pending || !text.trim()) return;
    setAsked(text);
    setDraft("");
    setError("");
    startTransition(async () => {
      const answer = await tryQuestion({ model, trialId: turns[0]?.trialId, text, sku }).catch(unreachable);
      startTransition(() => {
        if (answer.ok) return setTurns([...turns, { ...answer, text }]);
        setError(answer.message);
        setDraft((typed) => typed || text);
      });
    });
  }

  const restart = turns[0] && (
    <Button type="button" variant="quiet" onClick={onRestart}>
      重新开始
    </Button>
  );
  return (
    <Card title="对话" description="像顾客那样提问，可以连续追问。" actions={restart} flush>
      <div role="log" className="space-y-4 bg-stone-100 p-3 md:p-5">
        {turns.map(({ text, result }, index) => (
          <div key={result.message.id} className="space-y-3">
            <Asked text={text} />
            <TracedReply result={result} onChoose={index === turns.length - 1 ? ask : undefined} />
          </div>
        ))}
        {pending && (
          <>
            <Asked text={asked} />
            <p className="animate-pulse text-stone-600">正在回答…</p>
          </>
        )}
        {!pending && !turns[0] && (
          <div className="flex flex-wrap justify-center gap-2 py-6">
            <p className="w-full text-center text-stone-600">
              {starters[0] ? "可以从这些问题开始" : "在下面输入问题"}
            </p>
            {starters.map((text) => (
              <Button key={text} type="button" className="max-w-full" onClick={() => ask(text)}>
                <span className="truncate">{text}</span>
              </Button>
            ))}
          </div>
        )}
      </div>
      <form
        ref={form}
        className="flex scroll-mb-20 flex-wrap gap-2 p-3"
        onSubmit={(event) => {
          event.preventDefault();
          ask(draft);
        }}
      >
        {error && <Notice tone="bad">{error}</Notice>}
        <TextField
          label="问题"
          hideLabel
          className="flex-1"
          placeholder="输入顾客可能问的话…"
          maxLength={2000}
          enterKeyHint="send"
          autoComplete="off"
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
        />
        <Button variant="primary" disabled={pending}>
          发送
        </Button>
      </form>
    </Card>
  );
}
