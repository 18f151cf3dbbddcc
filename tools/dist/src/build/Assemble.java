import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * Lays out the command in target/skep, with a folder of jars for each Hive, and packs an archive
 * for each. Given the artifact of one Hive, it lays out only that Hive and packs nothing.
 */
class Assemble {
  private static final Path ROOT = Path.of("../..");
  private static final Path HOME = Path.of("target/skep");
  private static final String VERSIONS =
      "core/shell/src/main/resources/dev/skep/internal/hive/versions.txt";

  /** What the schema's source has in place of the table's numbers. */
  private static final String ANY_HIVE = "\"pattern\": \"^[0-9]+[.][0-9]+$\"";

  /** The files that every archive has, each with its source. */
  private static final Map<String, String> SHARED =
      Map.of(
          "bin/skep", "bin/skep",
          "LICENSE", "LICENSE",
          "skep.schema.json", "tools/yaml/src/main/resources/dev/skep/yaml/skep.schema.json",
          "skep-project.schema.json",
              "tools/yaml/src/main/resources/dev/skep/yaml/skep-project.schema.json",
          "lib/versions.txt", VERSIONS,
          "lib/jvm.flags", "tools/cli/src/main/resources/dev/skep/cli/launch/jvm.flags");

  public static void main(String[] args) throws IOException {
    for (Map.Entry<String, String> file : SHARED.entrySet()) {
      copy(ROOT.resolve(file.getValue()), HOME.resolve(file.getKey()));
    }
    List<String[]> table =
        Files.readAllLines(ROOT.resolve(VERSIONS)).stream()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split(" +"))
            .toList();
    listHivesIn(HOME.resolve("skep.schema.json"), table);
    for (String[] row : table) {
      String hive = "hive-" + row[0];
      if (args.length == 0 || args[0].equals(row[2])) {
        layOut(
            jarsOf(row[2], ROOT.resolve("hive").resolve(row[3])),
            HOME.resolve("lib").resolve(hive));
      }
      if (args.length == 0) {
        pack(hive);
      }
    }
  }

  /** Lists each number twice, as YAML takes a version without quotes for a number. */
  private static void listHivesIn(Path schema, List<String[]> table) throws IOException {
    String numbers =
        table.stream().map(row -> "\"%s\", %1$s".formatted(row[0])).collect(joining(", "));
    Files.writeString(
        schema, Files.readString(schema).replace(ANY_HIVE, "\"enum\": [" + numbers + "]"));
  }

  /**
   * The jars of the command and of one Hive. Where both name a library, the Hive's version wins.
   */
  private static List<Path> jarsOf(String artifact, Path module) throws IOException {
    List<Path> command = listedJars(Path.of(""));
    String version = command.get(0).getFileName().toString().substring("skep-command".length());
    List<Path> hive =
        new ArrayList<>(List.of(module.resolve("target").resolve(artifact + version)));
    hive.addAll(listedJars(module));
    Map<String, Path> jars = new LinkedHashMap<>();
    // The command and picocli come first, so that help is printed before any other jar is opened.
    Stream.of(command.subList(0, 2), hive, command)
        .flatMap(List::stream)
        .forEach(jar -> jars.putIfAbsent(library(jar), jar));
    return List.copyOf(jars.values());
  }

  /** Maven keeps each version of a library in a folder below the library's own. */
  private static String library(Path jar) {
    return jar.toAbsolutePath().normalize().getParent().getParent().toString();
  }

  private static List<Path> listedJars(Path module) throws IOException {
    String list = Files.readString(module.resolve("target/runtime.classpath"));
    return Stream.of(list.split(File.pathSeparator))
        .filter(entry -> entry.endsWith(".jar"))
        .map(Path::of)
        .toList();
  }

  /** The launcher takes a folder with skep.jar for complete, so that jar is written last. */
  private static void layOut(List<Path> jars, Path folder) throws IOException {
    if (Files.exists(folder)) {
      Files.deleteIfExists(folder.resolve("skep.jar"));
      for (Path old : filesIn(folder)) {
        Files.delete(old);
      }
    }
    Files.createDirectories(folder);
    for (Path jar : jars) {
      Files.copy(jar, folder.resolve(jar.getFileName()), COPY_ATTRIBUTES);
    }
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
    attributes.put(Attributes.Name.MAIN_CLASS, "dev.skep.cli.Skep");
    attributes.put(
        Attributes.Name.CLASS_PATH,
        jars.stream().map(jar -> jar.getFileName().toString()).collect(joining(" ")));
    new JarOutputStream(Files.newOutputStream(folder.resolve("skep.jar")), manifest).close();
  }

  /** The archives have only the shared files in common, so a user can unpack one over another. */
  private static void pack(String hive) throws IOException {
    Path archive = HOME.resolveSibling("skep-" + hive + ".zip");
    Files.deleteIfExists(archive);
    List<Path> files = new ArrayList<>(SHARED.keySet().stream().map(HOME::resolve).toList());
    files.addAll(filesIn(HOME.resolve("lib").resolve(hive)));
    files.sort(Comparator.naturalOrder());
    Map<String, Object> options =
        Map.of("create", true, "noCompression", true, "enablePosixFileAttributes", true);
    try (FileSystem zip = FileSystems.newFileSystem(archive, options)) {
      for (Path file : files) {
        Path entry = zip.getPath(HOME.getParent().relativize(file).toString());
        Files.createDirectories(entry.getParent());
        Files.copy(file, entry);
        Files.setPosixFilePermissions(
            entry,
            PosixFilePermissions.fromString(file.endsWith("bin/skep") ? "rwxr-xr-x" : "rw-r--r--"));
      }
    }
  }

  private static void copy(Path source, Path target) throws IOException {
    Files.createDirectories(target.getParent());
    Files.copy(source, target, COPY_ATTRIBUTES, REPLACE_EXISTING);
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
