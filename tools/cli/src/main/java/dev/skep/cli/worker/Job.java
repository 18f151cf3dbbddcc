package dev.skep.cli.worker;

import java.io.Serializable;

/**
 * Work for a worker process. The job and its result travel by Java serialization, which is extended
 * here to {@link java.nio.file.Path}.
 */
public interface Job<R extends Serializable> extends Serializable {

  /**
   * Returns what it has found, failures included. If it throws or runs out of memory, its worker is
   * replaced.
   */
  R run();
}
