import { existsSync } from "node:fs";
import { join } from "node:path";
import { describePlace, type Fault, refuseFaults } from "./faults";
import { SAMPLE_SHOPS } from "./open-shops";
import { readCaseFile } from "./read-case-file";
import { findShops, isFolder, namesIn, shopFileKind } from "./shop-files";
import { type Case, OWN_SHOP, type ShopFiles } from "./types";

const caseFilesIn = (folder: string): string[] =>
  isFolder(folder) ? namesIn(folder).filter((name) => /\.(jsonl|ya?ml)$/i.test(name)) : [];

function* checkNames(cases: Case[], shops: string[]): Generator<Fault> {
  const first = new Map<string, string>();
  for (const { id, shop, twin, place } of cases) {
    if (!place) continue;
    if (first.has(id)) yield { ...place, message: `id ${id} 已经用在 ${first.get(id)}，请换一个。` };
    else first.set(id, describePlace(place));
    if (shops.includes(shop) || twin === "en") continue;
    const cause = shop ? `没有名为 ${shop} 的店铺` : "请用 shop 写明是哪家店铺";
    yield { ...place, message: `${cause}。可用的店铺有：${shops.join("、")}。` };
  }
}

/** An owner's folder of cases and shops. Throws, naming files and lines, if anything in it cannot be used. */
export function loadFolder(folder: string): { cases: Case[]; shops: Map<string, ShopFiles> } {
  if (!existsSync(folder)) throw new Error(`没有找到文件夹 ${folder}。`);
  if (!isFolder(folder)) throw new Error(`${folder} 是一个文件，请改填它所在的文件夹。`);
  const shops = findShops(folder);
  const shop = shops.size === 1 ? [...shops.keys()].join() : "";
  const files = [
    ...caseFilesIn(folder)
      .filter((name) => shopFileKind(name) !== "policies")
      .map((name) => readCaseFile(folder, name, { split: "tuning", shop })),
    ...caseFilesIn(join(folder, "set-aside")).map((name) =>
      readCaseFile(folder, `set-aside/${name}`, { split: "set-aside", shop }),
    ),
  ];
  const cases = files.flatMap((file) => file.cases);
  const names = [...new Set([...shops.keys(), ...Object.keys(SAMPLE_SHOPS), OWN_SHOP])];
  refuseFaults([...files.flatMap(({ faults }) => faults), ...checkNames(cases, names)]);
  if (!cases[0]) throw new Error(`文件夹 ${folder} 里没有对话。请把对话写在 .jsonl 或 .yaml 文件里。`);
  return { cases, shops };
}
