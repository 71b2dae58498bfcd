const HOST = /^(?:localhost|[\p{L}\d-]+\.[\p{L}\d.-]+)(?::\d+)?(?:[/?#]|$)/iu;
/** This machine and private networks, where there is seldom a certificate. */
const NEARBY =
  /^(?:localhost|(?:127\.\d+|10\.\d+|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d+\.\d+)(?:[:/?#]|$)/i;

/** Completes an address typed as shop.example.com. Anything else comes back trimmed, for its own check. */
export function withScheme(typed: string): string {
  const text = typed.trim();
  return HOST.test(text) ? `${NEARBY.test(text) ? "http" : "https"}://${text}` : text;
}
