// Calls between the main thread and a worker.
import {
  receiveMessageOnPort,
  type MessagePort,
  type Worker,
} from 'node:worker_threads';
import { errorMessage } from 'api-readiness-engine';
import { createBirpc, type BirpcReturn } from 'birpc';
import { LeaseLostError } from '../../state/LeaseStore';

/** A structured clone would drop an error's class and code. */
function flatten(error: unknown) {
  const { name, code }: Partial<NodeJS.ErrnoException> = Object(error);
  const isLeaseLost = error instanceof LeaseLostError;
  return { message: errorMessage(error), name, code, isLeaseLost };
}

function revive({ message, isLeaseLost, ...rest }: ReturnType<typeof flatten>) {
  return Object.assign(
    new (isLeaseLost ? LeaseLostError : Error)(message),
    rest,
  );
}

/** Serves `own` to the other end of the port, and returns the functions that it serves. */
export function connect<Remote extends object, Own extends object>(
  port: MessagePort | Worker,
  own: Own,
): BirpcReturn<Remote, Own> {
  return createBirpc<Remote, Own>(own, {
    post: message => port.postMessage(message),
    on: listener => void port.on('message', listener),
    serialize: message =>
      message.e ? { ...message, e: flatten(message.e) } : message,
    deserialize: message =>
      message.e ? { ...message, e: revive(message.e) } : message,
    bind: 'functions',
    timeout: -1,
    // A result that cannot be cloned then fails its call, and not the process.
    onGeneralError: (_, method) => method !== undefined,
  });
}

/** For calls that block the worker until the main thread has answered. */
export interface BlockingChannel {
  port: MessagePort;
  /** Shared memory. It is 1 once the answer has been posted. */
  isAnswered: Int32Array;
}

export function serveBlocking(
  { port, isAnswered }: BlockingChannel,
  functions: object,
): void {
  port.on('message', ([name, args]: [string, unknown[]]) => {
    try {
      port.postMessage({ result: Reflect.get(functions, name)(...args) });
    } catch (error) {
      port.postMessage({ error: flatten(error) });
    }
    Atomics.store(isAnswered, 0, 1);
    Atomics.notify(isAnswered, 0);
  });
}

/** An object whose every member is made from its name. */
export const membersBy = <T>(make: (name: string) => unknown): T =>
  new Proxy({}, { get: (_, name) => make(String(name)) }) as T;

/** The functions that `serveBlocking` serves at the channel's other end. */
export function connectBlocking<Remote>({
  port,
  isAnswered,
}: BlockingChannel): Remote {
  return membersBy(name => (...args: unknown[]) => {
    Atomics.store(isAnswered, 0, 0);
    port.postMessage([name, args]);
    // A loop, because the notice of the last answer can come after the next question.
    while (Atomics.load(isAnswered, 0) === 0) Atomics.wait(isAnswered, 0, 0);
    const { result, error } = receiveMessageOnPort(port)?.message;
    if (error) throw revive(error);
    return result;
  });
}
