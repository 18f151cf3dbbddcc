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
  /** The beginnings of the names of the JDK's classes that load others. */
  private static final List<String> LOADING =
      List.of(
          "java/lang/ClassLoader",
          "java/lang/PublicMethods",
          "java/lang/invoke/MemberName",
          "java/lang/invoke/MethodType",
          "java/net/UR",
          "java/security/CodeSource",
          "java/security/SecureClassLoader",
          "java/util/jar/",
          "java/util/zip/ZipFile",
          "jdk/internal/classfile/",
          "jdk/internal/jimage/",
          "jdk/internal/loader/",
          "jdk/internal/module/",
          "jdk/internal/org/objectweb/",
          "sun/invoke/",
          "sun/net/util/",
          "sun/net/www/",
          "sun/reflect/generics/");

  /** The same for the engines' classes that handle settings, plans and metadata, and no rows. */
  private static final List<String> PLANNING =
      List.of(
          "com/ctc/wstx/",
          "dev/skep/internal/engine/conf/",
          "javassist/",
          "org/antlr/",
          "org/apache/calcite/",
          "org/apache/derby/",
          "org/apache/hadoop/conf/",
          "org/apache/hadoop/fs/Path",
          "org/apache/hadoop/hive/conf/",
          "org/apache/hadoop/hive/metastore/",
          "org/apache/hadoop/hive/ql/exec/FunctionRegistry",
          "org/apache/hadoop/hive/ql/exec/Registry",
          "org/apache/hadoop/hive/ql/exec/SerializationUtilities",
          "org/apache/hadoop/hive/ql/exec/vector/VectorizationContext",
          "org/apache/hadoop/hive/ql/lib/",
          "org/apache/hadoop/hive/ql/optimizer/",
          "org/apache/hadoop/hive/ql/parse/",
          "org/apache/hadoop/hive/serde2/typeinfo/TypeInfoUtils",
          "org/apache/hadoop/yarn/",
          "org/apache/hive/com/esotericsoftware/",
          "org/apache/parquet/hadoop/ColumnConfigParser",
          "org/apache/tez/dag/",
          "org/apache/tez/runtime/library/common/ConfigUtils",
          "org/apache/tez/runtime/library/conf/",
          "org/codehaus/janino/",
          "org/datanucleus/",
          "org/reflections/");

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
    // The first match counts.
    Files.writeString(
        file,
        "[{match: [%s], c2: {Exclude: false}}, {match: [%s, %s], c2: {Exclude: true}}]"
            .formatted(patterns(EXCEPTIONS), patterns(LOADING), patterns(PLANNING)));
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

  private static String patterns(List<String> classes) {
    return classes.stream().map(name -> '"' + name + "*.*\"").collect(joining(","));
  }
}
