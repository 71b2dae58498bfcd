import type { ReactNode } from "react";
import { ActionForm } from "@/app/admin/_ui/action-form";
import { Button } from "@/app/admin/_ui/button";
import { Checkbox, SelectField, TextField } from "@/app/admin/_ui/fields";
import { Card } from "@/app/admin/_ui/page-parts";
import { Tabs } from "@/app/admin/_ui/tabs";
import type { SourceConfig } from "@/lib/config/source-schema";
import { KIND_NAMES, KINDS } from "@/lib/importing/types";
import { SOURCE_LABELS } from "@/lib/owner/console/sources";
import { submitSource } from "./actions";
import { SourceFields } from "./source-fields";

const GUIDES: Record<
  SourceConfig["type"],
  { steps: string[]; place: string; example: string; name: string }
> = {
  file: {
    steps: [
      "让 ERP 或进销存软件定时导出表格，放到一个网址上，或者放进运行 Daogou 的这台电脑的文件夹里。",
      "列名不是标准列名的，先在“导入导出”里手动导入一次，对应关系会被记住。",
    ],
    place: "文件的网址，或文件夹",
    example: "https://erp.example.com/goods.csv",
    name: "ERP商品",
  },
  woocommerce: {
    steps: [
      "在 WordPress 后台打开 WooCommerce → 设置 → 高级 → REST API，点“添加密钥”。",
      "用户选管理员，权限选“读”（Read），生成后把两项密钥复制到下面。",
    ],
    place: "店铺网址",
    example: "https://shop.example.com",
    name: "WooCommerce",
  },
  shopify: {
    steps: [
      "用店主账号打开 Shopify 的 Dev Dashboard（dev.shopify.com），创建一个应用。",
      "在版本（Versions）的权限（Scopes）里填 read_products,read_orders,read_customers，发布（Release），再安装到您的店铺。",
      "在应用的 Settings 里复制 Client ID 和 Client secret。",
    ],
    place: "店铺网址（myshopify.com 结尾）",
    example: "https://example.myshopify.com",
    name: "Shopify",
  },
};

export function NewSource({ type }: { type: SourceConfig["type"] }): ReactNode {
  const { steps, place, example, name } = GUIDES[type];
  const tabs = Object.entries(SOURCE_LABELS).map(([key, label]) => ({
    label,
    href: `/admin/sources?add=${key}#add`,
    current: key === type,
  }));
  return (
    <div id="add" className="scroll-mt-16">
      <Card
        title="添加来源"
        description="添加后先测试，您看过预览、点了启用，才会改动数据。密钥保存后不会再显示。"
      >
        <div className="space-y-4">
          <Tabs tabs={tabs} />
          <ol className="list-decimal space-y-1 pl-5 leading-6 wrap-anywhere text-stone-600">
            {steps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          <ActionForm key={type} action={submitSource} values={{ type }} clearOnSuccess className="space-y-4">
            <div className="grid gap-4 sm:grid-cols-2">
              <TextField label="名称" name="name" defaultValue={name} maxLength={40} required />
              <TextField label={place} name="place" placeholder={example} autoComplete="off" required />
              {type === "file" && (
                <>
                  <SelectField label="文件里是什么" name="kind">
                    {KINDS.map((kind) => (
                      <option key={kind} value={kind}>
                        {KIND_NAMES[kind]}
                      </option>
                    ))}
                  </SelectField>
                  <TextField
                    label="文件名里带有（选填）"
                    name="nameContains"
                    hint="文件夹里只读最新的一个文件。里面有几种文件时，用它来区分。"
                  />
                </>
              )}
              <SourceFields type={type} />
            </div>
            {type === "file" && (
              <Checkbox name="wholeCatalog" label="这是我的全部商品：不在文件里的商品都下架" />
            )}
            <Button variant="primary">添加并测试</Button>
          </ActionForm>
        </div>
      </Card>
    </div>
  );
}
