package dev.skep.internal.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URL;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipFile;

/** The jar that a resource comes from. */
record ClassPathJar(String path) {
  private static final Pattern POM =
      Pattern.compile("META-INF/maven/([^/]+)/([^/]+)/pom\\.properties");

  /** The name of a dependency in Maven and Gradle. */
  record Artifact(String group, String name) {}

  static ClassPathJar of(URL resource) {
    String path = resource.toString().replaceAll("^(jar:)?file:|!/.*", "");
    return new ClassPathJar(URLDecoder.decode(path.replace("+", "%2B"), UTF_8));
  }

  String fileName() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** A jar also holds the descriptors of what it has bundled, so its file name decides. */
  Artifact artifact() {
    String name = fileName().replaceFirst("-\\d.*", "");
    // Some of Hadoop's jars have no descriptor of their own.
    Artifact unknown =
        new Artifact(name.startsWith("hadoop-") ? "org.apache.hadoop" : "GROUP", name);
    try (ZipFile jar = new ZipFile(path)) {
      return jar.stream()
          .map(entry -> POM.matcher(entry.getName()))
          .filter(Matcher::matches)
          .map(pom -> new Artifact(pom.group(1), pom.group(2)))
          .filter(artifact -> fileName().startsWith(artifact.name() + "-"))
          .max(Comparator.comparingInt(artifact -> artifact.name().length()))
          .orElse(unknown);
    } catch (IOException notAJar) {
      return unknown;
    }
  }
}
