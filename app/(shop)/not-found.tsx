import type { ReactNode } from "react";
import { AskButton } from "./_browser/assistant";
import { Empty } from "./_ui/empty";
import { Link } from "./_ui/link";

export default function NotFound(): ReactNode {
  return (
    <Empty heading="h1" title="没有找到这个页面" note="商品可能已经下架，或者网址有误。">
      <Link href="/" className="button-primary">
        回到首页
      </Link>
      <AskButton>问问导购</AskButton>
    </Empty>
  );
}
