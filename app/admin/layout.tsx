import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ToastProvider } from "./_ui/toast";
import "./admin.css";

export const dynamic = "force-dynamic";

export const metadata: Metadata = {
  title: { default: "导购后台", template: "%s · 导购后台" },
  robots: { index: false },
};

export default function AdminLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="zh-CN">
      <body className="bg-stone-50 text-sm text-stone-900 antialiased">
        <ToastProvider>{children}</ToastProvider>
      </body>
    </html>
  );
}
