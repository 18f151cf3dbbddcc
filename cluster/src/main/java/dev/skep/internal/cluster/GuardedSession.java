package dev.skep.internal.cluster;

import dev.skep.internal.cluster.Parsed.Node;
import dev.skep.internal.sandbox.Result;
import dev.skep.internal.sandbox.StatementException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.antlr.runtime.tree.Tree;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.processors.HiveCommand;
import org.apache.hive.common.util.HiveStringUtils;
import org.jspecify.annotations.Nullable;

/** Takes a test's statements to the server: substituted, aimed at its own databases, checked. */
final class GuardedSession {
  private static final Set<String> READING_DFS =
      Set.of("-ls", "-cat", "-text", "-head", "-tail", "-du", "-count", "-stat", "-test");
  private static final Set<String> WRITING_DFS =
      Set.of("-mkdir", "-touchz", "-cp", "-mv", "-rm", "-rmr", "-rmdir");

  private final Server server;
  private final RemoteSettings settings;
  private final Allowance allowance;
  private final Databases databases;
  private final BooleanSupplier cancelled;
  private String current;

  GuardedSession(
      Server server, RemoteSettings settings, Databases databases, BooleanSupplier cancelled) {
    this.server = server;
    this.settings = settings;
    this.allowance = settings.allowance();
    this.databases = databases;
    this.cancelled = cancelled;
    this.current = databases.home();
  }

  Result execute(String statement) {
    // SET substitutes its value only, and after comments have gone.
    String text =
        command(statement) == HiveCommand.SET ? statement : settings.substitute(statement);
    HiveCommand command = command(text);
    if (command == null) {
      return sql(text);
    }
    String bare = HiveStringUtils.removeComments(text);
    return switch (command) {
      case SET -> settings.set(bare.substring("SET".length()).strip());
      case RESET -> settings.reset(text);
      case ADD -> onServersFiles(text);
      case LIST, DELETE -> run(text);
      case DFS -> dfs(List.of(bare.split("\\s+", -1)), text);
      default -> {
        allowance.requireEverything(command + " acts on the whole server");
        yield run(text);
      }
    };
  }

  /** Tells commands from SQL as HiveServer2 does. */
  private static @Nullable HiveCommand command(String text) {
    return HiveCommand.find(HiveStringUtils.removeComments(text).split("\\s+", -1));
  }

  private Result dfs(List<String> words, String text) {
    String action = words.size() > 1 ? words.get(1) : "";
    if (WRITING_DFS.contains(action)) {
      words.stream()
          .skip(action.equals("-cp") ? words.size() - 1 : 2)
          .filter(word -> !word.matches("-[a-zA-Z]+"))
          .forEach(databases::requireWritable);
      run(text);
      return Result.NONE; // So that a fixture counts it among its changes.
    }
    if (!READING_DFS.contains(action)) {
      allowance.requireEverything("Skep cannot bound what dfs " + action + " changes");
    }
    return run(text);
  }

  private Result sql(String text) {
    Parsed parsed;
    try {
      parsed = new Parsed(text, settings.forParser());
    } catch (StatementException e) {
      if (allowance.coversEverything()) {
        return run(text); // The cluster's Hive may know more syntax.
      }
      throw e;
    }
    Tree root = parsed.root();
    aimDefaultAtHome(parsed);
    if (dropsFromNoDatabase(root)) {
      return Result.NONE;
    }
    Guard guard = new Guard(databases, allowance, current);
    return switch (root.getType()) {
      case HiveParser.TOK_CREATEDATABASE -> {
        guard.checkParts(root);
        yield createDatabase(parsed);
      }
      case HiveParser.TOK_DROPDATABASE -> databases.drop(Parsed.name(root.getChild(0)), text);
      case HiveParser.TOK_SWITCHDATABASE -> {
        Result result = server.ask(parsed.text());
        current = Parsed.name(root.getChild(0));
        yield result;
      }
      default -> {
        guard.check(root);
        yield root.getType() == HiveParser.TOK_CREATEFUNCTION
            ? onServersFiles(text)
            : run(parsed.text());
      }
    };
  }

  /**
   * See {@link Databases#resolve}. Where it names no table, {@code default} is always the test's.
   */
  private void aimDefaultAtHome(Parsed parsed) {
    Tree root = parsed.root();
    boolean namesDatabase =
        root.getType() == HiveParser.TOK_SWITCHDATABASE || Guard.showsOrDescribes(root);
    for (Node node : Parsed.below(root)) {
      Tree name = node.tree();
      Tree parent = node.parent();
      if (name.getType() != HiveParser.Identifier || !Parsed.name(name).equals(Databases.DEFAULT)) {
        continue;
      }
      if (parent.getType() != HiveParser.TOK_TABNAME) {
        if (namesDatabase && parent.equals(root)) {
          parsed.replace(name, databases.home());
        }
      } else if (parent.getChildCount() > 1 && parent.getChild(0).equals(name)) {
        parsed.replace(name, databases.resolve(Databases.DEFAULT, Parsed.name(parent.getChild(1))));
      }
    }
  }

  /** Scripts often begin by dropping, if it exists, what they are about to create. */
  private boolean dropsFromNoDatabase(Tree root) {
    if (!root.getText().matches("TOK_DROP(DATABASE|TABLE|VIEW)")
        || !Parsed.hasChild(root, HiveParser.TOK_IFEXISTS)) {
      return false;
    }
    Tree name = root.getChild(0);
    if (name.getType() != HiveParser.TOK_TABNAME) {
      return !databases.exists(Parsed.name(name));
    }
    return name.getChildCount() > 1 && !databases.exists(Parsed.name(name.getChild(0)));
  }

  private Result createDatabase(Parsed parsed) {
    Tree root = parsed.root();
    if (Parsed.hasChild(root, HiveParser.TOK_DATACONNECTOR)) {
      return run(parsed.text());
    }
    return databases.create(
        Parsed.name(root.getChild(0)),
        Parsed.hasChild(root, HiveParser.TOK_IFNOTEXISTS),
        parsed.from(root.getChild(0)),
        Parsed.hasChild(root, HiveParser.TOK_DATABASELOCATION));
  }

  private Result onServersFiles(String text) {
    try {
      return run(text);
    } catch (StatementException e) {
      throw new StatementException(
          e.getMessage()
              + "\n"
              + "A cluster cannot see the test's files and classes. Put the jar on the cluster, and"
              + " name it by its path there.",
          e.getCause());
    }
  }

  private Result run(String text) {
    Result result = server.run(text, Map.of(), settings.maxRows(), cancelled);
    return NestedTypes.complete(result, text, databases.home(), server);
  }
}
