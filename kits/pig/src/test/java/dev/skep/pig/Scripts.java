package dev.skep.pig;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import javax.tools.ToolProvider;

/** Shorthand for the tests. */
final class Scripts {
  private Scripts() {}

  static PigTest script(String text, String... parameters) {
    return new PigTest(new String[] {text}, parameters);
  }

  /** A script whose alias {@code a} is the numbers 1, 2 and 3, in the field {@code n}. */
  static PigTest overNumbers(String rest) throws IOException {
    PigTest test = script("a = LOAD 'numbers' AS (n:int);\n" + rest);
    test.mockAlias("a", rows("1", "2", "3"));
    return test;
  }

  static String[] rows(String... rows) {
    return rows;
  }

  static List<String> tuples(PigTest test, String alias) throws Exception {
    List<String> tuples = new ArrayList<>();
    test.getAlias(alias).forEachRemaining(tuple -> tuples.add(tuple.toString()));
    return tuples;
  }

  /** A jar with the function {@code jarred.Constant}, which is not on the class path. */
  static Path jarWithConstant(Path folder, String value) throws IOException {
    Path source =
        Files.writeString(
            Files.createDirectories(folder).resolve("Constant.java"),
            """
            package jarred;
            public class Constant extends org.apache.pig.EvalFunc<String> {
              public String exec(org.apache.pig.data.Tuple input) { return "%s"; }
            }
            """
                .formatted(value));
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, "-proc:none", "-nowarn", source.toString());
    Path jar = folder.resolve("constant.jar");
    try (OutputStream file = Files.newOutputStream(jar);
        JarOutputStream out = new JarOutputStream(file)) {
      out.putNextEntry(new JarEntry("jarred/Constant.class"));
      Files.copy(folder.resolve("Constant.class"), out);
    }
    return jar;
  }
}
