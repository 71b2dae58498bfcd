import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { listShelfCategories } from "@/db/shop/storefront";
import { CategoryTiles } from "../_ui/category-tiles";
import { readStorefront } from "../_ui/read-storefront";
import { PageTitle } from "../_ui/section";

export const metadata: Metadata = { title: "全部分类" };

export default async function CategoriesPage(): Promise<ReactNode> {
  const categories = await listShelfCategories((await readStorefront()).shop.db);
  if (categories.length === 0) redirect("/products");
  return (
    <>
      <PageTitle>全部分类</PageTitle>
      <CategoryTiles categories={categories} />
    </>
  );
}
