import type { JSONSchema7, JSONSchema7Definition } from "@ai-sdk/provider";
import type { ToolCall } from "@/db/schema/chat/records";
import { endOfJson, isRecord, parseLooseJson } from "./loose-json";
import { BOX_TAGS } from "./parse-calls";

const NOT_AN_OBJECT = "参数不是一个 JSON 对象，请按工具的参数说明重新调用。";
const WRAPPERS = ["arguments", "parameters", "properties", "input"];
const NOTHING = /^(null|none|undefined)?$/i;
const TRUTH: Record<string, boolean> = { true: true, false: false, 是: true, 否: false, 1: true, 0: false };

function schemaOf(definition: JSONSchema7Definition | JSONSchema7Definition[] | undefined): JSONSchema7 {
  if (!isRecord(definition)) return {};
  const { anyOf, type } = definition as JSONSchema7;
  const choices = anyOf?.filter((choice: JSONSchema7Definition) => schemaOf(choice).type !== "null");
  if (choices?.length === 1) return schemaOf(choices[0]);
  const types = [type].flat().filter((name) => name !== "null");
  return { ...definition, type: types.length === 1 ? types[0] : type };
}

/** `["兔笼"]` and `{ "type": "string", "value": "兔笼" }` both plainly mean 兔笼. */
function unwrap(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if ("value" in value) return unwrap(value.value);
  const inner = Object.entries(value).filter(([key]) => key !== "type");
  return inner.length === 1 ? unwrap(inner[0]?.[1]) : value;
}

/** Gives the value back unchanged where its meaning is not plain; the tool's own check then tells the model. */
function repairValue(value: unknown, schema: JSONSchema7): unknown {
  if (schema.type === "object") {
    const parsed = typeof value === "string" ? parseLooseJson(value) : value;
    return isRecord(parsed) ? repairObject(parsed, schema) : value;
  }
  if (schema.type === "array") {
    const isText = typeof value === "string";
    const list = isText
      ? /^\s*\[\s*["'\]]/.test(value)
        ? parseLooseJson(value)
        : value.split(/[,，、|]/)
      : value;
    return [list ?? value].flat().map((item) => repairValue(item, schemaOf(schema.items)));
  }
  const plain = unwrap(value);
  if (typeof plain === "object" || !schema.type) return value;
  const text = BOX_TAGS.reduce((words, tag) => words.replaceAll(tag, ""), `${plain}`).trim();
  const folded = text.normalize("NFKC").toLowerCase();
  if (schema.type === "string")
    return schema.enum?.find((word: unknown) => `${word}`.toLowerCase() === folded) ?? text;
  if (schema.type === "boolean") return Object.hasOwn(TRUTH, folded) ? TRUTH[folded] : value;
  if (schema.type !== "number" && schema.type !== "integer") return value;
  const digits = folded.replace(/^¥\s*|,(?=\d{3})|\s*[元块]$/g, "");
  return /^-?\d+(\.\d+)?$/.test(digits) ? Number(digits) : value;
}

const spelling = (name: string) => name.toLowerCase().replace(/[_\-\s]/g, "");

function repairObject(input: Record<string, unknown>, schema: JSONSchema7): Record<string, unknown> {
  const names = Object.keys(schema.properties ?? {});
  return Object.fromEntries(
    Object.entries(input).flatMap(([written, value]) => {
      const name = names.find((known) => spelling(known) === spelling(written)) ?? written;
      const isBlank = typeof value === "string" && NOTHING.test(value.trim());
      if (value === null || (isBlank && !schema.required?.includes(name))) return [];
      return [[name, names.includes(name) ? repairValue(value, schemaOf(schema.properties?.[name])) : value]];
    }),
  );
}

/** Gateways stream a call's whole arguments again, or an empty object before them. */
function withoutRepeats(json: string): string {
  const values = new Set<string>();
  let rest = json.trim();
  for (let end = endOfJson(rest); end > 0 && rest[0] === "{"; end = endOfJson(rest)) {
    values.add(rest.slice(0, end));
    rest = rest.slice(end).trimStart();
  }
  if (values.size > 1) values.delete("{}");
  const meanings = new Set([...values].map((value) => value.replace(/\s/g, "")));
  return !rest && meanings.size === 1 ? ([...values][0] ?? json) : json;
}

function toObject(written: unknown, schema: JSONSchema7): Record<string, unknown> | undefined {
  if (written === undefined || written === null) return {};
  if (typeof written === "string") {
    if (!written.trim()) return {};
    if (/^\s*[[{"]/.test(written)) {
      const parsed = parseLooseJson(withoutRepeats(written));
      return parsed === undefined || parsed === written ? undefined : toObject(parsed, schema);
    }
  }
  if (isRecord(written)) {
    const keys = Object.keys(written).filter((key) => key !== "name" && key !== "type");
    const wrapper = keys.length === 1 && WRAPPERS.find((key) => key === keys[0] && !schema.properties?.[key]);
    return wrapper ? toObject(written[wrapper], schema) : written;
  }
  if (Array.isArray(written) && written.length <= 1 && typeof written[0] !== "string") {
    return toObject(written[0], schema);
  }
  // A bare value can only be meant for the one argument that is required.
  const [only, ...others] = schema.required ?? [];
  const fits =
    !Array.isArray(written) || written.length === 1 || schemaOf(schema.properties?.[only ?? ""]).items;
  return only && others.length === 0 && fits ? { [only]: written } : undefined;
}

export function repairArguments(
  written: unknown,
  schema: JSONSchema7,
): Pick<ToolCall, "input" | "unreadable"> {
  const input = toObject(written === "null" ? null : written, schema);
  return input ? { input: repairObject(input, schema) } : { input: {}, unreadable: NOT_AN_OBJECT };
}

/** The offered name that a written one plainly means, such as `functions.SearchProducts`. */
export function repairName(written: string, names: string[]): string | undefined {
  return names.find((name) => spelling(name) === spelling(written.replace(/^\w+\./, "")));
}
