package dev.skep.table.internal.read;

import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** Text to read rows from, under a name for messages. It can be read any number of times. */
public final class Input {

  private interface Opener {
    Reader open(Charset charset) throws IOException;
  }

  private final String name;
  private final long firstLine;
  private final Opener opener;

  private Input(String name, long firstLine, Opener opener) {
    this.name = name;
    this.firstLine = firstLine;
    this.opener = opener;
  }

  public static Input of(File file) {
    return of(file.toPath());
  }

  /** Refuses a path at which there is no file. */
  public static Input of(Path file) {
    if (!Files.isRegularFile(file)) {
      throw new IllegalArgumentException("There is no file " + file.toAbsolutePath());
    }
    return new Input(file.toString(), 1, charset -> Files.newBufferedReader(file, charset));
  }

  /** A resource named from the root of the class path. Refuses one that is not there. */
  public static Input resource(String name) {
    ClassLoader loader =
        requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), Input.class.getClassLoader());
    URL url = loader.getResource(name.startsWith("/") ? name.substring(1) : name);
    if (url == null) {
      throw new IllegalArgumentException(
          "There is no resource '%s' on the class path; give its path below src/test/resources"
              .formatted(name));
    }
    return new Input(
        name, 1, charset -> new InputStreamReader(url.openStream(), charset.newDecoder()));
  }

  /** Text that begins at {@code start} in some larger file. */
  public static Input text(String text, SourceLine start) {
    return new Input(start.source(), start.line(), charset -> new StringReader(text));
  }

  String name() {
    return name;
  }

  /** The place of a line, counted from the start of this text. */
  SourceLine place(long line) {
    return new SourceLine(name, firstLine + line - 1);
  }

  /** Opens the text after its byte-order mark. Bytes that do not fit the charset are an error. */
  BufferedReader open(Charset charset) throws IOException {
    BufferedReader reader = new BufferedReader(opener.open(charset));
    try {
      reader.mark(1);
      if (reader.read() != '\ufeff') {
        reader.reset();
      }
      return reader;
    } catch (IOException e) {
      reader.close();
      throw e;
    }
  }
}
