import { join } from "node:path";
import { nameOfCheck, type SavedCheck } from "@/db/console/saved-checks";
import { TOPICS } from "./case-schema";
import { refuseFaults } from "./faults";
import { readCaseFile } from "./read-case-file";
import { type Case, OWN_SHOP, SPLITS, type Split } from "./types";

export interface Selection {
  split?: Split;
  /** Topics, shops or ids. An id brings its twin. */
  only?: string[];
  /** Whether set-aside cases may be told apart. */
  reveal?: boolean;
}

export function selectCases(cases: Case[], { split, only, reveal }: Selection): Case[] {
  // The total of a few set-aside cases would tell which of them fail.
  const open = cases.filter(
    (each) => (!split || each.split === split) && (!only || reveal || each.split === "tuning"),
  );
  const isNamed = ({ id, topic, shop }: Case, name: string): boolean =>
    [topic, shop, id, id.replace(/-en$/, "")].includes(name);
  const unknown = only?.find((name) => !open.some((each) => isNamed(each, name)));
  if (unknown !== undefined) {
    const topics = [...new Set(cases.map(({ topic }) => topic))].join("、");
    const hidden = cases.some((each) => each.split === "set-aside")
      ? "；保留集的对话要加 --reveal 才能单独运行"
      : "";
    throw new Error(`没有可以单独运行的 ${unknown}。主题有：${topics}${hidden}。`);
  }
  if (!open[0]) throw new Error(`--split ${split} 里没有对话。保留集的对话要放在子文件夹 set-aside 里。`);
  return open.filter((each) => !only || only.some((name) => isNamed(each, name)));
}

export const casesFolder = (packageRoot: string): string =>
  join(packageRoot, "lib", "owner", "evaluation", "cases");

/** The built-in conversations, each followed by its English twin if it has one. */
export function loadCases(packageRoot: string): Case[] {
  const files = SPLITS.flatMap((split) =>
    [...TOPICS, "outdoor"].map((name) =>
      readCaseFile(casesFolder(packageRoot), `${split}/${name}.yaml`, { split, shop: "demo" }),
    ),
  );
  refuseFaults(files.flatMap(({ faults }) => faults));
  return files.flatMap(({ cases }) => cases);
}

export function caseOfSavedCheck(check: SavedCheck): Case {
  const { question, sku, policy } = check;
  const turns = [{ say: question, policy: [policy], page: sku || undefined }];
  return {
    id: nameOfCheck(check),
    topic: "saved",
    split: "tuning",
    shop: OWN_SHOP,
    turns,
  };
}
