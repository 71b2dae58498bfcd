// What a host page sees of the widget. This file imports nothing, so a shop can copy it as its typings.

export interface HostPage {
  /** The product that this page shows. */
  sku?: string;
  /** The order that this page shows. It grants no access to that order. */
  orderNo?: string;
}

export interface CartItem {
  sku: string;
  /** The shop platform's own id (平台商品ID), where the catalogue has one. */
  platformId: string | null;
  quantity: number;
}

export interface DaogouEvents {
  /** The launcher is on the page. A handler added later is called at once. */
  ready: undefined;
  open: undefined;
  close: undefined;
  /** The shop accepted the shopper's message, or a reply has arrived whole. */
  message: { id: string; author: "shopper" | "ai" | "basic" | "staff" | "system"; text: string };
  /** Call `identify` with a fresh token within five seconds, or the shopper goes on as a guest. */
  identityExpired: undefined;
  /** Return `false` to keep the browser from following the link, as a client-side router would. */
  productClick: { sku: string; platformId: string | null; url: string };
  /**
   * The shopper is told of success only when the handler returns `true`, or a promise of it.
   * `{ error: "库存只有3件" }` tells them why it failed.
   */
  addToCart: CartItem;
}

export type DaogouHandler<Name extends keyof DaogouEvents> = (detail: DaogouEvents[Name]) => unknown;

export interface DaogouApi {
  open(): void;
  close(): void;
  /** Opens the panel and sends `text` as the shopper. */
  ask(text: string): void;
  /**
   * Says who is signed in, with a JWT from the shop's server; call it on every page. `null` says that
   * nobody is: it ends a customer's session and leaves a guest's conversation alone. A customer whose session
   * has ended comes back only with a newer JWT.
   */
  identify(jwt: string | null): void;
  /** Forgets the shopper in this browser, guest or customer. Call it once, as they sign out. */
  logout(): void;
  /** Replaces what was set before, so `setPage({})` clears it. */
  setPage(page: HostPage): void;
  /** Says that this shopper has placed an order, for the owner's sales figures. It grants no access to the order. */
  purchased(order: { orderNo: string }): void;
  /** Removes the widget. Loading the script again brings it back. */
  destroy(): void;
  on<Name extends keyof DaogouEvents>(name: Name, handler: DaogouHandler<Name>): void;
  off<Name extends keyof DaogouEvents>(name: Name, handler: DaogouHandler<Name>): void;
}

/** A method's name and its arguments: `["ask", "有没有现货"]`. */
export type DaogouCall =
  | { [Method in keyof DaogouApi]: [Method, ...Parameters<DaogouApi[Method]>] }[Exclude<
      keyof DaogouApi,
      "on" | "off"
    >]
  | { [Name in keyof DaogouEvents]: ["on" | "off", Name, DaogouHandler<Name>] }[keyof DaogouEvents];

declare global {
  interface Window {
    Daogou?: DaogouApi;
    /** Calls pushed here run in order once the script has loaded, and at once after that. */
    DaogouQueue?: DaogouCall[];
  }
}
