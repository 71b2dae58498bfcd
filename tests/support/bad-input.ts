import fc from "fast-check";

export const FULL_SIZE = process.env.DAOGOU_TEST_FAULTS === "full";

/** A count for `npm test`, or its counterpart for `npm run bench:faults`. */
export const sized = (quick: number, full: number) => (FULL_SIZE ? full : quick);

const ODD = [
  ..."\0\t\n\r \u00a0\u200b\u202e\ufeff\udc00\"'`\\/%*?$&|,.:;=+-_#<>()[]{}😀ﷺİ，。",
  ...["\ud800", "__proto__", "constructor", "toString", "null", "NaN", "-1", "1e999", "$&", "../"],
];

export const NUMERALS = [..."0129零一两五十百千万点kw元块折¥", "1,299", "59.90", "99999999999999999999"];

export const SHOP_TALK = [
  ...NUMERALS,
  ..."我的 兔笼 索尼A7M4 FX3 黑色 铝合金 预算 以内 到 不要 最便宜 第二个 对比 能装吗 一套 有货 tulong".split(
    " ",
  ),
  ..."订单 860241730015 手机尾号 2468 退货 运费 记住 忘记 /new YL-CG102 http://shop.test/products/".split(
    " ",
  ),
];

/** Words that a parser knows, mixed with characters that break parsers. */
export function soupOf(words: string[], maxLength = 16) {
  const piece = fc.oneof(
    { weight: 6, arbitrary: fc.constantFrom(...words) },
    { weight: 2, arbitrary: fc.constantFrom(...ODD) },
    { weight: 1, arbitrary: fc.string({ unit: "binary", maxLength: 2 }) },
  );
  return fc.array(piece, { maxLength, size: "max" }).map((pieces) => pieces.join(""));
}

/** Mostly short soups, and some in which one scrap repeats for `longest` characters, as backtracking needs. */
export function badText(words: string[], longest: number) {
  const scrap = soupOf(words, 2);
  const run = fc
    .tuple(scrap, scrap, scrap)
    .map(([head, repeated, tail]) => head.padEnd(longest - tail.length, repeated) + tail);
  return fc.oneof({ weight: 9, arbitrary: soupOf(words) }, { weight: 1, arbitrary: run });
}

/** A text with some of its stretches replaced. */
export function damaged(text: string, replacement: fc.Arbitrary<string>) {
  const edit = fc.tuple(fc.nat(text.length), fc.nat(12), replacement);
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((left, [at, cut, put]) => left.slice(0, at) + put + left.slice(at + cut), text),
    );
}

/** Values that mostly have a JSON Schema's shape, so that they get past it to the code behind. */
export function nearlyValid(schema, text: fc.Arbitrary<string>): fc.Arbitrary<unknown> {
  const inner = (part) => nearlyValid(part, text);
  const shaped = () => {
    const choices = schema.anyOf ?? schema.oneOf;
    if (choices) return fc.oneof(...choices.map(inner));
    if (schema.enum || "const" in schema) return fc.constantFrom(...(schema.enum ?? [schema.const]));
    if (schema.properties) {
      const fields = Object.entries(schema.properties).map(([name, part]) => [name, inner(part)]);
      return fc.record(Object.fromEntries(fields), { requiredKeys: schema.required ?? [] });
    }
    if (schema.type === "object") return fc.dictionary(text, text, { maxKeys: 3 });
    if (schema.type === "array") return fc.array(inner(schema.items ?? {}), { maxLength: 2 });
    if (schema.type === "boolean") return fc.boolean();
    if (schema.type === "null") return fc.constant(null);
    if (/integer|number/.test(schema.type)) return fc.oneof(fc.nat(50), fc.maxSafeInteger(), fc.double());
    return fc.oneof(text, fc.constantFrom("a", "YL-CG102", "索尼 A7M4", "860241730015"));
  };
  return fc.oneof(
    { weight: 20, arbitrary: shaped() },
    { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 2 }) },
  );
}
