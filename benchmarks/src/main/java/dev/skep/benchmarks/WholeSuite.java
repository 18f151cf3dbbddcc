package dev.skep.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Times {@code mvn test} on 200 different tests in 20 classes, which are compiled beforehand. */
final class WholeSuite {
  static final String NAME = "Suite";

  private static final int CLASSES = 20;
  private static final String POM =
      """
      <project>
        <modelVersion>4.0.0</modelVersion>
        <groupId>example</groupId>
        <artifactId>suite</artifactId>
        <version>1</version>
        <dependencies>
          <dependency><groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version></dependency>
        </dependencies>
        <build><plugins><plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <failIfNoTests>true</failIfNoTests>
            <argLine><![CDATA[%s]]></argLine>
            <additionalClasspathElements>%s</additionalClasspathElements>
          </configuration>
        </plugin></plugins></build>
      </project>
      """;

  private WholeSuite() {}

  /** Returns the milliseconds that the suite takes, or nothing if it fails. */
  static Optional<Double> time(Path project, String classPath, List<String> flags)
      throws IOException, InterruptedException {
    Path classes = Files.createDirectories(project.resolve("target/test-classes"));
    String template = Files.readString(Peer.SOURCES.resolve("SuiteClass.java"));
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-cp", classPath, "-d", classes.toString()));
    for (int i = 0; i < CLASSES; i++) {
      String name = "Shop" + i + "Test";
      String source =
          template
              .replace("class SuiteClass", "class " + name)
              .replace("NUMBER = 0", "NUMBER = " + i);
      arguments.add(Files.writeString(project.resolve(name + ".java"), source).toString());
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      return Optional.empty();
    }
    String elements =
        Stream.of(classPath.split(File.pathSeparator, -1))
            .map("<element><![CDATA[%s]]></element>"::formatted)
            .collect(Collectors.joining());
    Files.writeString(project.resolve("pom.xml"), POM.formatted(String.join(" ", flags), elements));

    long start = System.nanoTime();
    int status =
        new ProcessBuilder("mvn", "--batch-mode", "test")
            .directory(project.toFile())
            .redirectErrorStream(true)
            .redirectOutput(project.resolve("maven.log").toFile())
            .start()
            .waitFor();
    return status == 0 ? Optional.of((System.nanoTime() - start) / 1e6) : Optional.empty();
  }
}
