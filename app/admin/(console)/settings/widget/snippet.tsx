"use client";
import { type ReactNode, useEffect, useState } from "react";
import { Notice } from "@/app/admin/_ui/page-parts";
import { CopyBox } from "../_parts/copy-box";

export function Snippet({ publicUrl }: { publicUrl?: string }): ReactNode {
  // Behind a proxy, only the browser knows the address that it used.
  const [opened, setOpened] = useState("");
  useEffect(() => setOpened(location.origin), []);
  const origin = publicUrl ? new URL(publicUrl).origin : opened;
  return (
    <>
      {/\/\/(localhost|127\.[\d.]+|\[::1\]|(10|192\.168)\.[\d.]+)(:|$)/.test(origin) && (
        <Notice tone="warning">下面是本机或内网的地址，顾客打不开。上线前请填好“导购服务的公开网址”。</Notice>
      )}
      <CopyBox
        label="嵌入代码"
        text={`<script src="${origin}/widget.js" async></script>`}
        hint="粘贴到网站每个页面的 </body> 前面，或者建站平台的“自定义代码”里。以后改外观不用重新粘贴。"
      />
      <CopyBox
        label="整页聊天链接"
        text={`${origin}/chat`}
        hint="没有网站也能用：放进公众号菜单，或者直接发给顾客。"
      />
    </>
  );
}
