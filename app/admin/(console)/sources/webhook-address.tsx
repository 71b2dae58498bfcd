"use client";

import type { ReactNode } from "react";
import { CopyBox } from "../settings/_parts/copy-box";
import { usePublicOrigin } from "../settings/_parts/use-public-origin";

export function WebhookAddress({ name, publicUrl }: { name: string; publicUrl?: string }): ReactNode {
  const address = `${usePublicOrigin(publicUrl)}/api/sources/${encodeURIComponent(name)}/webhook`;
  return (
    <CopyBox label="Webhook 网址" text={address} hint="平台要能访问到这个网址，本机或内网的地址不行。" />
  );
}
