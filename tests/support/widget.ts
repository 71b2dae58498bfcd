import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

export const PHONE = { viewport: { width: 375, height: 740 }, isMobile: true, hasTouch: true };
export const DESKTOP = { viewport: { width: 1440, height: 900 } };

/** Drives the widget on any page as a shopper does. Locators reach into its shadow root by themselves. */
export function widgetOn(page: Page) {
  const root = page.locator("daogou-widget");
  const panel = root.getByRole("dialog");
  const thread = panel.getByRole("log");
  const input = panel.getByRole("textbox", { name: "输入消息" });
  const launcher = root.getByRole("button", { name: /^打开/ });
  const button = (name: string | RegExp) => panel.getByRole("button", { name, exact: true });
  /** Whatever was not written by the shopper, the greeting aside. */
  const replies = thread.locator('[data-author]:not([data-author="shopper"])');

  const send = async (text: string) => {
    await input.fill(text);
    await button("发送").click();
  };
  return {
    launcher,
    panel,
    thread,
    input,
    button,
    replies,
    asked: thread.locator('[data-author="shopper"] .dg-bubble'),
    products: thread.locator(".dg-product"),
    send,
    async open() {
      await launcher.click();
      await expect(thread.locator(".dg-privacy")).toBeVisible();
    },
    /** Sends a message and gives its reply once that is whole. */
    async ask(text: string) {
      const reply = replies.nth(await replies.count());
      await send(text);
      await expect(reply).toHaveAttribute("data-status", "complete");
      return reply;
    },
  };
}

/** What axe rates serious or critical on the page as it stands, shadow roots included. */
export async function accessibilityFaults(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}
