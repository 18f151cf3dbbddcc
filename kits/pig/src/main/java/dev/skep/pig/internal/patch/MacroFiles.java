package dev.skep.pig.internal.patch;

import java.lang.reflect.Field;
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
    try {
      Field files = QueryParserDriver.class.getDeclaredField("fnameMap");
      files.setAccessible(true);
      return (Map<?, ?>) files.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("skep-pig needs Pig 0.18.0, and the class path has another", e);
    }
  }
}
