package dev.skep.cli.diff;

import dev.skep.yaml.internal.format.BadFileException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** One line of the command's report, under the name of a test file or a script. */
record Entry(Path file, String name, Future<Conclusion> conclusion) {

  static Entry of(Path file, String name, Conclusion conclusion) {
    return new Entry(file, name, CompletableFuture.completedFuture(conclusion));
  }

  static Entry ofBadFile(Path file, BadFileException fault) {
    return of(
        file, "none of its tests can run", Conclusion.bad(String.valueOf(fault.getMessage())));
  }
}
