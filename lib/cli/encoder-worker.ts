// The built-in encoder's process: answers each text with its vector, and ends when the server does.
import { constants, setPriority } from "node:os";
import type { WorkerReply } from "@/lib/models/encoding/local-encoder";
import { loadEncoder } from "@/lib/models/encoding/run-encoder";

const send = (reply: WorkerReply) => process.send?.(reply);
const fail = (error: unknown) => send({ failure: error instanceof Error ? error.message : `${error}` });

// Ctrl+C reaches the whole group, and replies that are still being written may need this process.
process.on("SIGINT", () => {}).on("disconnect", () => process.exit());
try {
  setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
} catch {
  // Already lower than that.
}
const [folder = "", pooling] = process.argv.slice(2);
import("onnxruntime-node")
  .then(
    async ({ default: onnx }) => {
      const { id, encode } = await loadEncoder(onnx, folder, pooling);
      process.on("message", (text: string) => encode(text).then((vector) => send({ vector }), fail));
      send({ id });
    },
    () => send({ unsupported: true }),
  )
  .catch(fail);
