const MEDIA = /\[(embed|video|audio|playlist)\b[^[\]]*\][^[\]]*\[\/\1\]/g;
const TAG = /\[(\/?)([a-z][a-z\d_-]*)(\s[^[\]]*)?\]/g;
const STANDING_ALONE = /_|^(gallery|products?|playlist|audio|video)$/;

/** Text without WordPress's shortcodes. Other words in brackets, such as [new] or [usb-c], stay. */
export function withoutShortcodes(text: string): string {
  const closed = new Set([...text.matchAll(TAG)].flatMap(([, slash, name]) => (slash ? name : [])));
  return text
    .replace(MEDIA, " ")
    .replace(TAG, (tag, _, name: string, options = "") =>
      closed.has(name) || options.includes("=") || STANDING_ALONE.test(name) ? " " : tag,
    );
}
