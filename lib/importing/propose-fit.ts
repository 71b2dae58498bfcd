import type { Fit, Product } from "@/db/schema/shop/records";
import { listFit } from "@/db/shop/fit";
import { deviceMatcher } from "@/lib/shop/fit/devices";
import type { DeviceMatch, Shop } from "@/lib/shop/shop";
import { productPages } from "./record-pages";

export interface FitClaim {
  device: string;
  verdict: Fit["verdict"];
  /** The words that it was read from. */
  evidence: string;
}

const VERB = "(?:适用|适配|适合|兼容|支持|通用|专用|可用|能用|用于|安装)";
const DENIAL = `(?:(?:不|无法|不能|不可)${VERB}|装不[上了]|用不了|勿拍|除外|不含|不包[含括])`;
const DENIES = new RegExp(`${DENIAL}|除了?.+外`);
const AFFIRMS = new RegExp(VERB);
/** Punctuation, or the space in “适用A B不适用”. */
const BETWEEN_CLAUSES = new RegExp(`[，,（）()【】]|(?<=${VERB}\\S+)\\s(?=\\S+${DENIAL}(?:$|[，,）)]))`);
const CONDITION = /(?<![无不])[需须]要?(?:另|搭配|配合|加|使用|转接|拆|升级)/;
/** A marker that is followed by its devices starts a new part; one that ends a clause speaks of those before it. */
const MARKER = new RegExp(`(?:${DENIAL}|${VERB})于?${VERB}{0,3}`, "g");

const partsOf = (clause: string): string[] =>
  clause
    .replace(MARKER, (marker, at) => (at + marker.length < clause.length ? `\n${marker}` : marker))
    .split("\n");

function claimsIn(
  text: string,
  devicesIn: (text: string) => DeviceMatch[],
  namingIsEnough: boolean,
): FitClaim[] {
  return text.split(/[。；;！!\n]/).flatMap((sentence) => {
    let verdict: Fit["verdict"] | null = namingIsEnough ? "fits" : null;
    return sentence.split(BETWEEN_CLAUSES).flatMap((clause) =>
      partsOf(clause.trim()).flatMap((part) => {
        // A list goes on across commas under the marker before it.
        if (DENIES.test(part)) verdict = "no";
        else if (AFFIRMS.test(part)) verdict = "fits";
        const said = verdict !== "no" && CONDITION.test(part) ? "conditional" : verdict;
        const evidence = sentence.trim().slice(0, 120);
        return said
          ? devicesIn(part).flatMap((match) =>
              match.status === "found" ? { device: match.name, verdict: said, evidence } : [],
            )
          : [];
      }),
    );
  });
}

/** What a product's own words say it fits. Where they disagree about a device, the more cautious one wins. */
function readFitClaims(
  { title, variant, description, attributes }: Product,
  devicesIn: (text: string) => DeviceMatch[],
): FitClaim[] {
  const ofVariant = claimsIn(variant ?? "", devicesIn, true);
  const specifications = Object.entries(attributes).map(([name, value]) => `${name}：${value}`);
  const shared = [
    ...claimsIn(title, devicesIn, true),
    ...claimsIn([description, ...specifications].join("\n"), devicesIn, false),
  ];
  // A variant made for one device shares its title with those made for the others.
  const claims =
    ofVariant.length > 0 ? [...ofVariant, ...shared.filter(({ verdict }) => verdict === "no")] : shared;
  const caution = ["fits", "conditional", "no"];
  claims.sort((a, b) => caution.indexOf(a.verdict) - caution.indexOf(b.verdict));
  return [...new Map(claims.map((claim) => [claim.device, claim])).values()];
}

type Named = Pick<Product, "sku" | "title" | "variant">;

export interface FitProposals {
  fit: (FitClaim & Named)[];
  /** Products that name no device and have no fit row: the owner may mark them 通用. */
  undecided: (Named & { saysUniversal: boolean })[];
  /** Where the next round starts, if this one was full. */
  nextAfter?: string;
}

const ROUND = 200;

/** Fit rows that the owner's listed products claim and the fit table lacks. Nothing is written. */
export async function proposeFit(shop: Shop, afterSku?: string): Promise<FitProposals> {
  const devicesIn = await deviceMatcher(shop);
  const proposals: FitProposals = { fit: [], undecided: [] };
  for await (const page of productPages(shop.db, afterSku)) {
    const stored = await listFit(shop.db, { skus: page.map(({ sku }) => sku) });
    const decided = new Set(stored.flatMap(({ sku, device }) => [sku, `${sku}\n${device}`]));
    for (const product of page.filter(({ listed, demo }) => listed && !demo)) {
      const { sku, title, variant, description } = product;
      const claims = readFitClaims(product, devicesIn);
      for (const claim of claims) {
        if (!decided.has(`${sku}\n${claim.device}`)) proposals.fit.push({ ...claim, sku, title, variant });
      }
      if (claims.length === 0 && !decided.has(sku) && !product.universal) {
        const saysUniversal = /(?<![不非])通用/.test(`${title} ${description ?? ""}`);
        proposals.undecided.push({ sku, title, variant, saysUniversal });
      }
      if (Math.max(proposals.fit.length, proposals.undecided.length) >= ROUND)
        return { ...proposals, nextAfter: sku };
    }
  }
  return proposals;
}
