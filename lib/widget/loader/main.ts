// The entry of /widget.js. The route wraps it in a function that supplies `SETTINGS`.
import type { LoaderSettings } from "./bridge";
import { startWidget } from "./start-widget";

declare const SETTINGS: LoaderSettings;
/** Written in by the build. */
declare const PANEL_PATH: string;

const script = (document.currentScript ??
  document.querySelector('script[src*="/widget.js"]')) as HTMLScriptElement;

// An element with the id "Daogou" also shows on `window`, hence the look for a method.
if (!window.Daogou?.ask) {
  const { dataset } = script;
  const settings = { ...SETTINGS };
  const valid = {
    title: /./,
    color: /^#[\da-f]{6}$/i,
    position: /^(left|right)$/,
    offsetX: /^\d+$/,
    offsetY: /^\d+$/,
  };
  for (const [name, pattern] of Object.entries(valid)) {
    const value = dataset[name];
    if (value && pattern.test(value)) Object.assign(settings, { [name]: value });
    else if (value) console.warn(`[Daogou] Ignoring ${name}="${value}": expected ${pattern}`);
  }
  const { origin } = new URL(script.src);
  startWidget({ origin, panelUrl: origin + PANEL_PATH, settings, attributes: dataset });
}
