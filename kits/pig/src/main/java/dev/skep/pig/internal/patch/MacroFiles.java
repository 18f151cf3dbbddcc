package dev.skep.pig.internal.patch;

import dev.skep.hadoop.internal.PrivateField;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.pig.impl.io.FileLocalizer.FetchFileRet;
import org.apache.pig.parser.QueryParserDriver;

/** Pig remembers, for the life of the JVM, which file each IMPORT's name stood for. */
public final class MacroFiles {
  private MacroFiles() {}

  /** Makes the next script look its imports up for itself. */
  public static void forget() {
    files().clear();
  }

  /** The local file that Pig has read for an IMPORT of this name. */
  public static Optional<Path> find(String name) {
    return Optional.ofNullable((FetchFileRet) files().get(name)).map(found -> found.file.toPath());
  }

  private static Map<?, ?> files() {
    return new PrivateField<>(QueryParserDriver.class, "fnameMap", Map.class).get(null);
  }
}
