package dev.skep.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The text of a script, and where it came from.
 *
 * @param name what messages call the script
 * @param text the script, with no byte-order mark
 * @param firstLine the number of its first line: 1, unless it stands inside a larger file
 * @param charset the encoding of the files that it imports
 * @param file the file that it was read from, or null
 * @param importedBy the statement that imported it, or null
 * @param kind how strictly it is read
 * @param origins for a rendered template, where each index of the text was written; otherwise null
 */
public record Script(
    String name,
    String text,
    int firstLine,
    Charset charset,
    @Nullable Path file,
    @Nullable Statement importedBy,
    Kind kind,
    @Nullable IntFunction<Place> origins) {

  /** Where a script was written. */
  public enum Kind {
    /** A file that production runs. It must be one that the real client reads rightly. */
    FILE,
    /** SQL in a YAML test. No client reads it, but its variables must be set, as in a file. */
    YAML,
    /** A string in Java, which is read leniently. */
    STRING
  }

  /** The size of the largest script, in bytes for a file and in characters for a string. */
  public static final int MAX_SIZE = 100 << 20;

  public Script {
    if (text.length() > MAX_SIZE) {
      throw tooLarge(name);
    }
    text = text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Makes a script of the kind {@code FILE} if it has a file, and otherwise {@code STRING}. */
  public Script(
      String name,
      String text,
      int firstLine,
      Charset charset,
      @Nullable Path file,
      @Nullable Statement importedBy) {
    this(
        name,
        text,
        firstLine,
        charset,
        file,
        importedBy,
        file == null ? Kind.STRING : Kind.FILE,
        null);
  }

  /** Returns a script that messages call {@code name}. */
  public static Script of(String name, String text) {
    return new Script(name, text, 1, UTF_8, null, null);
  }

  /**
   * Reads a file.
   *
   * @throws IllegalArgumentException if it is missing, too large or not in {@code charset}
   */
  public static Script read(Path file, Charset charset) {
    Path absolute = file.toAbsolutePath();
    if (!Files.isRegularFile(absolute)) {
      throw new IllegalArgumentException(
          Files.isDirectory(absolute)
              ? "The script " + absolute + " is a folder. Name a file in it."
              : "The script " + absolute + " does not exist.");
    }
    String name = shortName(absolute.normalize());
    return new Script(
        name,
        decode(name, () -> Files.newInputStream(absolute), charset),
        1,
        charset,
        absolute,
        null);
  }

  /**
   * Reads a class-path resource, named from the root of the class path.
   *
   * @throws IllegalArgumentException if it is missing, too large or not in {@code charset}
   */
  public static Script resource(String name, ClassLoader loader, Charset charset) {
    URL url = loader.getResource(name.startsWith("/") ? name.substring(1) : name);
    if (url == null) {
      throw new IllegalArgumentException(
          "The script '%s' is not on the class path. Name it from the class path's root, so that 'etl/a.hql' stands for src/test/resources/etl/a.hql."
              .formatted(name));
    }
    if (!url.getProtocol().equals("file")) {
      return new Script(
          name, decode(name, url::openStream, charset), 1, charset, null, null, Kind.FILE, null);
    }
    try {
      Script read = read(Path.of(url.toURI()), charset);
      return new Script(name, read.text, 1, charset, read.file, null);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException("Cannot read the script " + url, e);
    }
  }

  /** Returns this script as one that begins on {@code line} of the file that it is named after. */
  public Script startingAt(int line) {
    return new Script(name, text, line, charset, file, importedBy, kind, origins);
  }

  /** Returns this script as one of another kind. */
  public Script as(Kind other) {
    return new Script(name, text, firstLine, charset, file, importedBy, other, origins);
  }

  /** Returns where the character at {@code offset} of the text was written. */
  public Place placeOf(int offset) {
    return origins == null ? new Place(this, offset) : origins.apply(offset);
  }

  /** Returns what this template renders to, given where each index of that text was written. */
  public Script renderedAs(String output, IntFunction<Place> places) {
    return new Script(name, output, firstLine, charset, file, importedBy, kind, places);
  }

  /** Tells whether the text is a template's output, so that its places lie in other text. */
  public boolean isRendered() {
    return origins != null;
  }

  /** Returns this script as one that {@code statement} imports. */
  public Script importedBy(Statement statement) {
    return new Script(name, text, firstLine, charset, file, statement, kind, origins);
  }

  @Override
  public String toString() {
    return name;
  }

  private interface Source {
    InputStream open() throws IOException;
  }

  private static String decode(String name, Source source, Charset charset) {
    try (InputStream in = source.open()) {
      byte[] bytes = in.readNBytes(MAX_SIZE + 1);
      if (bytes.length > MAX_SIZE) {
        throw tooLarge(name);
      }
      String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      if (text.startsWith("\uFEFF")) {
        throw new ScriptException(
            Failure.reading(
                new Place(of(name, text), 0),
                "The file begins with a byte-order mark. The real clients pass it on, and Hive refuses the first statement",
                Hint.of("Save it as UTF-8 without a byte-order mark.")),
            null);
      }
      // The real shells read a file line by line, so its line ends never reach Hive.
      return text.replace("\r\n", "\n").replace('\r', '\n');
    } catch (CharacterCodingException e) {
      String save = "Save it as " + charset;
      Hint hint =
          new Hint(
              save
                  + ", or state its encoding, as in execute(ISO_8859_1, file) or @HiveSQL(encoding = \"ISO-8859-1\").",
              save + ".");
      throw new ScriptException(
          Failure.reading(null, "The script %s is not %s text".formatted(name, charset), hint), e);
    } catch (IOException e) {
      throw new IllegalArgumentException("Cannot read the script " + name + ": " + e, e);
    }
  }

  private static String shortName(Path file) {
    Path here = Path.of("").toAbsolutePath();
    return (file.startsWith(here) ? here.relativize(file) : file).toString();
  }

  private static IllegalArgumentException tooLarge(String name) {
    return new IllegalArgumentException(
        "The script %s is over the limit of %s MB. Split it, or load its rows as a fixture."
            .formatted(name, MAX_SIZE >> 20));
  }
}
