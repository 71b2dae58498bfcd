import { type ReactNode, useEffect, useRef } from "react";
import type { PanelBody } from "@/lib/protocol/messages";

type Command = PanelBody["commands"][number];

const NEW: Command = { name: "new", description: "开始新对话" };

/** The commands that a draft such as `/ki` may become, each named with its slash. */
export function matchingCommands(draft: string, commands: Command[] = []): Command[] {
  const typed = draft.normalize("NFKC").toLowerCase();
  if (!/^\/\S*$/.test(typed)) return [];
  return [...commands, NEW]
    .map(({ name, description }) => ({ name: name.replace(/^\/?/, "/"), description }))
    .filter(({ name }, index, all) => all.findIndex((other) => other.name === name) === index)
    .filter(({ name }) => name.toLowerCase().startsWith(typed));
}

interface Props {
  commands: Command[];
  active: Command;
  onPick(name: string): void;
}

/** Focus stays in the text field, which takes the menu's keys. */
export function SlashMenu({ commands, active, onPick }: Props): ReactNode {
  const selected = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    selected.current?.scrollIntoView({ block: "nearest" });
  });
  return (
    <div id="dg-commands" className="dg-commands" role="listbox" aria-label="快捷指令">
      {commands.map((command, index) => (
        <button
          key={command.name}
          ref={command === active ? selected : undefined}
          id={`dg-command-${index}`}
          type="button"
          role="option"
          tabIndex={-1}
          aria-selected={command === active}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPick(command.name)}
        >
          <b>{command.name}</b>
          <span className="dg-hint">{command.description}</span>
        </button>
      ))}
    </div>
  );
}
