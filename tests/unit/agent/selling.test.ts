import { describe, expect, test } from "vitest";
import { setUpScriptedShop } from "../../support/scripted-shop";

const rig = setUpScriptedShop();
const goods = (reply) => reply.one("quote")?.lines.map(({ sku, quantity }) => `${sku}×${quantity}`);

describe("basic mode", () => {
  const talk = async (texts: string[], page?: string) => {
    rig.configure({ models: {} });
    const shopper = rig.converse();
    const replies = [];
    for (const text of texts) replies.push(await shopper.ask(text, page && { sku: page }));
    return replies;
  };

  test("lists only the promotions that run today", async () => {
    const [{ text }] = await talk(["现在有什么优惠"]);
    expect(text).toMatch(/全场满600减50.*YANLU40/s);
    expect(text).not.toMatch(/开业|麦克风8折/);
  });

  test("就要第二个，来两件 is that card twice", async () => {
    const [listed, chosen] = await talk(["有双槽充电器吗", "就要第二个，来两件"]);
    expect(goods(chosen)).toEqual([`${listed.cards[1].sku}×2`]);
  });

  test.each(["钛灰", "灰的吧"])("asks for the colour first, and %s keeps the count", async (answer) => {
    const [asked, chosen] = await talk(["A7M4全包兔笼来两个", answer]);
    expect(goods(asked)).toBeUndefined();
    expect(asked.one("choices").options.map(({ label }) => label)).toEqual(["黑色", "钛灰"]);
    expect(chosen.one("quote")).toMatchObject({
      lines: [{ sku: "YL-CG101-GY", quantity: 2, priceCents: 34_900 }],
      discounts: [{ name: "全场满600减50", cents: 5000 }],
      totalCents: 64_800,
    });
  });

  test.each([
    [["棒灯两根，跟焦器一个，加购", "跟焦器不要了"], ["YL-LT605×2"]],
    [["棒灯来一根", "再来两根"], ["YL-LT605×3"]],
    [["棒灯来三根", "多了，减一根"], ["YL-LT605×2"]],
    [["棒灯来三根", "去掉一根"], ["YL-LT605×2"]],
    [["棒灯来一根", "改成四根"], ["YL-LT605×4"]],
    [["胡桃木上手提要十个"], ["YL-TH204×3"]],
    [["尼康Z8全包兔笼来一个"], undefined],
    [["来一个三脚架"], undefined],
  ])("%j comes to %j", async (texts, lines) => expect(goods((await talk(texts)).at(-1))).toEqual(lines));

  test("an offer that does not run is denied, and one for other goods is said not to apply", async () => {
    const [past, other] = await talk(["满200减30还能用吗", "这个能用券吗"], "YL-MC862");
    expect(past.text).toContain("没有您说的这个优惠");
    expect(other.text).toContain("「三脚架40元券」不适用");
  });

  test("a kit may list above its budget when its 到手价 is within it", async () => {
    const [whole] = await talk(["给我的A7M4配一套监看"]);
    const { totalCents, deal } = whole.one("kit");
    expect(deal.totalCents).toBeLessThan(totalCents);
    const [tight] = await talk([`${Math.ceil(deal.totalCents / 100)}以内给我的A7M4配一套监看`]);
    expect(tight.one("kit").totalCents).toBe(totalCents);
  });
});

describe("with a model", () => {
  const answer = async (text: string, sku = "YL-TP501", toolCalls?) => {
    rig.server.script = ({ toolResults }) => (toolCalls && !toolResults[0] ? { toolCalls } : { text });
    return rig.converse().ask("这个有什么优惠，VIP100 能用吗", { sku });
  };
  const twice = [{ name: "quote", input: { skus: ["YL-MC862", "YL-MC862"] } }];

  test("a SKU given twice is two units, as is one with a count", async () => {
    expect(goods(await answer("好的。", "YL-MC862", twice))).toEqual(["YL-MC862×2"]);
    expect(
      goods(await answer("好的。", "YL-MC862", [{ name: "quote", input: { skus: ["yl-mc862*3"] } }])),
    ).toEqual(["YL-MC862×3"]);
  });

  test.each([
    ["这款售价799元，到手价709元。"],
    ["现在全场满600减50，三脚架满400还能用券再减40元，券码 YANLU40。"],
    ["这款一共能省90元，到手709元。"],
    ["补光灯现在打9折，不能和其他优惠同享。"],
    ["满1500元送一条编织相机腕带。"],
    ["点卡片上的按钮加购后结算就行。"],
    ["券码 VIP100 不在今天的活动里。"],
    ["两个一共798元，满600减50，到手748元。", "YL-MC862", twice],
  ])("%s passes the check", async (text, ...more) => expect((await answer(text, ...more)).text).toBe(text));

  test("an offer that the shopper names may be denied", async () => {
    const text = "双十二的满500减100不在当前活动里。";
    rig.server.script = () => ({ text });
    expect((await rig.converse().ask("双十二满500减100能补给我吗", { sku: "YL-TP501" })).text).toBe(text);
  });

  test.each([
    ["这款到手价699元。"],
    ["这款到手价799元。"],
    ["现在满400减50。"],
    ["现在满200减30。"],
    ["现在每满600减50。"],
    ["这款三脚架现在打9折。"],
    ["这款麦克风现在8折。", "YL-MC862"],
    ["这款可以用券码 YANLU40。", "YL-MC862"],
    ["全场满400减40。"],
    ["结算时输入券码 YANLU50 就行。"],
    ["下单就送一块电池。"],
    ["两个到手708元。", "YL-MC862", twice],
  ])("%s is withheld", async (text, ...more) => {
    const reply = await answer(text, ...more);
    expect(reply.flags).toContain("claim_stopped");
    expect(reply.text).not.toContain(text);
  });
});
