import type { DeviceMatch, Fit, Product } from "@/lib/shop/types";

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
const CONDITION = /(?<![无不])[需须]要?(?:另|搭配|配合|加|使用|转接|拆|升级)/;
/** Before a marker that is followed by its devices; one that ends a clause speaks of those before it. */
const BEFORE_MARKER = new RegExp(`(?<![不无法能可])(?=(?:${DENIAL}|${VERB})(?!于?$))(?<!${VERB})`);

function claimsIn(
  text: string,
  devicesIn: (text: string) => DeviceMatch[],
  namingIsEnough: boolean,
): FitClaim[] {
  return text.split(/[。；;！!\n]/).flatMap((sentence) => {
    let verdict: Fit["verdict"] | null = namingIsEnough ? "fits" : null;
    return sentence.split(/[，,（）()【】]/).flatMap((clause) =>
      clause
        .trim()
        .split(BEFORE_MARKER)
        .flatMap((part) => {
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
export function readFitClaims(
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
