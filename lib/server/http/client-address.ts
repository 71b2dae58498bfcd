import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import type { Runtime } from "../runtime/runtime";

/** `daogou serve` overwrites this header on every request, so no client can set it. */
export const SOCKET_ADDRESS_HEADER = "x-daogou-socket-address";

/** An IPv6 subscriber holds a whole /64, so that is what gets counted. */
function subscriberOf(address: string): string {
  if (!ipaddr.IPv6.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed.kind() === "ipv4" ? `${parsed}` : `${ipaddr.IPv6.networkAddressFromCIDR(`${parsed}/64`)}/64`;
}

/** Only the last hop is the proxy's own word; the client wrote whatever stands before it. */
function forwardedAddress(headers: Pick<Headers, "get">): string | undefined {
  const hop = headers.get("x-forwarded-for")?.split(",").at(-1)?.trim() ?? "";
  const withoutPort = hop.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return isIP(withoutPort) ? withoutPort : undefined;
}

/** Whom limits are counted against. Pass `trustProxy` if the configuration is already at hand. */
export function clientAddress(
  runtime: Runtime,
  headers: Pick<Headers, "get">,
  trustProxy = runtime.config.current().config.trustProxy,
): string {
  return subscriberOf(
    (trustProxy && forwardedAddress(headers)) || headers.get(SOCKET_ADDRESS_HEADER) || "unknown",
  );
}
