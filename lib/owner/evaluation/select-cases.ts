import type { Case, Split } from "./types";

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
