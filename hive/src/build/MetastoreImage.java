import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Runs Hive's schema script on Derby and packs the database, so that tests need not run it.
 * Arguments: the script, the archive to write, and a script of later changes, which may be absent.
 */
final class MetastoreImage {
  /** Derby reports a clean shutdown as an exception with this state. */
  private static final String SHUT_DOWN = "08006";

  public static void main(String[] args) throws IOException, SQLException {
    Path script = Path.of(args[0]);
    Path archive = Path.of(args[1]);
    Path changes = Path.of(args[2]);
    if (Files.exists(archive)) {
      return;
    }
    // Nothing is lost if this process dies, so Derby need not wait for the disk.
    System.setProperty("derby.system.durability", "test");
    System.setProperty("derby.storage.logSwitchInterval", "100000");
    Path database = Files.createTempDirectory(Path.of(""), "derby").resolve("image");
    try (Connection derby =
        DriverManager.getConnection("jdbc:derby:" + database + ";create=true")) {
      run(script, derby);
      if (Files.exists(changes)) {
        run(changes, derby);
      }
      try (Statement statement = derby.createStatement()) {
        // A reset writes parents before children, and this key closes the schema's only cycle.
        statement.execute("ALTER TABLE WM_RESOURCEPLAN DROP CONSTRAINT WM_RESOURCEPLAN_FK1");
      }
    }
    try {
      DriverManager.getConnection("jdbc:derby:" + database + ";shutdown=true").close();
    } catch (SQLException e) {
      if (!SHUT_DOWN.equals(e.getSQLState())) {
        throw e;
      }
    }
    pack(database, archive);
  }

  private static void run(Path script, Connection derby) throws IOException, SQLException {
    try (Statement statement = derby.createStatement()) {
      for (String sql : Files.readString(script).replaceAll("--.*", "").split(";", -1)) {
        if (!sql.isBlank()) {
          statement.execute(sql);
        }
      }
    }
  }

  private static void pack(Path folder, Path archive) throws IOException {
    Path partial = Files.createTempFile(Path.of(""), "image", ".zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(partial));
        Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        zip.putNextEntry(new ZipEntry(folder.relativize(file).toString().replace('\\', '/')));
        Files.copy(file, zip);
      }
    }
    Files.createDirectories(archive.getParent());
    Files.move(partial, archive);
  }
}
