import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { TextLink } from "../_ui/button";
import { EmptyState } from "../_ui/page-parts";

export default function NotFound(): ReactNode {
  return (
    <EmptyState icon={SearchX} title="没有找到这条记录">
      它可能已经被删除。<TextLink href="/admin">回到概览</TextLink>
    </EmptyState>
  );
}
