/** Another process's answer to a call. */
export type Answer = ReadableStream<Uint8Array>;

/** The processes that have one shop open. */
export interface Peers {
  /** This process's. */
  id: number;
  /** Whether there may be several servers, each with a home of its own. */
  shared: boolean;
  /** False while the database is away. */
  isConnected(): boolean;
  isAlive(id: number): Promise<boolean>;
  /** Whether no other process has a shared database open. */
  isAlone(): Promise<boolean>;
  /** True in one process at a time, which keeps the duty until it ends or is cut off. */
  leads(duty: string): Promise<boolean>;
  /** Asks another server, in at most 7 kB of JSON. The answer fails if that server falls silent. */
  call(id: number, request: unknown): Answer;
  /** Makes this process a server: it answers calls, and is taken for dead if it hangs. */
  serve(answer: (request: unknown) => Promise<Answer | string>): void;
}

/** For storage that only one server opens. Its commands and workers are on the same machine. */
export const ALONE: Peers = {
  id: process.pid,
  shared: false,
  isConnected: () => true,
  async isAlive(pid) {
    try {
      return process.kill(pid, 0);
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "EPERM";
    }
  },
  isAlone: async () => true,
  leads: async () => true,
  call() {
    throw new Error("There is no other server to call.");
  },
  serve() {},
};
