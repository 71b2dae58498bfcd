import type { NextConfig } from "next";

const config: NextConfig = {
  // Gzip holds streamed replies back and doubles their cost; the widget's files are precompressed.
  compress: false,
  poweredByHeader: false,
  devIndicators: false,
  // `npm test` checks types, so an owner's first start does not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: { agentUpgrade: false, isrFlushToDisk: false },
};

export default config;
