import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { listen, untilLull } from "@/lib/server/listen";

test("connections that wait at the port as it is about to close are all answered", async () => {
  const { server, port } = await listen("127.0.0.1", 0);
  server.on("request", (_, response) => response.end("answered"));
  const replies = Array.from({ length: 8 }, () => {
    const socket = connect(port, "127.0.0.1");
    socket.write("GET / HTTP/1.0\r\n\r\n");
    return text(socket).catch((error) => error.code);
  });
  // Node connects on the next tick, and the server has had no turn by then.
  await new Promise((resolve) => process.nextTick(resolve));
  await untilLull(server);
  server.close();
  for (const reply of await Promise.all(replies)) expect(reply).toMatch(/answered$/);
});
