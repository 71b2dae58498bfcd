import type { Skill } from "./parse-skill";
import { commandOf } from "./resolve-skills";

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
