import { z } from "zod";
import type { Skill } from "../skills/parse-skill";
import { type Finding, turnTool } from "./tool";

export const showSkill = ({ name, body }: Skill): Finding => ({
  facts: { skill: name, guide: body },
  sentence: "",
});

export const loadSkillTool = turnTool({
  name: "load_skill",
  description: "读取一份技能指南。",
  input: z.object({ name: z.string().max(100).describe("技能名") }),
  toolset: "skills",
  status: "正在查阅指南…",
  async run({ name }, { skills }) {
    const skill = skills.find((each) => each.name === name.trim().toLowerCase());
    return skill
      ? showSkill(skill)
      : { facts: { error: "没有这个技能", skills: skills.map((each) => each.name) }, sentence: "" };
  },
});
