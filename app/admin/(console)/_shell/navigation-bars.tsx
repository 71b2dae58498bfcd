"use client";
import { KeyRound, LoaderCircle, LogOut, type LucideIcon, Menu, Store, X } from "lucide-react";
import Link, { useLinkStatus } from "next/link";
import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { Account } from "@/db/schema/chat/records";
import { signOut } from "../../(entry)/actions";
import { NAVIGATION, type NavigationEntry } from "./navigation";
import { usePulse } from "./pulse";

const ROW = "flex min-h-10 w-full items-center gap-2.5 rounded-lg px-3 hover:bg-stone-100 md:min-h-9";
const TAB = "relative flex flex-1 flex-col items-center gap-0.5 py-2 text-xs";

function LinkIcon({ icon }: { icon: LucideIcon }): ReactNode {
  const { pending } = useLinkStatus();
  const Icon = pending ? LoaderCircle : icon;
  return <Icon aria-hidden className={`size-5 shrink-0 md:size-4 ${pending ? "animate-spin" : ""}`} />;
}

/** A side bar on wide screens; on phones, a top bar with a menu and a tab bar. */
export function NavigationBars({ account, shopName }: { account: Account; shopName: string }): ReactNode {
  const pathname = usePathname();
  const pulse = usePulse();
  const [menuOpen, setMenuOpen] = useState(false);

  function link({ href, label, icon, count }: Omit<NavigationEntry, "role">, look: "row" | "tab"): ReactNode {
    const waiting = (count && pulse?.[count]) || 0;
    const current = pathname === href || (href !== "/admin" && pathname.startsWith(`${href}/`));
    return (
      <Link
        key={href}
        href={href}
        prefetch={false}
        onNavigate={() => setMenuOpen(false)}
        aria-current={current ? "page" : undefined}
        className={`${look === "row" ? `${ROW} aria-[current]:bg-accent-soft` : TAB} aria-[current]:font-medium aria-[current]:text-accent`}
      >
        <LinkIcon icon={icon} />
        {label}
        {waiting > 0 && (
          <span
            className={`min-w-4.5 rounded-full bg-accent px-1 text-center text-xs leading-4.5 text-white ${look === "row" ? "ml-auto" : "absolute top-1 left-1/2 ml-1.5"}`}
          >
            {waiting > 99 ? "99+" : waiting}
          </span>
        )}
      </Link>
    );
  }

  const groups = NAVIGATION.map(({ title, entries }) => ({
    title,
    entries: entries.filter(({ role }) => role === "staff" || account.role === "owner"),
  })).filter(({ entries }) => entries.length > 0);

  return (
    <>
      <aside
        className={`fixed inset-x-0 top-0 z-30 flex flex-col border-b border-stone-200 bg-white text-stone-700 md:bottom-0 md:w-56 md:border-r md:border-b-0 ${menuOpen ? "bottom-0" : ""}`}
      >
        <div className="flex h-12 shrink-0 items-center gap-2 pl-4 md:h-16 md:px-6">
          <span className="truncate text-base font-semibold text-stone-900">{shopName}</span>
          <span className="shrink-0 text-xs text-accent">导购后台</span>
          <button
            type="button"
            aria-label="菜单"
            aria-expanded={menuOpen}
            onClick={() => setMenuOpen(!menuOpen)}
            className="ml-auto p-3.5 md:hidden"
          >
            {menuOpen ? <X className="size-5" /> : <Menu className="size-5" />}
          </button>
        </div>
        <nav
          aria-label="后台"
          className={`flex-1 flex-col gap-4 overflow-y-auto p-3 md:flex md:pt-0 ${menuOpen ? "flex" : "hidden"}`}
        >
          {groups.map(({ title, entries }) => (
            <div key={title}>
              <p className="px-3 pb-1 text-xs text-stone-500">{title}</p>
              {entries.map((entry) => link(entry, "row"))}
            </div>
          ))}
          <form action={signOut} className="mt-auto border-t border-stone-100 pt-3">
            <p className="px-3 pb-1 text-xs text-stone-500">
              {account.name} · {account.role === "owner" ? "店主" : "客服"}
            </p>
            <a href="/" target="_blank" rel="noopener" className={ROW}>
              <LinkIcon icon={Store} />
              打开店铺
            </a>
            {link({ href: "/admin/password", label: "修改密码", icon: KeyRound }, "row")}
            <button type="submit" className={ROW}>
              <LinkIcon icon={LogOut} />
              退出登录
            </button>
          </form>
        </nav>
      </aside>
      <nav
        aria-label="常用"
        className="fixed inset-x-0 bottom-0 z-20 flex border-t border-stone-200 bg-white text-stone-600 md:hidden"
      >
        {groups[0]?.entries.map((entry) => link(entry, "tab"))}
      </nav>
    </>
  );
}
