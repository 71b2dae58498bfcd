// The contract between the loader, which every page runs, and the panel, which is fetched on demand.
import type { DaogouEvents, HostPage } from "../host-api";
import type { Saved, Slot } from "./saved-state";

/** What the server writes into /widget.js. */
export interface LoaderSettings {
  title: string;
  color: string;
  position: "left" | "right";
  offsetX: number;
  offsetY: number;
}

export interface Embedding {
  origin: string;
  /** The address of the hashed files, without `.js` or `.css`. */
  panelUrl: string;
  /** With the script tag's data attributes applied. */
  settings: LoaderSettings;
  attributes: DOMStringMap;
}

export interface Bridge extends Embedding {
  root: ShadowRoot;
  launcher: HTMLButtonElement;
  saved: Slot<Saved>;
  open: boolean;
  /** Where focus was when the panel was opened on this page; unset when it reopened by itself. */
  opener?: Element | null;
  page: HostPage;
  /** The signed-in customer's JWT. It is never stored. */
  identity?: string;
  /** Questions from `ask` that the panel has yet to take. */
  questions: string[];
  /** Orders from `purchased` that the panel has yet to report. */
  orders: { orderNo: string }[];
  setOpen(open: boolean): void;
  setUnread(count: number): void;
  handles(name: keyof DaogouEvents): boolean;
  /** Gives each handler's result. */
  emit<Name extends keyof DaogouEvents>(name: Name, detail?: DaogouEvents[Name]): unknown[];
}

export interface Panel {
  /** Something on the bridge has changed. */
  refresh(): void;
  destroy(): void;
}

export interface PanelModule {
  mount(bridge: Bridge): Panel;
}
