#!/usr/bin/env node
process.env.NEXT_TELEMETRY_DISABLED = "1";
await import("../dist/main.js");
