import type { ReactNode } from "react";
import { Disclosure } from "@/app/admin/_ui/page-parts";
import { linkTo } from "@/lib/owner/console/paging";
import { Button, buttonClass } from "../../_ui/button";
import { LeavingForm } from "../../_ui/leaving-form";
import { eraseShopperData } from "./actions";

/** For a shopper who asks for a copy of their data, or to be forgotten. */
export function ShopperData({ conversation }: { conversation: string }): ReactNode {
  return (
    <Disclosure summary="导出或删除这位顾客的数据">
      <p className="mb-2 leading-6 text-stone-600">
        包括这位顾客的全部对话、售后申请和助手的记忆，不包括导入的订单和已有的备份。导出的文件含有未打码的个人信息。两种操作都会写入操作记录。
      </p>
      <LeavingForm
        action={eraseShopperData}
        values={{ conversation }}
        confirm="确定删除这位顾客的全部对话、记忆和售后申请（包括还没处理的）吗？删除后无法恢复。"
        className="flex flex-wrap gap-2"
      >
        <a href={linkTo("/admin/shoppers/export", { conversation })} className={buttonClass()}>
          导出全部数据
        </a>
        <Button variant="danger">永久删除</Button>
      </LeavingForm>
    </Disclosure>
  );
}
