import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** A network between the browser and a server of the test's, which the test can break. */
export async function startRelay(target: string) {
  const sockets = new Set<Socket>();
  let down = false;
  const server = createServer((near) => {
    if (down) return void near.destroy();
    const far = connect(Number(new URL(relay.target).port), "127.0.0.1");
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.pipe(to);
      from.on("error", () => {}).on("close", () => sockets.delete(from) && to.destroy());
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const relay = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** May be changed, to follow a server that restarts on another port. */
    target,
    /** Drops every connection and refuses new ones. */
    cut() {
      down = true;
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      down = false;
    },
    close() {
      relay.cut();
      server.close();
    },
  };
  return relay;
}
