package dev.skep.internal.engine.metastore;

import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One table of the metastore's schema, read and written whole. */
final class DerbyTable {
  private static final String TABLES_AND_PARENTS =
      """
      SELECT CHILD.TABLENAME, PARENT.TABLENAME
      FROM SYS.SYSTABLES CHILD
      LEFT JOIN SYS.SYSCONSTRAINTS C ON C.TABLEID = CHILD.TABLEID
      LEFT JOIN SYS.SYSFOREIGNKEYS F ON F.CONSTRAINTID = C.CONSTRAINTID
      LEFT JOIN SYS.SYSCONSTRAINTS K ON K.CONSTRAINTID = F.KEYCONSTRAINTID
      LEFT JOIN SYS.SYSTABLES PARENT ON PARENT.TABLEID = K.TABLEID
      WHERE CHILD.TABLETYPE = 'T'
      """;

  private final Connection connection;
  private final String name;
  private final Set<String> parents;
  private final PreparedStatement select;

  private DerbyTable(Connection connection, String name, Set<String> parents) throws SQLException {
    this.connection = connection;
    this.name = name;
    this.parents = parents;
    this.select = connection.prepareStatement("SELECT * FROM \"" + name + '"');
  }

  /** All tables, each after those that its foreign keys refer to. */
  static List<DerbyTable> parentsFirst(Connection connection) throws SQLException {
    Map<String, Set<String>> parents = new TreeMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet keys = statement.executeQuery(TABLES_AND_PARENTS)) {
      while (keys.next()) {
        Set<String> ofTable = parents.computeIfAbsent(keys.getString(1), table -> new HashSet<>());
        if (keys.getString(2) != null) {
          ofTable.add(keys.getString(2));
        }
      }
    }
    Map<String, DerbyTable> ordered = new LinkedHashMap<>();
    while (ordered.size() < parents.size()) {
      for (Map.Entry<String, Set<String>> table : parents.entrySet()) {
        if (!ordered.containsKey(table.getKey())
            && ordered.keySet().containsAll(table.getValue())) {
          ordered.put(table.getKey(), new DerbyTable(connection, table.getKey(), table.getValue()));
        }
      }
    }
    return List.copyOf(ordered.values());
  }

  String name() {
    return name;
  }

  boolean refersTo(DerbyTable other) {
    return parents.contains(other.name);
  }

  List<List<@Nullable Object>> read() throws SQLException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    try (ResultSet result = select.executeQuery()) {
      while (result.next()) {
        ResultSetMetaData columns = result.getMetaData();
        List<@Nullable Object> row = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
          row.add(value(result, column, columns.getColumnType(column)));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  /** A value that outlives its transaction, and equals its like. */
  private static @Nullable Object value(ResultSet row, int column, int type) throws SQLException {
    return switch (type) {
      case Types.CLOB -> row.getString(column);
      case Types.BLOB, Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY -> {
        byte[] bytes = row.getBytes(column);
        yield Optional.ofNullable(bytes).map(ByteBuffer::wrap).orElse(null);
      }
      default -> row.getObject(column);
    };
  }

  void clear() throws SQLException {
    try (Statement delete = connection.createStatement()) {
      delete.executeUpdate("DELETE FROM \"" + name + '"');
    }
  }

  @SuppressWarnings("ByteBufferBackingArray") // value() wrapped whole arrays
  void insert(List<List<@Nullable Object>> rows) throws SQLException {
    if (rows.isEmpty()) {
      return;
    }
    String marks = String.join(",", Collections.nCopies(rows.get(0).size(), "?"));
    try (PreparedStatement insert =
        connection.prepareStatement("INSERT INTO \"" + name + "\" VALUES (" + marks + ")")) {
      for (List<@Nullable Object> row : rows) {
        for (int i = 0; i < row.size(); i++) {
          insert.setObject(
              i + 1, row.get(i) instanceof ByteBuffer bytes ? bytes.array() : row.get(i));
        }
        insert.executeUpdate();
      }
    }
  }
}
