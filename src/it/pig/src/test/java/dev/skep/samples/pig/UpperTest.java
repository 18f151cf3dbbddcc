package dev.skep.samples.pig;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.skep.pig.PigTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UpperTest {

  @Test
  void fromTheClassPath() throws Exception {
    String[] script = {
      "DEFINE SHOUT dev.skep.samples.pig.Upper();",
      "names = LOAD 'names' AS (name:chararray);",
      "loud = FOREACH names GENERATE SHOUT(name);"
    };

    new PigTest(script)
        .assertOutput("names", new String[] {"ann", ""}, "loud", new String[] {"(ANN)", "()"});
  }

  @Test
  void fromAJar(@TempDir Path folder) throws Exception {
    PigTest test = new PigTest("src/test/pig/shout.pig", new String[] {"jar=" + buildJar(folder)});

    test.assertOutput("names", new String[] {"ann"}, "loud", new String[] {"(ANN)"});
  }

  /** Packs {@link Upper} as {@code com.example.Upper}, a name that is not on the class path. */
  private static Path buildJar(Path folder) throws IOException {
    String code = Files.readString(Path.of("src/test/java/dev/skep/samples/pig/Upper.java"));
    Path source =
        Files.writeString(
            folder.resolve("Upper.java"), code.replace("dev.skep.samples.pig", "com.example"));
    Path jar = folder.resolve("upper.jar");
    run("javac", "-proc:none", "-d", folder.toString(), source.toString());
    run("jar", "--create", "--file", jar.toString(), "-C", folder.toString(), "com");
    return jar;
  }

  private static void run(String tool, String... arguments) {
    assertEquals(
        0, ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments));
  }
}
