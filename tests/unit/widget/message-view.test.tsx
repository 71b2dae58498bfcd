import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it } from "vitest";
import { loadMarkdown } from "@/lib/widget/messages/markdown/markdown";
import { MessageView } from "@/lib/widget/messages/message-view";

await loadMarkdown();

const actions = { origin: "https://daogou.example" };
const draw = (parts, metadata = {}, props = {}) =>
  renderToStaticMarkup(
    <MessageView
      message={{
        id: "m",
        role: "assistant",
        parts,
        metadata: { author: "ai", status: "complete", ...metadata },
      }}
      {...props}
    />,
  );
const markdown = (text) =>
  /dg-markdown">(.*)<\/div><div class="dg-reply-footer/s.exec(draw([{ type: "text", text }]))[1];
const product = { sku: "T-1", title: "龙井", priceCents: 5990, inStock: true, url: "/p/1", imageUrl: null };
const row = (...products) => [{ type: "data-products", data: { products } }];

describe("Markdown", () => {
  it.each([
    ["**注意：**后文", "<p><strong>注意：</strong>后文</p>"],
    ["一行\n二行\n\n三行", "<p>一行\n二行</p><p>三行</p>"],
    ["3~5天，7~9天", "<p>3~5天，7~9天</p>"],
    ["尺寸120*80*50毫米", "<p>尺寸120*80*50毫米</p>"],
    ["一行\n二行\n\n# 标题", "<p>一行\n二行</p><p><strong>标题</strong></p>"],
    ["2. 甲\n3. 乙", '<ol start="2"><li><p>甲</p></li><li><p>乙</p></li></ol>'],
    ["- 甲\n  - 乙", "<ul><li><p>甲</p><ul><li><p>乙</p></li></ul></li></ul>"],
    ["![图](https://a.example/x.png)", "<p>图</p>"],
    ["<img src=x onerror=alert(1)>", "<p>&lt;img src=x onerror=alert(1)&gt;</p>"],
    ["[点我](javascript:alert(1))", "<p>点我</p>"],
    ["[点我](data:text/html,x)", "<p>点我</p>"],
    ["[AB-12] 和 `a*b`", "<p>[AB-12] 和 <code>a*b</code></p>"],
  ])("renders %j", (source, html) => expect(markdown(source)).toBe(html));

  it("ends a bare link where the Chinese begins", () => {
    expect(markdown("见https://a.example/p?id=1。好")).toMatch(/>https:\/\/a.example\/p\?id=1<\/a>。好/);
  });
});

describe("a message", () => {
  it("carries the AI mark only when a model wrote it", () => {
    const marked = ["ai", "basic", "staff", "system", "shopper"].filter((author) =>
      draw([{ type: "text", text: "您好" }], { author, replyTo: "q" }).includes("AI"),
    );
    expect(marked).toEqual(["ai"]);
  });

  it("resolves relative addresses against Daogou, and drops any that is not http", () => {
    const html = draw(
      row(product, { ...product, sku: "T-2", url: " javascript:x", imageUrl: "data:image/png,x" }),
      {},
      { actions },
    );
    expect(new Set(html.match(/(href|src)="[^"]*"/g))).toEqual(
      new Set(['href="https://daogou.example/p/1"']),
    );
    expect(html.match(/data-icon="picture"/g)).toHaveLength(2);
  });

  it("shows a sale price beside the usual one, and offers no cart for what is sold out", () => {
    const sold = { ...product, listPriceCents: 129900, inStock: false };
    const html = draw(row(sold), {}, { actions: { ...actions, addToCart: () => {} } });
    expect(html.replace(/<[^>]+>/g, "")).toContain("¥59.90原价¥1,299暂时缺货查看商品");
  });

  it("has no live control when read-only", () => {
    const parts = [
      { type: "text", text: "请选择" },
      { type: "data-choices", data: { options: [{ label: "甲", text: "甲" }] } },
      { type: "data-order-form", data: {} },
    ];
    const controls = draw(parts).match(/<(button|input)[^>]*>/g);
    expect(controls.map((control) => control.includes("disabled"))).toEqual([true, true, true, true]);
  });
});
