// Not TypeScript: to read that, Next would load its compiler into the running server.
/** @type {import("next").NextConfig} */
const config = {
  // Gzip holds streamed replies back and doubles their cost; the widget's files are precompressed.
  compress: false,
  poweredByHeader: false,
  devIndicators: false,
  // `npm test` checks types, so an owner's first start does not wait for it.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    {
      source: "/admin/:path*",
      headers: [
        {
          key: "Content-Security-Policy",
          value: "frame-ancestors 'none'; object-src 'none'; base-uri 'none'",
        },
        { key: "X-Frame-Options", value: "DENY" },
        { key: "X-Content-Type-Options", value: "nosniff" },
        { key: "Referrer-Policy", value: "same-origin" },
      ],
    },
  ],
  // Loading every page at start costs time and memory for the many that a shop seldom opens.
  experimental: { preloadEntriesOnStart: false, agentUpgrade: false, isrFlushToDisk: false },
};

export default config;
