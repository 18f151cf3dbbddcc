package dev.skep.maven;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * Completes the class path of a JVM that {@link PrepareJvmMojo} has started with the archived jars
 * alone. This class runs in that JVM, and so knows only the JDK.
 */
public final class ClassPathAgent {
  private static final String SUREFIRE = "org/apache/maven/surefire/booter/ForkedBooter.class";

  private ClassPathAgent() {}

  public static void premain(String unused, Instrumentation jvm) throws IOException {
    String whole = System.getenv("CLASSPATH");
    // Failsafe reads the same argLine, and puts a class path of its own after it.
    if (whole == null || ClassLoader.getSystemResource(SUREFIRE) != null) {
      return;
    }
    List<String> wanted = entries(whole);
    List<String> present = entries(System.getProperty("java.class.path"));
    for (String jar : present) {
      if (!wanted.contains(jar)) {
        System.err.println(
            "Surefire is set to keep %s off the class path, which Skep's class-data archive has put there. Give skep-maven-plugin <classArchive>false</classArchive>."
                .formatted(jar));
        System.exit(1);
      }
    }
    try (JarFile rest =
        jarNaming(wanted.stream().filter(entry -> !present.contains(entry)).toList())) {
      jvm.appendToSystemClassLoaderSearch(rest);
    }
    System.setProperty("java.class.path", whole);
  }

  private static List<String> entries(String classPath) {
    return List.of(classPath.split(File.pathSeparator, -1));
  }

  /** An agent can add only a jar, but its manifest can name folders. */
  private static JarFile jarNaming(List<String> entries) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            entries.stream()
                .map(entry -> new File(entry).toURI().toASCIIString())
                .collect(joining(" ")));
    Path jar = Files.createTempFile("skep-class-path", ".jar");
    jar.toFile().deleteOnExit();
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return new JarFile(jar.toFile());
  }
}
