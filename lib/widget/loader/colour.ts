/** The channels of `#rrggbb`. */
export function channels(color: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
}

/** WCAG's relative luminance. */
export function luminance(rgb: number[]): number {
  const [r = 0, g = 0, b = 0] = rgb.map((c) => (c < 11 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

/** White where it reaches a contrast of 4.5 on `color`, and otherwise black, which then does. */
export function inkOn(color: string): string {
  return luminance(channels(color)) > 0.183 ? "#000" : "#fff";
}
