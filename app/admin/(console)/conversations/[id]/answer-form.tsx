"use client";
import { type ReactNode, useState } from "react";
import { Disclosure, Notice } from "@/app/admin/_ui/page-parts";
import type { AnswerChoices } from "@/lib/owner/console/answers";
import type { ActionResult } from "@/lib/owner/console/forms";
import { MessageView } from "@/lib/widget/messages/message-view";
import { ActionForm } from "../../../_ui/action-form";
import { Button, TextLink } from "../../../_ui/button";
import { Checkbox, SelectField, TextArea, TextField } from "../../../_ui/fields";
import { retryQuestion, writeAnswer } from "../../fixes/actions";

type Retry = Awaited<ReturnType<typeof retryQuestion>> | "asking" | "lost";

function RetryResult({ retry }: { retry: Retry }): ReactNode {
  if (retry === "asking") return <Notice>正在把这个问题再问一遍…</Notice>;
  if (retry === "lost")
    return <Notice tone="warning">答案已经保存，但没能再问一遍。可以稍后到“试用”里运行检查。</Notice>;
  return (
    <>
      <Notice tone={retry.cites ? "good" : "warning"}>
        {retry.cites
          ? "再问了一遍，助手用上了您的答案："
          : "再问了一遍，助手没有引用您的答案。请看看下面的回答，必要时把问题写得更完整，或换一个适用范围。"}
      </Notice>
      <div className="rounded-xl bg-stone-100 p-3">
        <MessageView message={retry.message} />
      </div>
    </>
  );
}

export function AnswerForm({ question, product, sources }: { question: string } & AnswerChoices): ReactNode {
  const [replaces, setReplaces] = useState("");
  const [retry, setRetry] = useState<Retry>();

  async function save(form: FormData): Promise<ActionResult> {
    const result = await writeAnswer(form);
    if (!result.title) return result;
    setRetry("asking");
    const asked = { question: String(form.get("question")), sku: product?.sku, title: result.title };
    retryQuestion(asked).then(setRetry, () => setRetry("lost"));
    return result;
  }

  return (
    <Disclosure summary={<span className="font-medium text-accent">写下正确答案</span>}>
      <ActionForm action={save} values={{ sku: product?.sku, replaces }}>
        {sources.map(({ title, text, scope, key, path }) => (
          <div key={title} className="space-y-1 rounded-lg bg-stone-50 p-3">
            <p className="font-medium wrap-anywhere">{`这条回答引用了“${title}”（${scope}）`}</p>
            <p className="max-h-32 overflow-y-auto whitespace-pre-wrap text-stone-600">{text}</p>
            {key ? (
              <Checkbox
                label="它写错了，用下面的答案替换它的全部内容"
                checked={replaces === JSON.stringify(key)}
                onChange={({ target }) => setReplaces(target.checked ? JSON.stringify(key) : "")}
              />
            ) : (
              <TextLink href={path}>去修改原文</TextLink>
            )}
          </div>
        ))}
        <TextField
          label="问题"
          name="question"
          defaultValue={question}
          hint="其他顾客也会看到，请写成一句完整的问题"
          required
        />
        <TextArea label="正确答案" name="answer" rows={3} required />
        {!replaces && (
          <SelectField label="适用范围" name="scope">
            {product && <option value="product">{`只限这款商品：${product.title.slice(0, 30)}`}</option>}
            {product?.category && <option value="category">{`这个分类：${product.category}`}</option>}
            <option value="shop">全店</option>
          </SelectField>
        )}
        <Button variant="primary">保存并再问一遍</Button>
        <div aria-live="polite" className="space-y-2 empty:hidden">
          {retry && <RetryResult retry={retry} />}
        </div>
      </ActionForm>
    </Disclosure>
  );
}
