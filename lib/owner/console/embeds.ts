// What puts the widget on WordPress and on Shopify.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";

const read = (packageRoot: string, file: string): Buffer =>
  readFileSync(join(/* turbopackIgnore: true */ packageRoot, "embeds", file));

/** It holds Daogou's address, and no secret. */
export function wordpressPlugin(packageRoot: string, origin: string): Uint8Array {
  return zipSync({
    daogou: {
      "daogou.php": read(packageRoot, "wordpress/daogou.php"),
      "daogou.js": read(packageRoot, "wordpress/daogou.js"),
      "daogou-address.php": Buffer.from(`<?php return '${origin.replace(/['\\]/g, "\\$&")}';\n`),
    },
  });
}

/** The theme's snippet has DAOGOU_ADDRESS where the address goes. */
export function shopifySnippets(packageRoot: string): { theme: string; pixel: string } {
  return {
    theme: `${read(packageRoot, "shopify/daogou.liquid")}`,
    pixel: `${read(packageRoot, "shopify/pixel.js")}`,
  };
}
