// A network between a page and the test's server, which can go dead without closing anything.

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import type { TestContext } from "node:test";

export async function startRelay(test: TestContext, serverUrl: string) {
  const sockets: Socket[] = [];
  let swallows: RegExp | undefined;
  const listener = createServer((near) => {
    const far = connect(Number(new URL(serverUrl).port), "127.0.0.1");
    for (const socket of [near, far]) sockets.push(socket.on("error", () => {}));
    near.once("data", (request) => {
      if (swallows?.test(`${request}`)) return void relay.swallowed++;
      far.write(request);
      near.pipe(far).pipe(near);
    });
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  test.after(() => {
    listener.close();
    for (const socket of sockets) socket.destroy();
  });
  const relay = {
    url: `http://127.0.0.1:${(listener.address() as AddressInfo).port}/`,
    swallowed: 0,
    /** Nothing crosses the connections that are open, ever again. */
    cut() {
      for (const socket of sockets) socket.unpipe();
    },
    /** Nor new ones that start with such a request. */
    swallow(pattern: RegExp | undefined) {
      swallows = pattern;
    },
  };
  return relay;
}
