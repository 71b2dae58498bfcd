import type { ConfigSnapshot, SkillFile } from "@/lib/config/types";
import type { Environment } from "../types";
import { parseSkill, type Skill } from "./parse-skill";

export type Command =
  { kind: "new" } | { kind: "skill"; skill: Skill; message: string } | { kind: "unknown" };

/** The slash command that a message is, if it is one. */
export function readCommand(text: string, skills: Skill[]): Command | undefined {
  const [, written, rest = ""] = /^[/／]([^\s/]{1,40})(?:\s+(.*))?$/s.exec(text.trim()) ?? [];
  if (!written) return undefined;
  const name = written.toLowerCase();
  if (name === "new" || name === "reset") return { kind: "new" };
  const skill = skills.find((each) => commandOf(each)?.toLowerCase() === name);
  return skill
    ? { kind: "skill", skill, message: [skill.prompt, rest].filter(Boolean).join("，") || skill.description }
    : { kind: "unknown" };
}

export interface SkillStatus extends Pick<SkillFile, "file" | "source"> {
  name: string;
  description: string;
  /** Its file is a valid skill. */
  loaded: boolean;
  exposed: boolean;
  /** Why it is not exposed. */
  reason?: string;
}

interface Conditions {
  snapshot: ConfigSnapshot;
  environment: Environment;
  offeredTools: string[];
  hiddenTools: string[];
  /** Why no skill at all can be offered, if that is so. */
  barred?: string;
}

function whyHidden(
  skill: Skill,
  { snapshot, environment, offeredTools, hiddenTools, barred }: Conditions,
): string | undefined {
  if (snapshot.config.skills.disabled.includes(skill.name)) return "已在配置中停用";
  if (barred) return barred;
  if (skill.environments && !skill.environments.includes(environment))
    return `只用于 ${skill.environments.join("、")}`;
  const unset = skill.env.filter((name) => !snapshot.env[name]);
  if (unset[0]) return `缺少环境变量 ${unset.join("、")}`;
  // A tool that the text names is needed whether or not the front matter says so.
  const words = new Set(`${skill.description} ${skill.body}`.match(/\w+/g));
  const missing = new Set([
    ...skill.tools.filter((name) => !offeredTools.includes(name)),
    ...hiddenTools.filter((name) => words.has(name)),
  ]);
  return missing.size > 0 ? `需要的工具不可用：${[...missing].join("、")}` : undefined;
}

/** Every skill file's fate. Of two skills with one name the later wins, so a home's replaces a built-in one. */
export function resolveSkills(conditions: Conditions): { exposed: Skill[]; statuses: SkillStatus[] } {
  const { skillFiles } = conditions.snapshot;
  const parsed = skillFiles.map((file) => ({ ...file, skill: parseSkill(file) }));
  const exposed: Skill[] = [];
  const statuses = parsed.map(({ file, source, skill }, index): SkillStatus => {
    if ("problem" in skill) {
      return {
        name: file.split("/")[1] ?? file,
        description: "",
        file,
        source,
        loaded: false,
        exposed: false,
        reason: skill.problem,
      };
    }
    const successor = parsed
      .slice(index + 1)
      .find((later) => "name" in later.skill && later.skill.name === skill.name);
    const reason = successor ? `已被 ${successor.file} 中的同名技能取代` : whyHidden(skill, conditions);
    if (!reason) exposed.push(skill);
    return {
      name: skill.name,
      description: skill.description,
      file,
      source,
      loaded: true,
      exposed: !reason,
      reason,
    };
  });
  return { exposed, statuses };
}

export const commandOf = ({ name, command }: Skill): string | undefined =>
  command === true ? name : command || undefined;
