import type { Shop } from "@/lib/shop/shop";
import { InputProblem } from "../problems";
import { NATIVE_COLUMNS, requiredHeaders } from "../records/native-columns";
import type { HeaderScore } from "../table/find-table";
import { headerKey } from "../table/header-key";
import { isPrivateColumn } from "../table/private-columns";
import type { Table } from "../table/types";
import { IGNORED, KIND_NAMES, KINDS, type Kind, type Mapping, type Warn } from "../types";
import { cellFor } from "./cell-for";
import { guessTargets } from "./header-aliases";
import {
  correctMapping,
  findKeptMapping,
  nativeTargets,
  proposeMapping,
  withdrawnAttributes,
  withoutPrivate,
} from "./mapping";
import { marketplaceOrders } from "./marketplace-orders";
import { shopifyOrders } from "./shopify-orders";
import { shopifyProducts } from "./shopify-products";
import { taobaoProducts } from "./taobao-products";
import { translateMapped } from "./translate-mapped";
import type { Layout, LayoutContext, Translation } from "./types";
import { woocommerceProducts } from "./woocommerce-products";

const PLATFORMS = [shopifyProducts, woocommerceProducts, taobaoProducts, shopifyOrders, ...marketplaceOrders];
/** No header is longer; this keeps long descriptions out of the comparisons. */
const LONGEST_HEADER = 60;

export interface ChosenLayout {
  name: string;
  /** What each column feeds, in the order of preference. */
  mapping: Mapping;
  mappable: boolean;
  /** Absent until the owner confirms the mapping. */
  translation?: Translation;
}

function platformOf(headers: string[]): Layout | undefined {
  // An export of our own may carry any attribute, a platform's column names among them.
  if (requiredHeaders("products").every((name) => headers.includes(name))) return undefined;
  const keys = new Set(headers.map(headerKey));
  return PLATFORMS.find(({ signature }) =>
    signature.every((names) => names.split("|").some((name) => keys.has(headerKey(name)))),
  );
}

export function headerScoreFor(kind: Kind): HeaderScore {
  return (cells) => {
    const names = cells.filter((cell) => cell && cell.length <= LONGEST_HEADER);
    return (
      (platformOf(names) ? 100 : 0) + nativeTargets(kind, names).size * 2 + guessTargets(kind, names).size
    );
  };
}

/** An order file taken for products would publish its customers as attributes. */
function refuseOtherKind(kind: Kind, headers: string[], platform: Layout | undefined, row: number): void {
  const complete = (one: Kind) =>
    requiredHeaders(one).every((name) => [...nativeTargets(one, headers).values()].includes(name));
  // Policies are knowledge, and 标题 and 内容 are also what many shops call a product's name and description.
  const isRival = (other: Kind): boolean =>
    other === "knowledge" ? false : other !== kind && !(other === "policies" && kind === "knowledge");
  const rivals = KINDS.filter((other) => isRival(other) && complete(other));
  const actual =
    platform?.kind ??
    (kind === "devices" || !complete(kind)
      ? rivals.find((other) => other !== "devices")
      : rivals.find((other) => other === "orders"));
  if (actual && actual !== kind) {
    throw new InputProblem(
      `这个文件看起来是${KIND_NAMES[actual]}，不是${KIND_NAMES[kind]}。请改选“${KIND_NAMES[actual]}”（${actual}）再导入。`,
      row,
    );
  }
}

function translatePlatform(layout: Layout, table: Table, shop: Shop, warn: Warn): ChosenLayout {
  const keys = table.headers.map(headerKey);
  const mapping: Mapping = {};
  const pick: LayoutContext["pick"] = (target, ...names) => {
    const indexes = names.map((name) => keys.indexOf(headerKey(name))).filter((index) => index >= 0);
    if (target) for (const index of indexes) mapping[table.headers[index] as string] ??= target;
    return (row) => cellFor(target, row, indexes.find((index) => row.cells[index]) ?? indexes[0] ?? -1, warn);
  };
  const translation = layout.translate({ table, pick, warn, site: shop.settings.origins[0] });
  return { name: layout.name, mapping, mappable: false, translation };
}

/** Recognises a platform's export or native columns; otherwise uses, or proposes, a mapping. */
export async function chooseLayout(
  shop: Shop,
  kind: Kind,
  table: Table,
  corrections: Mapping | undefined,
  warn: Warn,
): Promise<ChosenLayout> {
  const headers = table.headers.filter(Boolean);
  const platform = platformOf(headers);
  refuseOtherKind(kind, headers, platform, table.headerRow);
  if (platform && Object.keys(corrections ?? {}).length > 0) {
    throw new InputProblem(`这是${platform.name}文件，各列会自动识别，不能另行指定对应关系。`);
  }
  if (platform) return translatePlatform(platform, table, shop, warn);

  const kept = await findKeptMapping(shop.db, kind, headers);
  const proposal = proposeMapping(kind, table, kept || corrections ? () => {} : warn);
  const former = correctMapping(kind, proposal.mapping, withoutPrivate(kind, kept ?? {}));
  const mapping = correctMapping(kind, former, corrections ?? {});
  const withheld = headers.filter((header) => mapping[header] === IGNORED && isPrivateColumn(header, kind));
  if (withheld.length > 0) warn(`这些列看起来是成本、供应商或内部信息，没有导入：${withheld.join("、")}。`);

  const name = corrections
    ? "自定义表格"
    : kept
      ? "已保存的对应关系"
      : proposal.native
        ? "标准格式"
        : "自定义表格";
  const isMapped = (target: string) => Object.values(mapping).includes(target);
  // Products' codes can be made from their names.
  const hasKeys =
    NATIVE_COLUMNS[kind].every(({ header, role }) => role !== "key" || isMapped(header)) ||
    (kind === "products" && isMapped("商品名称"));
  const confirmed = hasKeys && (proposal.native || kept || corrections);
  const withdrawn = kind === "products" ? withdrawnAttributes(mapping, [proposal.mapping, former]) : [];
  return {
    name,
    mapping,
    mappable: true,
    translation: confirmed ? translateMapped(table, mapping, withdrawn, warn) : undefined,
  };
}
