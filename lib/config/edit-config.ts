import { type Document, isAlias, isCollection, isMap, isNode, isScalar, parseDocument } from "yaml";
import { parseConfig } from "./parse-config";

/** An undefined `value` removes the key. */
export interface ConfigChange {
  path: (string | number)[];
  value: unknown;
}

export type Edited = { text: string } | { refusal: string };

/** Makes the way to `path` editable: `shop:` with nothing after it becomes a map, and an alias a copy of its own. */
function openParents(document: Document, path: ConfigChange["path"]): void {
  for (let depth = 0; depth < path.length; depth++) {
    const parent = path.slice(0, depth);
    const node = document.getIn(parent, true);
    // `models: {}` would otherwise grow on one line.
    if (isCollection(node) && node.items.length === 0) node.flow = false;
    else if (isAlias(node)) replace(document, parent, node.resolve(document)?.toJS(document));
    else if (isScalar(node)) replace(document, parent, {});
  }
}

function replace(document: Document, path: ConfigChange["path"], value: unknown): void {
  const old = document.getIn(path, true);
  const node = document.createNode(value, { aliasDuplicateObjects: false });
  if (isNode(old)) {
    Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
    if (!isAlias(old)) Object.assign(node, { anchor: old.anchor });
  }
  if (path.length > 0) document.setIn(path, node);
  else document.contents = node;
}

/** The library would drop the comment above a key with the key, so it passes to whatever follows. */
function remove(document: Document, path: ConfigChange["path"]): void {
  const parent = document.getIn(path.slice(0, -1), true);
  if (isMap(parent)) {
    const keys = parent.items.map(({ key }) => key);
    const [gone, next] = keys.slice(keys.findIndex((key) => `${key}` === path.at(-1)));
    const above = isNode(gone) && gone.commentBefore;
    if (above && isNode(next)) next.commentBefore = [above, next.commentBefore].filter(Boolean).join("\n");
    else if (above) parent.comment = [above, parent.comment].filter(Boolean).join("\n");
  }
  document.deleteIn(path);
}

/** A valid config.yaml's text with the changes made, and its comments and other keys as they were. */
export function editConfigText(before: string, changes: ConfigChange[]): Edited {
  const document: Document = parseDocument(before);
  let text: string;
  try {
    for (const { path, value } of changes) {
      openParents(document, path);
      if (value !== undefined) replace(document, path, value);
      else if (document.hasIn(path)) remove(document, path);
    }
    text = document.toString({ lineWidth: 0, flowCollectionPadding: false });
  } catch (error) {
    // Such as removing a value that an alias elsewhere still names.
    return { refusal: `config.yaml 的写法无法自动修改（${(error as Error).message}），请直接编辑这个文件。` };
  }
  const parsed = parseConfig(text);
  if ("problems" in parsed) return { refusal: parsed.problems[0]?.message ?? "" };
  return { text: before.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text };
}
