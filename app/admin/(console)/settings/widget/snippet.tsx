"use client";
import type { ReactNode } from "react";
import { buttonClass } from "@/app/admin/_ui/button";
import { Disclosure, Notice } from "@/app/admin/_ui/page-parts";
import { CopyBox } from "../_parts/copy-box";
import { usePublicOrigin } from "../_parts/use-public-origin";

export function Snippet({
  publicUrl,
  shopify,
}: {
  publicUrl?: string;
  shopify: { theme: string; pixel: string };
}): ReactNode {
  const origin = usePublicOrigin(publicUrl);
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
      <div>
        <Disclosure summary="我用的是 WordPress / WooCommerce">
          <p className="mb-2 leading-6 text-stone-600">
            不用粘贴代码。下载插件，在 WordPress 后台的 插件 → 安装插件 → 上传插件
            里装上并启用。想让登录的顾客直接查订单，就编一串 32
            位以上的随机字母和数字，同时填到插件的设置和这里的“设置 → 对接”里。
          </p>
          <a href="/admin/settings/widget/plugin" download className={buttonClass()}>
            下载 WordPress 插件
          </a>
        </Disclosure>
        <Disclosure summary="我用的是 Shopify">
          <div className="space-y-4 [&_textarea]:max-h-32">
            <CopyBox
              label="Shopify 主题代码"
              text={shopify.theme.replace("DAOGOU_ADDRESS", origin)}
              hint="用它代替上面的嵌入代码：在 在线商店 → 主题 → 编辑代码 里打开 theme.liquid，粘贴到 </body> 前面。加入购物车需要先在“自动同步”里接好 Shopify。"
            />
            <CopyBox
              label="Shopify 像素代码"
              text={shopify.pixel}
              hint="用来统计协助成交（选做）：在 设置 → 客户事件 里添加自定义像素，粘贴、保存并连接。"
            />
          </div>
        </Disclosure>
      </div>
    </>
  );
}
