import type { CSSProperties } from "react";
import type { LoaderSettings } from "../loader/bridge";
import { channels, inkOn, luminance } from "../loader/colour";

/** `color`, moved towards black (0) or white (255) until it passes. */
function shade(color: string, towards: number, passes: (luminance: number) => boolean): string {
  let rgb = channels(color);
  while (!passes(luminance(rgb))) rgb = rgb.map((channel) => channel + (towards - channel) * 0.05);
  return `rgb(${rgb.map(Math.round)})`;
}

/** Whatever colour the owner picks, text in it keeps a contrast of 4.5 on the light and the dark panel. */
export function themeOf({ color, offsetX, offsetY }: LoaderSettings): CSSProperties {
  return {
    "--dg-accent": color,
    "--dg-on-accent": inkOn(color),
    "--dg-tint-on-light": `${color}14`,
    "--dg-tint-on-dark": `${color}26`,
    "--dg-accent-on-light": shade(color, 0, (value) => value < 0.135),
    "--dg-accent-on-dark": shade(color, 255, (value) => value > 0.4),
    "--dg-x": `${offsetX}px`,
    "--dg-y": `${offsetY}px`,
  } as CSSProperties;
}
