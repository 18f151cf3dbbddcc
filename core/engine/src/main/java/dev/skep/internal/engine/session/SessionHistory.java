package dev.skep.internal.engine.session;

import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.session.SessionState;

/** The statements that made a session what it is, from which another like it can be opened. */
final class SessionHistory {
  private final List<Consumer<Session>> steps = new ArrayList<>();

  /** Many functions in a row often name one jar, which need be added only once. */
  private final Set<String> addedByFunctions = new HashSet<>();

  /** Takes a new session through the steps of an earlier one, which become its own history. */
  void repeat(List<Consumer<Session>> earlier, Session session) {
    earlier.forEach(step -> step.accept(session));
    steps.clear();
    steps.addAll(earlier);
  }

  /** Notes a statement that has run. */
  void add(HiveStatement statement) {
    String text = statement.text();
    if (changesOnlyTheSession(statement)) {
      steps.add(running(text));
      addedByFunctions.clear();
    } else if (statement instanceof HiveStatement.Sql sql && sql.root().is("TOK_CREATEFUNCTION")) {
      // Hive adds a permanent function's jars and files to the session that creates it.
      for (SqlNode resource : sql.root().find("TOK_RESOURCE_URI")) {
        String type = resource.child(0).kind().replace("TOK_", "");
        String add = "ADD " + type + " " + asOneWord(resource.child(1).string());
        if (addedByFunctions.add(add)) {
          steps.add(running(add));
        }
      }
    } else if (statement instanceof HiveStatement.Sql sql && sql.root().is("TOK_SWITCHDATABASE")) {
      // A schema may change the database a thousand times. Only the last of a row matters.
      if (!steps.isEmpty() && steps.get(steps.size() - 1) instanceof Use) {
        steps.remove(steps.size() - 1);
      }
      steps.add(new Use(sql.root().child(0).name()));
    }
  }

  /** ADD ends a path at a space, and USING does not. */
  private static String asOneWord(String location) {
    return location.contains(" ") && !location.matches("(?!file:)\\w\\w+:.*")
        ? Path.of(location.replaceFirst("^file:", "")).toUri().toString()
        : location.replace(" ", "%20");
  }

  private static Consumer<Session> running(String text) {
    return session -> session.execute(session.classify(text));
  }

  private record Use(String database) implements Consumer<Session> {
    @Override
    public void accept(Session session) {
      session.hive().getSessionState().setCurrentDatabase(database);
    }
  }

  /** The steps that bring a new session to the state that {@code session} is in. */
  List<Consumer<Session>> steps(SessionState session) {
    if (!session.getTempTables().values().stream().allMatch(Map::isEmpty)) {
      throw new IllegalStateException(
          "A temporary table ends with its session, so tests cannot start from one. Drop it at the"
              + " end of the class fixture, or create it without TEMPORARY.");
    }
    List<Consumer<Session>> all = new ArrayList<>(steps);
    all.add(new Use(session.getCurrentDatabase()));
    return all;
  }

  private static boolean changesOnlyTheSession(HiveStatement statement) {
    if (statement instanceof HiveStatement.Sql sql) {
      SqlNode root = sql.root();
      return root.is("TOK_CREATEMACRO", "TOK_DROPMACRO", "TOK_SET_AUTOCOMMIT")
          || (root.is("TOK_CREATEFUNCTION", "TOK_DROPFUNCTION") && root.hasChild("TOK_TEMPORARY"));
    }
    return statement instanceof HiveStatement.Command command
        && !(command instanceof HiveStatement.OtherCommand)
        && !command.printsRows();
  }
}
