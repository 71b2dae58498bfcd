import {
  ClipboardCheck,
  FileUp,
  FlaskConical,
  Headset,
  LayoutDashboard,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Package,
  RefreshCw,
  ScrollText,
  Settings,
  Stethoscope,
  Users,
  Wrench,
} from "lucide-react";
import type { Role } from "@/db/schema/chat/records";

export interface NavigationEntry {
  href: string;
  label: string;
  icon: LucideIcon;
  /** Only hides the link: the page checks the login itself. */
  role: Role;
  /** The count of waiting work shown beside it. */
  count?: "queue" | "inbox" | "requests";
}

/** The first group is also the phone's tab bar. */
export const NAVIGATION: { title: string; entries: NavigationEntry[] }[] = [
  {
    title: "日常",
    entries: [
      { href: "/admin", label: "概览", icon: LayoutDashboard, role: "staff" },
      { href: "/admin/conversations", label: "对话", icon: MessagesSquare, role: "staff", count: "queue" },
      { href: "/admin/inbox", label: "人工接待", icon: Headset, role: "staff", count: "inbox" },
      { href: "/admin/requests", label: "售后申请", icon: ClipboardCheck, role: "staff", count: "requests" },
      { href: "/admin/fixes", label: "改进", icon: Wrench, role: "staff" },
    ],
  },
  {
    title: "管理",
    entries: [
      { href: "/admin/data", label: "店铺数据", icon: Package, role: "owner" },
      { href: "/admin/import", label: "导入导出", icon: FileUp, role: "owner" },
      { href: "/admin/sources", label: "自动同步", icon: RefreshCw, role: "owner" },
      { href: "/admin/settings", label: "设置", icon: Settings, role: "owner" },
      { href: "/admin/doctor", label: "体检", icon: Stethoscope, role: "owner" },
      { href: "/admin/start", label: "上线清单", icon: ListChecks, role: "owner" },
      { href: "/admin/playground", label: "试一试", icon: FlaskConical, role: "owner" },
      { href: "/admin/accounts", label: "账号", icon: Users, role: "owner" },
      { href: "/admin/audit", label: "操作记录", icon: ScrollText, role: "owner" },
    ],
  },
];
