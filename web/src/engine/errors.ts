/**
 * Why a request got no result. A mistake in the input is never one of these: it is a diagnostic in the result.
 * The engine is usable after each of them, and asking again retries a failed download.
 */
export type Failure = "download" | "stopped" | "crashed" | "timeout";

export class EngineError extends Error {
  override readonly name = "EngineError";
  readonly failure: Failure;

  constructor(failure: Failure, message: string) {
    super(message);
    this.failure = failure;
  }
}
