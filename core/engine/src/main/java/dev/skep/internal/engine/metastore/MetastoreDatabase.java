package dev.skep.internal.engine.metastore;

import static java.util.Objects.requireNonNull;

import dev.skep.internal.engine.adapter.HiveAdapter;
import dev.skep.internal.engine.adapter.MetastoreAdapter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The in-memory Derby database under the metastore.
 *
 * <p>It is reset row by row and never replaced: Hive's connection pools are static, and Derby would
 * have to compile every statement again.
 */
public final class MetastoreDatabase {
  private static final String URL = "jdbc:derby:memory:skep";

  /** Where Derby's log goes, instead of to {@code derby.log} in the user's project. */
  public static final OutputStream NO_LOG = OutputStream.nullOutputStream();

  private final Connection connection;
  private final List<DerbyTable> parentsFirst;
  private final List<PreparedStatement> afterReset = new ArrayList<>();
  private final Map<String, List<List<@Nullable Object>>> schemaOnly;

  private MetastoreDatabase(Connection connection) throws SQLException {
    this.connection = connection;
    connection.setAutoCommit(false);
    this.parentsFirst = new ArrayList<>(DerbyTable.parentsFirst(connection));
    MetastoreAdapter hive = HiveAdapter.installed().metastore();
    // DataNucleus holds blocks of ids from SEQUENCE_TABLE in memory, so a reset would repeat ids.
    parentsFirst.removeIf(
        table -> table.name().equals("SEQUENCE_TABLE") || hive.idTables().contains(table.name()));
    for (String sql : hive.afterReset()) {
      afterReset.add(connection.prepareStatement(sql));
    }
    try (Statement statement = connection.createStatement()) {
      // Hive 4's schema has a placeholder for the catalog. Hive creates the real one if it is
      // missing.
      statement.executeUpdate("DELETE FROM CTLGS");
    }
    this.schemaOnly = capture();
  }

  /** Creates the database from the image of Hive's schema, which it unpacks in {@code folder}. */
  static MetastoreDatabase create(Path folder) throws IOException, SQLException {
    unpackImage(folder);
    Properties derby = System.getProperties();
    derby.putIfAbsent("derby.stream.error.field", MetastoreDatabase.class.getName() + ".NO_LOG");
    // The default of 100 is fewer than a reset and one test use, and each miss generates a class.
    derby.putIfAbsent("derby.language.statementCacheSize", "1000");
    Properties image = new Properties();
    image.setProperty("createFrom", folder.toString());
    return new MetastoreDatabase(driver().connect(URL, image));
  }

  Connection connect(Properties properties) throws SQLException {
    return driver().connect(URL, properties);
  }

  /** Derby 10.15 moved its driver, and a project's BOM may choose such a version. */
  private static Driver driver() throws SQLException {
    try {
      Class<?> driver;
      try {
        driver = Class.forName("org.apache.derby.jdbc.EmbeddedDriver");
      } catch (ClassNotFoundException moved) {
        driver = Class.forName("org.apache.derby.iapi.jdbc.AutoloadedDriver");
      }
      return (Driver) driver.getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new SQLException("Cannot load Derby's driver", e);
    }
  }

  /** Every row, as it is now. */
  Map<String, List<List<@Nullable Object>>> capture() throws SQLException {
    Map<String, List<List<@Nullable Object>>> tables = new LinkedHashMap<>();
    for (DerbyTable table : parentsFirst) {
      tables.put(table.name(), table.read());
    }
    connection.commit();
    return tables;
  }

  /** Brings back captured rows, or for null those that the schema comes with. */
  void restore(@Nullable Map<String, List<List<@Nullable Object>>> rows) throws SQLException {
    Map<String, List<List<@Nullable Object>>> wanted = rows == null ? schemaOnly : rows;
    List<DerbyTable> stale = new ArrayList<>();
    for (DerbyTable table : parentsFirst) {
      List<List<@Nullable Object>> found = table.read();
      boolean orphaned = !found.isEmpty() && stale.stream().anyMatch(table::refersTo);
      if (orphaned || !found.equals(wanted.getOrDefault(table.name(), List.of()))) {
        stale.add(table);
      }
    }
    for (int i = stale.size() - 1; i >= 0; i--) {
      stale.get(i).clear();
    }
    for (DerbyTable table : stale) {
      table.insert(wanted.getOrDefault(table.name(), List.of()));
    }
    for (PreparedStatement statement : afterReset) {
      statement.executeUpdate();
    }
    connection.commit();
  }

  private static void unpackImage(Path folder) throws IOException {
    InputStream image = requireNonNull(MetastoreDatabase.class.getResourceAsStream("image.zip"));
    try (ZipInputStream zip = new ZipInputStream(image)) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
  }
}
