package dev.skep.pig.internal.script;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Text, and the name that error messages give it. */
public record PigSource(String name, String text) {

  public PigSource {
    text = text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** Reads a UTF-8 file. */
  public static PigSource read(Path file) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new FileNotFoundException(
          "There is no file %s (looked for %s)".formatted(file, file.toAbsolutePath()));
    }
    try {
      return new PigSource(file.toString(), Files.readString(file));
    } catch (CharacterCodingException e) {
      throw new IOException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    }
  }

  /** The line with this number, or the nearest that there is. */
  public PigLine line(int number) {
    List<PigLine> lines = lines();
    return lines.isEmpty()
        ? new PigLine(name, 1, "")
        : lines.get(Math.max(1, Math.min(number, lines.size())) - 1);
  }

  public List<PigLine> lines() {
    List<String> lines = text.lines().toList();
    return IntStream.range(0, lines.size())
        .mapToObj(i -> new PigLine(name, i + 1, lines.get(i)))
        .toList();
  }
}
