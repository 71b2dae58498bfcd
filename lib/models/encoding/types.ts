/** Turns sentences into vectors of any length. Failures are thrown, in words for the owner. */
export interface Encoder {
  /** Changes whenever its vectors would. */
  id: string;
  /** How many texts to give it at once in the background. */
  batch: number;
  encode(texts: string[]): Promise<Float32Array[]>;
  /** For a shopper who is waiting: it goes first, and gives nothing rather than be late. */
  encodeNow(text: string): Promise<Float32Array | undefined>;
  close(): void;
}

export type EncoderState =
  | { stage: "off" }
  | { stage: "downloading"; name: string; done: number; total: number }
  | { stage: "loading"; name: string }
  | { stage: "failed"; name: string; reason: string }
  | { stage: "ready"; name: string; encoder: Encoder };

export interface Encoders {
  /** Starts the encoder that the configuration names, in the background, unless that is under way. */
  start(): Promise<void>;
  state(): EncoderState;
  /** Takes an encoder that has stopped working out of use, until `start` tries it again. */
  fail(encoder: Encoder, error: unknown): void;
  close(): void;
}
