import { type DestinationStream, type Logger, pino, stdSerializers } from "pino";

/** An error's message and fields may quote SQL parameters, a URL or a shopper, so only its kind and place are kept. */
function describeError(error: unknown, depth = 0): object {
  const {
    name = typeof error,
    code,
    message = "",
    stack = "",
    cause,
  } = Object(error) as NodeJS.ErrnoException;
  const afterMessage = `${stack}`.slice(Math.max(0, `${stack}`.indexOf(message)) + `${message}`.length);
  return {
    type: name,
    code,
    stack: afterMessage.match(/(?<=^ {4}at ).+/gm)?.slice(0, 8),
    cause: cause && depth < 3 ? describeError(cause, depth + 1) : undefined,
  };
}

/** One JSON object a line. Give an error as `{ err }`, with fixed words. Only `debug` keeps it whole. */
export function createLog(level: string, destination: DestinationStream): Logger {
  const err = level === "debug" ? stdSerializers.err : describeError;
  return pino({ base: null, level, serializers: { err, error: err } }, destination);
}
