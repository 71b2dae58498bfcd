/** The AI SDK's UI message stream, with the headers that keep proxies from holding it back. */
export function eventStreamResponse(events: ReadableStream<Uint8Array> | string): Response {
  return new Response(events, {
    headers: {
      "content-type": "text/event-stream; charset=utf-8",
      "cache-control": "no-cache, no-transform",
      "x-accel-buffering": "no",
      "x-vercel-ai-ui-message-stream": "v1",
    },
  });
}
