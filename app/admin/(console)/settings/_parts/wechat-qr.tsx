"use client";
import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button, buttonClass } from "@/app/admin/_ui/button";
import { type ActionResult, failed } from "@/lib/owner/console/forms";
import { changeWechatQr } from "../actions";

const LONGEST_SIDE = 900;

/** A phone's picture is several megabytes and may say where it was taken; a redrawn copy is neither. */
async function upload(form: FormData): Promise<ActionResult> {
  const picture = await createImageBitmap(form.get("picture") as File).catch(() => undefined);
  if (!picture) return failed("打不开这张图片，请换一张 JPG 或 PNG 图片。");
  const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
  const [width, height] = [Math.ceil(picture.width * scale), Math.ceil(picture.height * scale)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0, width, height);
  form.set(
    "picture",
    (await new Promise<Blob | null>((done) => canvas.toBlob(done, "image/jpeg", 0.9))) ?? "",
  );
  return changeWechatQr(form);
}

export function WechatQr({ url }: { url?: string }): ReactNode {
  return (
    <>
      <p className="font-medium text-stone-700">客服微信二维码</p>
      {url && (
        <img
          src={url}
          alt="客服微信二维码"
          className="size-32 rounded-lg border border-stone-200 object-contain"
        />
      )}
      <div className="flex flex-wrap items-start gap-2">
        <ActionForm action={upload} clearOnSuccess>
          <label className={buttonClass("secondary", "cursor-pointer focus-within:outline-2")}>
            {url ? "换一张图片" : "上传图片"}
            <input
              type="file"
              name="picture"
              accept="image/*"
              className="sr-only"
              onChange={({ target }) => target.value && target.form?.requestSubmit()}
            />
          </label>
        </ActionForm>
        {url && (
          <ActionForm action={changeWechatQr} confirm="确定移除二维码吗？">
            <Button variant="danger">移除</Button>
          </ActionForm>
        )}
      </div>
    </>
  );
}
