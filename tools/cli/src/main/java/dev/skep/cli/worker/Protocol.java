package dev.skep.cli.worker;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Base64;

/**
 * The lines that a pool and its workers exchange. A job is one line on the worker's input. Its
 * answers begin with a mark, as the JVM and the code under test print to the same output.
 */
final class Protocol {
  /** The worker has started. */
  static final String READY = "\1skep-ready:";

  /** The job's result follows. */
  static final String RESULT = "\1skep-result:";

  /** The job has run out of memory, which may have struck any thread. Its answer comes next. */
  static final String DAMAGED = "\1skep-damaged:";

  /** Text follows that says why the worker is about to end. */
  static final String EXIT_REASON = "\1skep-exit-reason:";

  private record PathText(String text) implements Serializable {
    Object readResolve() {
      return Path.of(text);
    }
  }

  private Protocol() {}

  static String encode(Serializable value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new WithPaths(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot serialize " + value.getClass() + ": " + e, e);
    }
    return Base64.getEncoder().encodeToString(bytes.toByteArray());
  }

  static Object decode(String line) {
    byte[] bytes = Base64.getDecoder().decode(line);
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalArgumentException("Cannot read a message of a worker process: " + e, e);
    }
  }

  private static final class WithPaths extends ObjectOutputStream {
    WithPaths(ByteArrayOutputStream bytes) throws IOException {
      super(bytes);
      enableReplaceObject(true);
    }

    @Override
    protected Object replaceObject(Object value) {
      return value instanceof Path path ? new PathText(path.toString()) : value;
    }
  }
}
