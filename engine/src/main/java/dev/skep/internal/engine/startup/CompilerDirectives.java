package dev.skep.internal.engine.startup;

import static java.util.stream.Collectors.joining;

import dev.skep.internal.settings.Speedup;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import javax.management.JMException;
import javax.management.ObjectName;
import org.slf4j.LoggerFactory;

/**
 * Keeps the JVM's optimizing compiler away from code that loads classes and plans queries. On two
 * cores it would take as much of the processor as the tests do, for little gain. That code still
 * gets the quick compiler, and code that handles rows gets both, as does the user's own.
 */
public final class CompilerDirectives {
  /** The beginnings of class names. */
  private static final List<String> QUICK_ONLY =
      List.of(
          "java/net/URL",
          "java/util/jar/",
          "java/util/zip/ZipFile",
          "jdk/internal/jimage/",
          "jdk/internal/loader/",
          "jdk/internal/org/objectweb/",
          "jdk/internal/classfile/",
          "sun/net/www/",
          "com/ctc/wstx/",
          "javassist/",
          "org/reflections/",
          "org/antlr/",
          "org/codehaus/janino/",
          "org/datanucleus/",
          "org/apache/calcite/",
          "org/apache/derby/",
          "org/apache/hadoop/conf/",
          "org/apache/hadoop/hive/conf/",
          "org/apache/hadoop/hive/metastore/",
          "org/apache/hadoop/hive/ql/lib/",
          "org/apache/hadoop/hive/ql/optimizer/",
          "org/apache/hadoop/hive/ql/parse/",
          "org/apache/hadoop/fs/Path",
          "org/apache/hadoop/yarn/",
          "org/apache/hadoop/hive/ql/exec/SerializationUtilities",
          "org/apache/hadoop/hive/serde2/typeinfo/TypeInfoUtils",
          "org/apache/hive/com/esotericsoftware/",
          "dev/skep/internal/engine/conf/",
          "org/apache/tez/dag/",
          "org/apache/tez/runtime/library/conf/",
          "org/apache/tez/runtime/library/common/ConfigUtils");

  /** Among those, the classes that search all columns of a wide table many times over. */
  private static final List<String> EXCEPTIONS =
      List.of(
          "org/apache/hadoop/hive/ql/optimizer/FieldNode",
          "org/apache/hadoop/hive/ql/parse/RowResolver");

  private CompilerDirectives() {}

  /** Gives the JVM its directive, through a file in {@code folder}. */
  public static void addInBackground(Path folder) {
    if (Speedup.QUICK_COMPILER.isOnIn(System::getProperty)) {
      Future<?> unused =
          Background.start("directives", () -> add(folder.resolve("directives.json")));
    }
  }

  private static boolean add(Path file) throws IOException {
    Files.writeString(
        file, "[%s, %s]".formatted(directive(EXCEPTIONS, false), directive(QUICK_ONLY, true)));
    try {
      ManagementFactory.getPlatformMBeanServer()
          .invoke(
              new ObjectName("com.sun.management:type=DiagnosticCommand"),
              "compilerDirectivesAdd",
              new Object[] {new String[] {file.toString()}},
              new String[] {String[].class.getName()});
      return true;
    } catch (JMException e) {
      LoggerFactory.getLogger(CompilerDirectives.class).debug("This JVM takes no directives", e);
      return false;
    }
  }

  private static String directive(List<String> classes, boolean exclude) {
    return classes.stream()
        .map(name -> '"' + name + "*.*\"")
        .collect(joining(",", "{match: [", "], c2: {Exclude: " + exclude + "}}"));
  }
}
